"""Finding the speaker labels and times in the lines of a transcript.

Many things look like a label on their own, so candidates are gathered first and then judged by
what the rest of the document does.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from claimsift.languages import GRAMMAR
from claimsift.reading.conversation import are_headings
from claimsift.reading.layouts import Label, Layout, candidates_on
from claimsift.reading.names import Name, plausible, without_role
from claimsift.reading.sentences import ends_sentence, may_end_turn

_SMALL_WORD = re.compile(r"\b[a-z]{2,}\b")


def find(lines: Sequence[str], continued: Sequence[bool]) -> list[Label]:
    """The labels in order. `continued` marks lines that carry on the one before."""
    candidates = [label for at, text in enumerate(lines) for label in candidates_on(at, text)]
    speakers = _speakers(candidates, lines, continued)
    chosen: list[Label] = []
    for label in candidates:
        if chosen and (label.line, label.start) < (chosen[-1].line, chosen[-1].end):
            continue
        if label.name is None or (label.layout, label.name.written) in speakers:
            mid_sentence = continued[label.line] and not may_end_turn(lines[label.line - 1])
            if not (mid_sentence and _could_be_prose(label, speakers)):
                chosen.append(label)
    chosen = _without_front_matter(chosen, lines)
    if any(label.layout is Layout.RECORD for label in chosen):
        # A record's times are times of day, not places in a recording.
        chosen = [label._replace(time=None) for label in chosen]
    lone_time = not any(label.name for label in chosen) and len(chosen) < 2
    return [] if lone_time or are_headings(chosen, lines) else chosen


def _without_front_matter(labels: list[Label], lines: Sequence[str]) -> list[Label]:
    """Before people speak in sentences, "Recording: a link" is one word that says none."""
    uses = Counter(label.name for label in labels)
    for at, (label, following) in enumerate(pairwise(labels)):
        name, turn = label.name, lines[label.line : max(following.line, label.line + 1)]
        is_field = name and len(name.words) == uses[name] == 1 and not (name.titled or name.role)
        if not is_field or following.line == label.line or any(map(_is_spoken, turn)):
            rest = labels[at:]
            spoken = sum(_is_spoken(lines[each.line]) for each in rest) > len(rest) / 2
            full_names = all(len(each.name.words) > 1 for each in rest[:1] if each.name)
            return rest if spoken and full_names else labels
    return labels


def _is_spoken(line: str) -> bool:
    return may_end_turn(line) and not line.rstrip().endswith(")")


def _could_be_prose(label: Label, speakers: dict[tuple[Layout, str], int]) -> bool:
    """Whether a label at the start of a wrapped line may be the rest of a sentence."""
    if (
        label.name is None
        or label.start > 0
        or label.time is not None
        or label.layout in (Layout.TYPED, Layout.RECORD, Layout.TURN, Layout.UNSURE)
    ):
        return False
    if label.layout is Layout.LOOSE:
        return True
    return not label.name.capitals and speakers[label.layout, label.name.written] == 0


def _speakers(
    candidates: list[Label], lines: Sequence[str], continued: Sequence[bool]
) -> dict[tuple[Layout, str], int]:
    """The names accepted in each layout, with how often each opens a paragraph."""
    uses: dict[Layout, Counter[Name]] = {layout: Counter() for layout in Layout}
    opening: Counter[str] = Counter()
    for label in candidates:
        if label.name:
            uses[label.layout][label.name] += 1
            fresh = not continued[label.line] or may_end_turn(lines[label.line - 1])
            opening[label.name.written] += fresh
    timed, colon, inline = uses[Layout.TIMED], uses[Layout.COLON], uses[Layout.INLINE]

    on_record = _record_speakers(candidates, lines)
    with_times = [label for label in candidates if label.layout is Layout.TIMED]
    if 0 < len(with_times) < 3 and _only_quotes_an_exchange(with_times, lines, len(lines)):
        timed.clear()
    if timed.total() > colon.total() and not on_record:
        at_start = {name for name in colon if name in timed}
    else:
        at_start = _colon_speakers(candidates, colon, inline, lines, continued)
    known = {*timed, *at_start}
    capitals = _mostly_capitals(at_start, colon)
    # "NATO: that is the issue" goes on in small letters, where a new turn would not.
    opens_sentence = {
        label.name
        for label in candidates
        if lines[label.line][label.end : label.end + 4].lstrip()[:1].isupper()
    }
    surnames = {name.words[-1:] for name in known if not name.role}
    run_together = inline.total() > colon.total() + timed.total()
    within = {
        name
        for name, count in inline.items()
        if name in known
        or (name.words in surnames and name in opens_sentence and not (name.titled or capitals))
        or (capitals and name.capitals and (count > 1 or name in opens_sentence))
        or (known and run_together and (count > 1 or len(name.words) > 1) and not capitals)
    }

    questions = {name.written: count for name, count in uses[Layout.QUESTION].items()}
    asked = questions.get("Q", 0)
    answered = asked and 2 * questions.get("A", 0) >= asked
    asking = {"Q", "A"} if answered else {"Q"} if known or asked > 1 else set()
    accepted = {
        Layout.TIMED: {name.written for name in timed},
        Layout.COLON: {name.written for name in at_start},
        Layout.INLINE: {name.written for name in within},
        Layout.CUT_IN: {name.written for name in known}
        | {surname.upper() for words in surnames for surname in words if capitals},
        Layout.QUESTION: asking,
    }
    typed = {name.written: count for name, count in uses[Layout.TYPED].items() if count > 1}
    # A wrapped line may begin with a word and a colon too, but in a chat nearly all lines do.
    times = sum(label.layout is Layout.TIME for label in candidates)
    if (
        typed
        and sum(typed.values()) + colon.total() + times >= 0.9 * sum(map(bool, lines))
        and (len(typed) > 1 or not colon)
    ):
        accepted[Layout.TYPED] = set(typed)
    elif at_start and 3 * (sum(typed.values()) + colon.total()) >= sum(map(bool, lines)):
        # Meeting tools show a full name as it was typed, beside others that have capitals.
        accepted[Layout.TYPED] = {name for name in typed if " " in name and plausible(name.title())}
    if uses[Layout.LOOSE].total() > 3 * sum(timed[name] + colon[name] for name in known):
        accepted[Layout.LOOSE] = loose = _loose_speakers(candidates, lines, asked)
        if loose:
            accepted[Layout.COLON] &= loose
    # One >> may be an arrow, and many beside a single > quote an email.
    if uses[Layout.TURN].total() > (not known) and not any(text[:2] == "> " for text in lines):
        accepted[Layout.TURN] = {name.written for name in uses[Layout.TURN]}
    found = on_record | {(layout, name) for layout, group in accepted.items() for name in group}
    if found:
        found.add((Layout.UNSURE, ""))
    return {(layout, name): opening[name] for layout, name in found}


def _record_speakers(candidates: list[Label], lines: Sequence[str]) -> set[tuple[Layout, str]]:
    """A record introduces people formally, and afterwards labels them in plainer ways."""
    formal = [label for label in candidates if label.layout is Layout.RECORD]
    people = [label.name for label in formal if label.name]
    recorded = {label.line for label in formal}
    timed = sum(on.time is not None and on.line not in recorded for on in candidates if on.name)
    if len(people) <= timed:
        return set()
    known = {name.words for name in people if name.words}
    posts = {without_role(name.post) for name in people if name.post}

    def belongs(label: Label, name: Name) -> bool:
        introduced = name.words in known or name.written in posts
        if label.layout is Layout.COLON:
            return introduced or name.titled or (name.role and len(name.written) > 1)
        alone = label.layout is Layout.LOOSE and label.end >= len(lines[label.line])
        return label.layout is Layout.RECORD or (alone and (introduced or name.role or name.titled))

    labels = [label for label in candidates if label.name and belongs(label, label.name)]
    # A list of staff has such lines too, but nobody in it says anything.
    ends = [label.line for label in labels[1:]] + [len(lines)]
    turns = sum(
        any(map(may_end_turn, [lines[label.line][label.end :], *lines[label.line + 1 : end]]))
        for label, end in zip(labels, ends, strict=True)
        if label.line < end
    )
    one_speech = people[0].titled and bool(lines[formal[0].line][formal[0].end :].strip())
    lead, size = sum(map(len, lines[: labels[0].line])), sum(map(len, lines))
    if (turns < 2 and not one_speech) or (lead > max(3000, size / 2) and turns < 20):
        return set()
    return {(label.layout, label.name.written) for label in labels if label.name}


def _colon_speakers(
    candidates: list[Label],
    colon: Counter[Name],
    inline: Counter[Name],
    lines: Sequence[str],
    continued: Sequence[bool],
) -> set[Name]:
    """A name is sure if it recurs or is formal. The rest are accepted if they look like those."""
    labels = [label for label in candidates if label.layout is Layout.COLON and label.name]
    if not labels:
        return set()
    everything = "\n".join(lines)
    ordinary = set(_SMALL_WORD.findall(everything[:200_000]))
    paragraphs = sum(
        bool(text.strip()) and not on for text, on in zip(lines, continued, strict=True)
    )
    if _only_quotes_an_exchange(labels, lines, paragraphs):
        return set()

    mentioned = Counter(word for name in colon for word in {*name.words[:1], *name.words[-1:]})

    def is_formal(name: Name) -> bool:
        return name.capitals or name.titled or name.role

    def is_word(name: Name) -> bool:
        if name.role or name.titled:
            return False
        if name.words[0].startswith(GRAMMAR.joined_articles):
            # A phrase, unless it is the family name of somebody else's label.
            return mentioned[name.words[0]] < 2
        return all(word in ordinary for word in name.words) and not (dense and len(name.words) > 1)

    # "10:30 Budget:" is an agenda unless the name comes back.
    on_agenda = {label.name for label in labels if label.time is not None}
    on_agenda -= {label.name for label in labels if _is_stamp(lines[label.line])}
    opens = sum(bool(text.strip()) for text in lines[: labels[0].line]) == 0
    dense = 2 * len(labels) >= paragraphs
    turns = colon + inline
    sure = {
        name
        for name in colon
        if (turns[name] > 1 and (name.capitals or turns[name] > 2 or dense or not is_word(name)))
        or (name not in on_agenda and is_formal(name) and (opens or dense or len(colon) > 1))
    }
    if not sure:
        # Names seen once each could be the topics of a list, but then prose would lead up to them.
        introduced = any(map(ends_sentence, lines[: labels[0].line]))
        alone = labels[0].name
        whole_speech = (
            alone and len(alone.words) > 1 and labels[0].end == len(lines[labels[0].line])
        )
        if introduced or not ((dense and (len(colon) > 1 or opens)) or (opens and whole_speech)):
            return set()
    capitals = _mostly_capitals(sure, colon)
    any_length = dense or capitals or any(len(n.words) == 1 and n.written.istitle() for n in sure)
    rest = {
        name
        for name in colon
        if name not in on_agenda
        and name.capitals == capitals
        and (name.capitals or not is_word(name) or (opens and name == labels[0].name))
        and (any_length or len(name.words) != 1 or mentioned[name.words[0]] > 1)
    }
    if capitals:
        # Among labels in capitals, "Senator Ruiz: why?" is somebody being asked.
        surnames = {name.words[-1:] for name in sure if name.capitals and not name.role}
        sure = {name for name in sure if name.capitals or name.words[-1:] not in surnames}
    return sure | rest


def _mostly_capitals(speakers: set[Name], uses: Counter[Name]) -> bool:
    # Q and MODERATOR are in capitals in any style of transcript.
    people = {name for name in uses if not name.role} or set(uses)
    in_capitals = sum(uses[name] for name in people & speakers if name.capitals)
    return 2 * in_capitals > sum(uses[name] for name in people)


def _only_quotes_an_exchange(labels: list[Label], lines: Sequence[str], paragraphs: int) -> bool:
    """In an article the writer's own text follows the last label, and would be given to it."""
    above = lines[: labels[0].line]
    lead, size = sum(map(len, above)), sum(map(len, lines))
    if lead > max(1500, size / 4) and len(labels) < max(8, paragraphs / 4):
        return True
    if lead < 100 or not any(map(ends_sentence, above)) or 2 * len(labels) >= paragraphs:
        return False
    # An editor's note above a speech looks much the same, but is short and has a formal label.
    if lead < 1000 and labels[0].name and labels[0].name.capitals and not labels[0].name.role:
        return False
    return len(labels) < 30 and sum(map(len, lines[labels[-1].line + 1 :])) > size / 5


def _is_stamp(line: str) -> bool:
    return re.match(r"\s*(?:[(\[]|\d+:\d\d:\d\d|00?:)", line) is not None


def _loose_speakers(candidates: list[Label], lines: Sequence[str], questions: int) -> set[str]:
    """Without colons, only a conversation shows that names are labels: people take turns."""
    labels = [label for label in candidates if label.layout is Layout.LOOSE and label.name]
    timed = [label.name.written for label in labels if label.name and label.time is not None]
    if len(timed) > 1 and len(set(timed)) < len(timed):
        return set(timed)
    counts = Counter(label.name for label in labels if label.name)
    regulars = {name for name, count in counts.items() if count > 1}
    turns = sum(counts[name] for name in regulars)
    early = sum(map(len, lines[: labels[0].line])) < max(1500, 0.5 * sum(map(len, lines)))
    if len(regulars) + (questions > 1) < 2 or turns < 0.6 * len(labels) or not early:
        return set()
    spoken = sum(any(map(ends_sentence, lines[at.line : at.line + 12])) for at in labels)
    if spoken < 0.8 * len(labels) or (turns < 6 and not any(n.titled for n in regulars)):
        return set()
    return {name.written for name in counts if name in regulars or name.titled or name.role}
