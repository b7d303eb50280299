"""Stage directions and other notes by the transcriber, which nobody said."""

import re

_EVENT = (
    r"applau\w+|laugh\w*|chuckl\w+|cheer(?:s|ing)?|boo(?:s|ing)?|cross[- ]?talk|inaudible"
    r"|unintelligible|indiscernible|indistinct|music|silence|blank_audio|pause|cough(?:s|ing)?"
    r"|sighs?|clears throat|chant(?:s|ing)|singing|noise|bell|gavel|commercial break|off-mi[kc]e?"
    r"|ph|sic|phonetic|foreign language|interruption|video ?(?:clip|tape)|audio (?:clip|gap)"
    r"|تصفيق|ضحك|[يت]ضحك|ضحكات|موسيق[ىي]|هتافات?|صمت|فاصل(?: [إا]علاني)?|غير (?:مسموع|واضح|مفهوم)"
    r"|مقاطع\w{0,2}\W?|تداخل(?: (?:ال)?[أا]صوات)?"
)
_FILLER = r"and|loud|audience|crowd|background|begin|end|rings?|plays|playing|of|moment|حار|و"
_ONLY_EVENTS = re.compile(rf"(?:(?:{_FILLER})\W+)*(?:{_EVENT})(?:[\W\d]+(?:{_EVENT}|{_FILLER}))*")
_MENTIONS_EVENT = re.compile(rf"(?<!\w)(?:{_EVENT})(?!\w)")
_BRACKETED = re.compile(r"\([^()]{1,200}\)|\[[^\[\]]{1,200}\]|♪[^♪]{0,200}♪")
_STAMP = re.compile(r"\d\d:\d\d:\d\d(?:[.,]\d+)?")
_AFTER_SENTENCE = re.compile(r"(?:^|[.!?؟)\]][\"”’]?)\s*$")
_NOTE_LINE = re.compile(
    r"(?:END\s*)?\d{1,2}:\d\d [AP]\.M\.(?: [A-Z]{1,4}| \([\w ]+\))?|END(?: OF TRANSCRIPT)?|# ?# ?#"
    r"|Transcribed by \S+|.{1,80} (?:started|stopped) transcription"
)


def is_note(line: str) -> bool:
    """Whether a whole line of a transcript is a clock time, an end mark or a tool's signature."""
    return len(line) < 120 and _NOTE_LINE.fullmatch(" ".join(line.split())) is not None


def without_directions(text: str, spoken: bool) -> str:
    """In text known to be `spoken`, brackets are the transcriber's; elsewhere, the writer's."""
    kept = []
    position = 0
    for match in _BRACKETED.finditer(text):
        if _is_direction(match, spoken):
            before = text[position : match.start()]
            closes_up = text[match.end() : match.end() + 1] in tuple(".,;?!،؟")
            kept.append(before.rstrip() if closes_up else before + " ")
            position = match.end()
    return "".join(kept) + text[position:]


def _is_direction(match: re.Match[str], spoken: bool) -> bool:
    text, inner = match.string, " ".join(match[0][1:-1].split())
    small = inner.lower()
    if _ONLY_EVENTS.fullmatch(small.rstrip(".!0123456789: ")) or _STAMP.fullmatch(inner):
        return inner != "pH"
    if not spoken:
        return False
    words = len(inner.split())
    if match[0][0] == "♪" or (words <= 5 and _MENTIONS_EVENT.search(small)):
        return True
    if any(map(str.isdigit, inner)) and not _STAMP.search(inner):
        return False
    before = text[max(0, match.start() - 8) : match.start()]
    after = text[match.end() : match.end() + 8].strip()
    complete = not after or inner.isupper() or inner.endswith((".", "!"))
    stands_alone = complete and _AFTER_SENTENCE.search(before) and not after[:1].islower()
    # One word in capitals inside a sentence is an acronym.
    return bool(stands_alone and words <= 20) or (inner.isupper() and words > 1)
