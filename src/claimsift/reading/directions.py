"""Stage directions and other notes by the transcriber, which nobody said."""

import re

from claimsift.languages import DOCUMENTS, WRITING
from claimsift.languages.rules import either

_EVENT, _FILLER = either(DOCUMENTS.events), either(DOCUMENTS.beside_events)
_ONLY_EVENTS = re.compile(rf"(?:(?:{_FILLER})\W+)*(?:{_EVENT})(?:[\W\d]+(?:{_EVENT}|{_FILLER}))*")
_MENTIONS_EVENT = re.compile(rf"(?<!\w)(?:{_EVENT})(?!\w)")
_BRACKETED = re.compile(r"\([^()]{1,200}\)|\[[^\[\]]{1,200}\]|♪[^♪]{0,200}♪")
_STAMP = re.compile(r"\d\d:\d\d:\d\d(?:[.,]\d+)?")
_AFTER_SENTENCE = re.compile(rf"(?:^|[{WRITING.stops})\]][\"”’]?)\s*$")
_PUNCTUATION = tuple(WRITING.stops + WRITING.commas + WRITING.semicolons)
_NOTE_LINE = re.compile(
    r"(?:END\s*)?\d{1,2}:\d\d [AP]\.M\.(?: [A-Z]{1,4}| \([\w ]+\))?|END(?: OF TRANSCRIPT)?|# ?# ?#"
    r"|Transcribed by \S+|.{1,80} (?:started|stopped) transcription"
    r"|(?:Transcription|Meeting) ended after [\d:]+\W*|This editable transcript was computer .*"
    # Parliaments.
    r"|[A-Z][\w.]*(?: (?:[A-Z(]\S*|\S+\)|of|and|hon\.)){1,12} rose ?[—–-]+"
    r"|[A-Z][\w .'’-]{1,80} interjecting ?[—–-]*|\d\d?(?:\.\d\d)? [ap]m|\W{0,2}\(\d{4}\)"
    r"|(?:Toggle showing location of )?Column \d+[A-Z]{0,2}|Share this specific contribution"
    r"|Question put and (?:agreed to|negatived)\.|There was no objection\."
    r"|The (?:[a-z]+ ){0,3}[Cc]lerk (?:read|proceeded to call|called) .{0,60}"
    r"|\(The sitting (?:was|opened|closed) [\w .]+\)|From the Congressional Record Online .*"
    # Earnings calls.
    r"|(?i:prepared remarks|questions? (?:and|&) answers?|question-and-answer session"
    r"|(?:conference )?call participants|duration: \d+ minutes):?"
)


def is_note(line: str) -> bool:
    """Whether a whole line of a transcript is a clock time, an end mark or a tool's signature."""
    return len(line) < 200 and _NOTE_LINE.fullmatch(" ".join(line.split())) is not None


def without_directions(text: str, spoken: bool) -> str:
    """In text known to be `spoken`, brackets are the transcriber's; elsewhere, the writer's."""
    kept = []
    position = 0
    for match in _BRACKETED.finditer(text):
        if _is_direction(match, spoken):
            before = text[position : match.start()]
            closes_up = text[match.end() : match.end() + 1] in _PUNCTUATION
            kept.append(before.rstrip() if closes_up else before + " ")
            position = match.end()
            # "(on camera):" is written like a label.
            if text.startswith(":", position) and _AFTER_SENTENCE.search(before[-8:]):
                position += 1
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
