"""Comparing two assertions, part by part. policies.py says what follows from the result."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from claimsift.claims.concepts import concepts_in, kinds, technical
from claimsift.claims.periods import day_of
from claimsift.claims.places import places_in
from claimsift.claims.statements import Statement, Utterance
from claimsift.claims.tolerances import Likeness, borne_out_by, is_restated
from claimsift.languages.detection import can_share_words
from claimsift.languages.places import GROUPS, WORLD, keys_for
from claimsift.languages.terms import is_first_person, terms
from claimsift.reading.speakers import is_same_person
from claimsift.records.assertions import Assertion, Period, Place, Quantity
from claimsift.records.spans import Span

SAME, DIFFERENT, UNKNOWN = Likeness.SAME, Likeness.DIFFERENT, Likeness.UNKNOWN
MONTHS_OF_NOW, MONTHS_OF_THE_PRESENT = 1, 12
"""How far back a figure may lie that is given for "now", or for no time at all."""
_NOT_MONEY = {"percent", "points", "times"}


@dataclass(frozen=True)
class Comparison:
    """Our assertion against theirs. Each part is worked out when it is first asked for."""

    ours: Assertion
    theirs: Assertion
    we: Utterance
    they: Utterance

    @cached_property
    def overlap(self) -> float:
        """The share of what either speaks of that the other does too."""
        ours, theirs = (_concepts(f"{a.measure or ''}, {a.group or ''}") for a in self._both)
        return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)

    @cached_property
    def measure(self) -> Likeness:
        """Different only if the vocabulary knows both, since other words may be synonyms."""
        ours, theirs = (_concepts(each.measure or "") for each in self._both)
        known = ours & kinds("measures"), theirs & kinds("measures")
        if all(known) and all(map(frozenset.isdisjoint, known, self._mentioned[::-1], strict=True)):
            return DIFFERENT
        mentioned = ours <= self._mentioned[1] and theirs <= self._mentioned[0]
        return SAME if ours and theirs and mentioned else UNKNOWN

    @cached_property
    def parted(self) -> tuple[bool, bool]:
        """Whether ours, and whether theirs, is of a part that the other text never mentions.

        These are the groups that the vocabulary knows, such as women or manufacturing.
        """
        ours, theirs = (
            (_concepts(each.group or "") | _concepts(each.measure or "")) & kinds("parts")
            for each in self._both
        )
        return not ours <= self._mentioned[1], not theirs <= self._mentioned[0]

    @cached_property
    def narrowed(self) -> tuple[bool, bool]:
        """The same for any group, although other words may be synonyms."""
        groups = (_concepts(each.group or "") for each in self._both)
        ours, theirs = (
            parted or (self._share_words and bool(group) and group.isdisjoint(mentioned))
            for parted, group, mentioned in zip(
                self.parted, groups, self._mentioned[::-1], strict=True
            )
        )
        return ours, theirs

    @property
    def group(self) -> Likeness:
        if any(self.narrowed):
            return DIFFERENT
        ours, theirs = (_concepts(each.group or "") for each in self._both)
        return SAME if ours == theirs else UNKNOWN

    @cached_property
    def actor(self) -> Likeness:
        """Different only for two names, of which neither is in the other's text."""
        ours, theirs = self.ours.actor, self.theirs.actor
        if not (ours and theirs):
            return UNKNOWN
        if is_same_person(ours, theirs):
            return UNKNOWN if is_first_person(ours) else SAME
        names = _name(self.ours, self.we), _name(self.theirs, self.they)
        if self.are_speakers:
            return DIFFERENT
        around = (terms(f"{u.text} {u.context} {u.speaker or ''}") for u in (self.they, self.we))
        apart = self._share_words and all(names) and all(map(_lacks, names, around, strict=True))
        return DIFFERENT if apart else UNKNOWN

    @property
    def are_speakers(self) -> bool:
        """Whether both actors are "I" or "we", said by somebody who is known."""
        actors = self.ours.actor, self.theirs.actor
        return all(actors) and actors == (self.we.speaker, self.they.speaker)

    @cached_property
    def place(self) -> Likeness:
        return self._places(self.ours.place, self.theirs.place)

    @cached_property
    def against(self) -> Likeness:
        """Two descriptions, such as "any rich nation" and "our rivals", may be of one thing."""
        rivals = self.ours.against, self.theirs.against
        described = any(each and each.name[:1].islower() for each in rivals)
        found = self._places(*rivals)
        return max(found, UNKNOWN) if described else found

    @cached_property
    def period(self) -> Likeness:
        """Two figures that conflict are also of different times if they were said far apart."""
        ours, theirs = self._both
        found = {_times(ours.period, theirs.period), _times(ours.since, theirs.since)}
        moments = _moment(ours, self.we), _moment(theirs, self.they)
        changed = self.figure is DIFFERENT and _spans(*moments) is DIFFERENT
        unborn = _is_later(ours, self.we, theirs, self.they) or _is_later(
            theirs, self.they, ours, self.we
        )
        return DIFFERENT if DIFFERENT in found or changed or unborn else max(found)

    @cached_property
    def figure(self) -> Likeness:
        """Whether theirs bears ours out."""
        found = max((borne_out_by(*pair) for pair in self.figures), default=UNKNOWN)
        ours, theirs = self.ours.baseline, self.theirs.baseline
        if ours and theirs and _are_alike(ours, theirs):
            found = min(found, borne_out_by(ours, theirs))
        ranks = {self.ours.rank, self.theirs.rank}
        return DIFFERENT if len(ranks - {None}) > 1 else found

    @cached_property
    def restated(self) -> bool:
        """Whether both give one figure, if perhaps in other forms."""
        ours, theirs = self.ours.baseline, self.theirs.baseline
        from_one = not (ours and theirs) or is_restated(ours, theirs)
        return from_one and any(is_restated(*pair) for pair in self.figures)

    @cached_property
    def figures(self) -> list[tuple[Quantity, Quantity]]:
        """The forms of the two figures that can be held against each other."""
        # Multiples are rough. As such, rises of 9% and 12% would be the same.
        as_multiples = any(each.figure and each.figure.unit == "times" for each in self._both)
        ours, theirs = (
            [form for form in _forms(each) if as_multiples or form[1].unit != "times"]
            for each in self._both
        )
        pairs = [
            (a, b) for its, a in ours for other, b in theirs if its == other and _are_alike(a, b)
        ]
        if not pairs and ours and theirs and not all(each.direction for each in self._both):
            # "Grew 3%" is a change, and "growth was 3%" a level.
            pairs = [(ours[0][1], theirs[0][1])] * _are_alike(ours[0][1], theirs[0][1])
        return pairs[:1] if self.ours.baseline and self.theirs.baseline else pairs

    @property
    def direction(self) -> Likeness:
        are_moves = {each.kind in ("record", "comparison") for each in self._both}
        return Likeness(self.ours.sign * self.theirs.sign * (len(are_moves) == 1))

    @property
    def mode(self) -> Likeness:
        return SAME if self.ours.mode == self.theirs.mode else DIFFERENT

    @property
    def days_apart(self) -> int | None:
        ours, theirs = day_of(self.we.date), day_of(self.they.date)
        return abs((ours - theirs).days) if ours and theirs else None

    @property
    def months_older(self) -> int:
        """If ours is of the present, the months by which theirs was said before it."""
        undated = not self.ours.period or self.ours.period.kind == "now"
        if not (undated and _moment(self.ours, self.we) and self.we.today and self.they.today):
            return 0
        return self.we.today.first - self.they.today.first

    @property
    def _both(self) -> tuple[Assertion, Assertion]:
        return self.ours, self.theirs

    @property
    def _share_words(self) -> bool:
        return can_share_words(self.we.language, self.they.language)

    @cached_property
    def _mentioned(self) -> list[frozenset[str]]:
        return [concepts_in(said.text) | concepts_in(said.context) for said in (self.we, self.they)]

    def _places(self, ours: Place | None, theirs: Place | None) -> Likeness:
        if not (ours and theirs and ours.key and theirs.key):
            return UNKNOWN
        if theirs.key in keys_for(ours.key):
            return SAME
        if _may_be_one_place(ours.key, theirs.key):
            return UNKNOWN
        if (
            self.ours.kind == "other"
            and not (ours.text and theirs.text)
            and (ours.text or theirs.text)
        ):
            return UNKNOWN
        sides = (ours, self.they), (theirs, self.we)
        unmentioned = all(_is_foreign(place, said, self._share_words) for place, said in sides)
        return DIFFERENT if unmentioned else UNKNOWN


