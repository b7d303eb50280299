"""Which labels are the same person."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from claimsift.arguments import checked_label
from claimsift.messages import Message
from claimsift.reading.names import Name, parts, without_role
from claimsift.records.documents import Document

_LARGEST_FAMILY = 50


def identify(labels: Sequence[str]) -> tuple[list[str], list[str]]:
    """For each label, given in speaking order, its speaker's fullest one. Also give warnings."""
    counts = Counter(labels)
    respelt = _misspellings(counts)
    first_use = {label: at for at, label in reversed(list(enumerate(labels)))}
    # Nobody holds a conversation with themselves.
    triples = zip(labels, labels[1:], labels[2:], strict=False)
    conversing = {frozenset((a, b)) for a, b, c in triples if a == c != b}

    def fits(name: Name, label: str, person: list[str]) -> bool:
        return all(
            label.casefold() == other.casefold()
            or (_may_be_one(name, parts(other)) and frozenset((label, other)) not in conversing)
            for other in person
        )

    # The fullest labels come first, so that each short one sees everybody it could stand for.
    order = sorted(counts, key=lambda label: (-_fullness(parts(label)), -counts[label]))
    people: defaultdict[str, list[list[str]]] = defaultdict(list)
    speaker_of = {}
    clear_until: dict[str, int] = {}
    for label in (label for label in order if label not in respelt):
        name = parts(label)
        keys = [label.casefold()] if name.role else [name.words[-1], name.words[0]]
        matches = [p for p in people[keys[0]][:_LARGEST_FAMILY] if fits(name, label, p)]
        if len(matches) > 1:
            # A surname alone means whoever has been introduced, until a namesake is.
            clear_until[label] = sorted(first_use[p[0]] for p in matches)[1]
            matches = [p for p in matches if first_use[p[0]] < first_use[label]]
        if len(matches) == 1:
            matches[0].append(label)
            speaker_of[label] = matches[0][0]
        else:
            person = [label]
            speaker_of[label] = label
            for key in dict.fromkeys(keys):
                people[key].append(person)

    speaker_of |= {wrong: speaker_of[right] for wrong, right in respelt.items()}
    notes: list[str] = [
        Message("label_merged", wrong=wrong, right=right) for wrong, right in respelt.items()
    ]
    return [
        speaker_of[label] if at < clear_until.get(label, len(labels)) else label
        for at, label in enumerate(labels)
    ], notes


def spoken_by(document: Document, speaker: str | None) -> Document:
    """Return it with this speaker for sentences without one.

    If most of the rest are under a bare title, such as THE PRESIDENT, they are the speaker's too.
    """
    if not (speaker := checked_label(speaker, "The speaker")):
        return document
    counts = Counter(each.speaker for each in document.sentences if each.speaker)
    titles = [
        label
        for label, _ in counts.most_common(1)
        if parts(label).office and not parts(label).words
    ]
    sentences = (
        replace(each, speaker=speaker) if each.speaker in (None, *titles) else each
        for each in document.sentences
    )
    return replace(document, sentences=tuple(sentences), speaker=speaker)


def surname_of(speaker: str) -> str:
    words = _own_words(speaker)
    return words[-1] if words else ""


def is_same_person(first: str, second: str) -> bool:
    """Sources differ in titles and in how much of a name they give."""
    ours, theirs = sorted(map(_own_words, (first, second)), key=len)
    if not ours or ours[-1] != theirs[-1]:
        return first.casefold() == second.casefold()
    if len(ours) == 1 or ours == theirs[-len(ours) :]:
        return True
    short, full = sorted((ours[0], theirs[0]), key=len)
    # An initial, or Chris for Christopher, or Joe for Joseph.
    return full.startswith(short) or (len(short) == 3 and full.startswith(short[:2]))


@lru_cache(maxsize=10_000)
def _own_words(speaker: str) -> tuple[str, ...]:
    return parts(without_role(speaker) or speaker).words


def _fullness(name: Name) -> float:
    spelt_out = sum(len(word) > 1 for word in name.words)
    details = 0.5 * bool(name.office) + 0.25 * bool(name.gender) + 0.2 * bool(name.place)
    return 4 * spelt_out + len(name.words) + details


def _may_be_one(short: Name, full: Name) -> bool:
    if short.role or full.role:
        return False
    for a, b in (
        (short.gender, full.gender),
        (short.office, full.office),
        (short.place, full.place),
    ):
        if a and b and a != b:
            return False
    if len(short.words) == 1:
        # PAUL and Mr. Paul are surnames, so neither is PAUL RYAN. Arabic titles take first names.
        informal = not (short.capitals or (short.titled and short.written.isascii()))
        same = short.words == full.words[-1:] or (informal and short.words == full.words[:1])
        return same and short.suffix in (None, full.suffix)
    if short.suffix != full.suffix or short.words[-1] != full.words[-1]:
        return False
    # A surname may be of two words, as GARCIA LOPEZ is.
    if short.words == full.words[-len(short.words) :]:
        return True
    given, other = short.words[:-1], full.words[:-1]
    if min(len(given), len(other)) > 1 and len(given) != len(other):
        return False
    return all(
        a == b or (min(len(a), len(b)) == 1 and a[0] == b[0])
        for a, b in zip(given, other, strict=False)
    )


def _misspellings(counts: Counter[str]) -> dict[str, str]:
    """Labels used once that swap two letters of a frequent one. A changed letter is not enough,
    because HANSEN and HANSON may both be there."""
    found = {}
    for label in (label for label, count in counts.items() if count == 1 and len(label) >= 5):
        for at in range(1, len(label) - 1):
            swapped = label[:at] + label[at + 1] + label[at] + label[at + 2 :]
            if counts[swapped] >= 5 and label[at : at + 2].isalpha():
                found[label] = swapped
    return found
