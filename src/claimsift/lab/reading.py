"""How well assertions are read, against model-labelled real sentences."""

from collections.abc import Sequence
from dataclasses import replace

from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.claims.reader import shipped_reader
from claimsift.claims.statements import Utterance, resolved
from claimsift.lab.datasets import assertions
from claimsift.lab.datasets.assertions import Labelled
from claimsift.lab.metrics import percent
from claimsift.languages.terms import terms
from claimsift.records.assertions import Assertion, Parts, Period, Quantity

SAID = {"date": "2024-06-15", "place": "Veloria"}
"""Labels and readings are resolved alike, so any day and place will do."""
PARTS = ("measure", "group", "place", "period", "figure")

Figures = dict[str, dict[str, float]]


def reading_figures(split: str) -> Figures:
    """Return the reader's and, for the development part, those of a second labelling."""
    labelled = assertions.sentences(split)
    figures = figures_of(labelled, shipped_reader().tag([each.text for each in labelled]))
    if split == "dev":
        again = {each.text: each.parts for each in assertions.sentences("again")}
        second = figures_of(labelled, [again[each.text] for each in labelled])
        figures |= {f"{name}, labelled again": its for name, its in second.items()}
    return figures


def figures_of(labelled: Sequence[Labelled], found: Sequence[Sequence[Parts]]) -> Figures:
    """A labelled assertion with a quantity that was not found has every part wrong."""
    figures = {}
    for language in sorted({each.language for each in labelled}, reverse=True):
        own = [
            (each, its)
            for each, its in zip(labelled, found, strict=True)
            if each.language == language
        ]
        pairs = [pair for each, its in own for pair in paired(each, its)]
        matched = [(wanted, got) for wanted, got in pairs if got]
        counted = [(wanted, got) for wanted, got in pairs if wanted.kind != "other"]
        right = [parts_right(*pair) for pair in counted]
        figures[language] = {
            "sentences": len(own),
            "assertions": len(pairs),
            "% found": percent([bool(got) for _, got in pairs]),
            "% of readings labelled": round(
                100 * len(matched) / max(sum(len(its) for _, its in own), 1), 1
            ),
            "% mode right": percent([wanted.mode == got.mode for wanted, got in matched]),
            "with a quantity": len(counted),
            "% of those found": percent([bool(got) for _, got in counted]),
            **{f"% {name}": percent([each[name] for each in right]) for name in PARTS},
            "% all five": percent([all(each.values()) for each in right]),
            "% group missed": percent([is_missed(*pair) for pair in counted if pair[0].group]),
        }
    return figures


def paired(sentence: Labelled, found: Sequence[Parts]) -> list[tuple[Assertion, Assertion | None]]:
    """Return each labelled assertion with the reading of its figure or predicate.

    Failing that, one without a figure takes a spare reading that overlaps it.
    """
    said, left = Utterance(sentence.text, sentence.language, **SAID), list(found)
    got: dict[Parts, Parts] = {}
    for fits in (_share_an_anchor, _overlap):
        for wanted in sentence.parts:
            if wanted not in got and (its := next((p for p in left if fits(wanted, p)), None)):
                got[wanted] = left.pop(left.index(its))
    return [
        (resolved(w, said), resolved(got[w], said) if w in got else None) for w in sentence.parts
    ]


def parts_right(wanted: Assertion, got: Assertion | None) -> dict[str, bool]:
    """A measure or group must have the very same concepts, and the rest the same values."""
    if not got:
        return dict.fromkeys(PARTS, False)
    values = (
        (
            _concepts(each.measure),
            _concepts(each.group),
            each.place and each.place.key,
            (_time(each.period), _time(each.since)),
            (_amount(each.figure), _amount(each.baseline), each.rank),
        )
        for each in (wanted, got)
    )
    return {name: a == b for name, a, b in zip(PARTS, *values, strict=True)}


def is_missed(wanted: Assertion, got: Assertion | None) -> bool:
    """Return whether it was read as about everyone: no word of its group is in a part."""
    if not got:
        return False
    read = ", ".join((got.parts.measure, got.parts.group, got.parts.place, got.parts.figure))
    return bool(terms(wanted.group or "")) and {*terms(wanted.group or "")}.isdisjoint(terms(read))


def _share_an_anchor(first: Parts, second: Parts) -> bool:
    ends = (each.anchor + len(each.figure or each.predicate) for each in (first, second))
    return max(first.anchor, second.anchor) < min(ends)


def _overlap(first: Parts, second: Parts) -> bool:
    apart = first.end <= second.start or second.end <= first.start
    return not (apart or (first.figure and second.figure))


def _concepts(words: str | None) -> frozenset[str]:
    return concepts_in(words or "") - kinds("forms") - technical()


def _time(period: Period | None) -> Period | None:
    return period and replace(period, text="")


def _amount(figure: Quantity | None) -> Quantity | None:
    return figure and replace(figure, text="", per="")