def compared(ours: Statement, theirs: Statement) -> list[Comparison]:
    """Pair our assertions with theirs, the most alike first. Each is in one pair at most.

    Beyond the first pair, the two must have some of their subject or their figure in common.
    """
    every = [
        Comparison(a, b, ours.said, theirs.said) for a in ours.assertions for b in theirs.assertions
    ]
    pairs: list[Comparison] = []
    for each in sorted(every, key=_closeness, reverse=True):
        free = not any(each.ours is pair.ours or each.theirs is pair.theirs for pair in pairs)
        if free and (not pairs or each.overlap >= 0.5 or each.restated):
            pairs.append(each)
    return pairs


def _closeness(pair: Comparison) -> float:
    same = sum((pair.period, pair.place, pair.actor)) + (pair.ours.kind == pair.theirs.kind)
    # Of "they promised 4,000" and "1,650 were built", the second answers "we built 4,000".
    level = len({each.mode in ("stated", "denied") for each in (pair.ours, pair.theirs)}) == 1
    figures = bool(pair.figures) + (2 * pair.restated + (pair.figure is SAME) if level else -0.5)
    return 3 * pair.overlap + figures + same / 2 + (pair.mode + pair.direction) / 8


def _concepts(words: str) -> frozenset[str]:
    return concepts_in(words) - kinds("forms") - technical()


