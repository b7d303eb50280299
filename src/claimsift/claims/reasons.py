"""Why a text takes its side, or is another claim, in the words of the two texts."""

from collections.abc import Callable, Sequence
from functools import cache

from claimsift.claims.comparison import SAME, Comparison
from claimsift.claims.policies import differences
from claimsift.claims.statements import Utterance
from claimsift.languages import LANGUAGES, wording
from claimsift.records.assertions import Assertion


def why_different(pairs: Sequence[Comparison], names: Sequence[str]) -> str | None:
    """Put into words the first of the named differences."""
    found = ((name, pair) for name in names for pair in pairs if name in differences([pair]))
    return next(filter(None, (_sentence(name, pair) for name, pair in found)), None)


def why_agreeing(pairs: Sequence[Comparison]) -> str | None:
    agreeing = (pair for pair in pairs if pair.figure is SAME)
    return next((_sentence("agreeing", pair) for pair in agreeing), None)


def why_another_claim(pairs: Sequence[Comparison]) -> str | None:
    """Where no part is sure to differ, the two subjects are set side by side."""
    unlike = (_sentence("measures", pair) for pair in pairs[:1] if pair.measure is not SAME)
    return why_different(pairs, differences(pairs)) or next(unlike, None)


def _sentence(name: str, pair: Comparison) -> str | None:
    say = _say(pair.we.language if pair.we.language in LANGUAGES else "en")
    if not (words_of := _WORDS.get(name)):
        return say[name]
    ours, theirs = words_of(pair.ours, pair.we), words_of(pair.theirs, pair.they)
    if ours and ours.casefold() == (theirs or "").casefold():
        return say["both"].format(ours=ours) if name == "agreeing" else None
    return say[name].format(ours=ours, theirs=theirs) if ours and theirs else None


def _figure(assertion: Assertion, _: Utterance) -> str:
    return " → ".join(filter(None, (assertion.parts.baseline, assertion.parts.figure)))


def _subject(assertion: Assertion, _: Utterance) -> str:
    return ", ".join(filter(None, (assertion.measure, assertion.group)))


def _time(assertion: Assertion, said: Utterance) -> str:
    periods = filter(None, (assertion.since, assertion.period))
    return ", ".join(each.dates or each.text for each in periods) or (said.date or "")[:7]


def _place(assertion: Assertion, _: Utterance) -> str:
    return ", ".join(each.name for each in (assertion.place, assertion.against) if each)


_WORDS: dict[str, Callable[[Assertion, Utterance], str | None]] = {
    "figures": _figure,
    "agreeing": _figure,
    "dates": _time,
    "places": _place,
    "measures": _subject,
    "groups": _subject,
    "names": lambda assertion, _: assertion.actor,
}


@cache
def _say(language: str) -> dict[str, str]:
    found: dict[str, str] = wording(language)["reasons"]
    return found