def _name(assertion: Assertion, said: Utterance) -> list[str]:
    """Return the actor's terms, if it may be a name. Arabic has no capitals to tell."""
    actor = assertion.actor or ""
    opens = said.text.startswith(actor) and len(actor.split()) == 1
    is_a_name = actor == said.speaker or not (actor.split()[-1].islower() or is_first_person(actor))
    return terms(actor)[-1:] if is_a_name or opens else []


def _lacks(name: list[str], words: list[str]) -> bool:
    return {*name}.isdisjoint(words)


def _is_foreign(place: Place, said: Utterance, same_script: bool) -> bool:
    """Return whether a text is sure not to speak of the place."""
    key, text = place.key or "", f"{said.text} {said.context}"
    if key.isupper() or key in (WORLD, *GROUPS):
        return keys_for(key).isdisjoint(places_in(text))
    return same_script and _lacks(terms(place.name), terms(text))


def _may_be_one_place(*keys: str) -> bool:
    """Return whether a name that no list has is the other with an ending, as "Londoners" is."""
    shorter, longer = sorted(keys, key=len)
    return shorter.islower() and longer.startswith(shorter) and longer[len(shorter) :].isalpha()


def _times(ours: Period | None, theirs: Period | None) -> Likeness:
    if not (ours and theirs):
        return UNKNOWN
    if ours.span and theirs.span:
        return _spans(ours.span, theirs.span)
    if ours.kind == theirs.kind == "length":
        shorter, longer = sorted((ours.months, theirs.months))
        return SAME if shorter == longer else DIFFERENT if longer > 1.25 * shorter else UNKNOWN
    return SAME if ours.kind == theirs.kind == "ever" else UNKNOWN


def _spans(ours: Span | None, theirs: Span | None) -> Likeness:
    if not (ours and theirs):
        return UNKNOWN
    if ours.end <= theirs.first or theirs.end <= ours.first:
        return DIFFERENT
    return SAME if ours == theirs else UNKNOWN


def _moment(assertion: Assertion, said: Utterance) -> Span | None:
    """Return the time that a figure is for, which is the present unless it says otherwise."""
    period = assertion.period
    if period and period.kind != "now":
        return period.span
    if not said.today or "past" in assertion.parts.flags or assertion.mode == "promised":
        return None
    back = MONTHS_OF_NOW if period else MONTHS_OF_THE_PRESENT
    return Span(said.today.first - back, back + 1)


def _is_later(ours: Assertion, we: Utterance, theirs: Assertion, they: Utterance) -> bool:
    """Return whether ours tells of a time that had not begun when theirs told of the past."""
    if (
        "promised" in (ours.mode, theirs.mode)
        or not they.today
        or (theirs.period and theirs.period.span)
    ):
        return False
    starts = [p.span.first for p in (ours.period, ours.since) if p and p.span]
    begun = not we.today or min(starts, default=0) <= we.today.first
    return begun and min(starts, default=0) > they.today.first


def _forms(assertion: Assertion) -> Iterator[tuple[bool, Quantity]]:
    """Yield the figure and what it implies, each with whether it is a level.

    Doubling is a rise of 100%, and so is going from 4 to 8. A fall is negative.
    """
    if not (figure := assertion.figure):
        return
    level, old, sign = assertion.gives_a_level, assertion.baseline, assertion.sign or 1
    if level or figure.unit == "times":
        yield level and figure.unit != "times", figure
    else:
        yield False, _signed(figure, sign)
    ratio = figure.value if figure.unit == "times" else None
    if old and old.unit == figure.unit:
        # People call a rise from 4% to 5% one point, and also 1%.
        for unit in ("points", "percent") if figure.unit == "percent" else (figure.unit,):
            yield False, replace(figure, value=figure.value - old.value, unit=unit, hedge="about")
        ratio = figure.value / old.value if old.value > 0 else None
    elif not level and figure.unit == "percent":
        yield False, replace(figure, value=1 + sign * figure.value / 100, unit="times", step=0.01)
    if ratio is not None:
        if old:
            yield False, Quantity(value=ratio, unit="times", step=0.01)
        percent = Quantity(value=100 * abs(ratio - 1), unit="percent", hedge="about")
        yield False, _signed(percent, 1 if ratio > 1 else -1)


def _signed(figure: Quantity, sign: int) -> Quantity:
    if sign > 0 or figure.value < 0:
        return figure
    hedges = {"over": "under", "under": "over", "nearly": "about"}
    return replace(
        figure,
        value=-(figure.highest or figure.value),
        highest=figure.highest and -figure.value,
        hedge=hedges.get(figure.hedge or "", figure.hedge),  # type: ignore[arg-type]
    )


def _are_alike(ours: Quantity, theirs: Quantity) -> bool:
    """Return whether they have one unit. Money may lack its currency on either side."""
    units, bases = {ours.unit, theirs.unit}, (_per(ours), _per(theirs))
    money = len(units - {""}) == 1 and units.isdisjoint(_NOT_MONEY)
    return (len(units) == 1 or money) and not (all(bases) and bases[0].isdisjoint(bases[1]))


def _per(figure: Quantity) -> set[str]:
    return {*terms(figure.per)} - {"per"} if figure.per.isascii() else set()
