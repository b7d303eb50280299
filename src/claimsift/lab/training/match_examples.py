"""Claims with fact-checks: of the same claim, on its subject, or neither.

In training, a speaker, a title or the context is often left out, as users' files leave them out.
"""

import random
import re
from functools import cache

from claimsift.checking.context import Claim, in_context, phrased
from claimsift.claims.places import places_in
from claimsift.lab.datasets import arabic_checks, model_labelled, near_misses, politifact, stance
from claimsift.lab.datasets import repeats as said_again
from claimsift.lab.datasets.held_out import FIRST_TEST_MONTH
from claimsift.lab.datasets.model_labelled import RELATED, SAME, UNRELATED
from claimsift.lab.datasets.transcripts import events
from claimsift.lab.training.pairs import UNKNOWN, Example, closest_by_words
from claimsift.lab.training.stance_examples import other_stories
from claimsift.languages.terms import terms
from claimsift.reading.sentences import spans

LEFT_OUT = 0.3
SHARE_OF_UNRELATED = 0.3
WORDS_OF_A_POST = 35
CHECKED_BY_PEOPLE = 0.7
"""The target for a pair that PolitiFact's data has as a match, and the labelling model did not."""

_QUOTATION = re.compile(r'["“]([^"“”]{30,400})["”]')
_SAYS = re.compile(r"^Says (?:that )?")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+ [A-Z][a-z]+(?= [a-z])")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,}\b")
_YEAR = re.compile(r"\b(?:199|20[01])\d\b")


def debates(split: str, rng: random.Random | None = None) -> list[Example]:
    found, examples = {event.name: event for event in events() if event.split == split}, []
    for (name, place, check), label in model_labelled.debate_matches().items():
        if event := found.get(name):
            claim = in_context(event.document.sentences[place], event.document)
            example = _example(_thinned(claim, rng), _of_check(_checks()[check], rng), label)
            if label != SAME and any(at == place and check in ids for at, ids in event.checked):
                example = example._replace(same_claim=CHECKED_BY_PEOPLE, same_subject=1)
            examples.append(example)
    return examples


def repeats(split: str, rng: random.Random | None = None) -> list[Example]:
    """Talking points with checks from long before. Most that are unrelated are left out."""
    return [
        _example(_thinned(claim, rng), _of_check(_checks()[check], rng), label)
        for each in said_again.sentences(split)
        for claim in [each.claim]
        for check, label in each.labels.items()
        for _ in range(_copies(label, rng))
    ]


def restated(rng: random.Random) -> list[Example]:
    """Checked claims as a politician might say them again, and as narrowly missed."""
    return [
        _example(_as_claim(check, text, rng), _of_check(check, rng), label)
        for number, *texts in model_labelled.rows("written-restatements")
        for check in [_checks()[number]]
        for text, label in zip(texts, (SAME, RELATED), strict=True)
    ]


def arabic_posts() -> list[Example]:
    posts = near_misses.arabic_posts()
    others = closest_by_words([each.claim for each in posts], [each.text for each in posts], 4)
    wrong = [
        each._replace(text=posts[near[-1]].text, label=UNRELATED)
        for each, near in zip(posts, others, strict=True)
        if near and posts[near[-1]].text != each.text
    ]
    return [
        Example(" ".join(claim.split()[:WORDS_OF_A_POST]), check, float(label == SAME))
        for claim, check, label in (*posts, *wrong, *near_misses.arabic_tweets())
    ]


def neighbouring_checks(rng: random.Random) -> list[Example]:
    """Two checked claims in much the same words, often from different places and years."""
    return [
        _example(_as_claim(first, first.claim, rng), _of_check(second, rng), label)
        for *ids, label in model_labelled.rows("check-pairs")
        for first, second in [rng.sample([_checks()[each] for each in ids], 2)]
    ]


def quotations(rng: random.Random) -> list[Example]:
    """The words that an article quotes for its claim, and those with a name, place or year off."""
    early = [check for check in _checks().values() if check.stated < FIRST_TEST_MONTH]
    claims = " ".join(check.claim for check in early)
    places = sorted(word for word in set(_CAPITALISED.findall(claims)) if places_in(word))
    names = sorted(name for name in set(_NAME.findall(claims)) if not places_in(name))
    examples = []
    for check in early:
        if not (quoted := _quoted(check)):
            continue
        shared = [
            *((word, places) for word in _CAPITALISED.findall(quoted) if word in places),
            *((name, names) for name in _NAME.findall(quoted) if name in names),
            *(
                (year, [str(int(year) + by) for by in (-8, -4, 5)])
                for year in _YEAR.findall(quoted)
            ),
        ]
        if shared := [(old, others) for old, others in shared if old in check.claim]:
            old, others = rng.choice(shared)
            if (new := rng.choice(others)) not in check.claim:
                changed = _as_claim(check, quoted.replace(old, new), rng)
                examples.append(_example(changed, _of_check(check, rng), RELATED))
        if shared or rng.random() < 0.2:
            examples.append(_example(_as_claim(check, quoted, rng), _of_check(check, rng), SAME))
    return examples


def arabic(split: str, rng: random.Random | None = None) -> list[Example]:
    checks = {review.id: review for review in arabic_checks.reviews()}
    return [
        _example(asked.text, _as_check(check.claim, check.speaker, check.title, rng), label)
        for asked in arabic_checks.asked(split)
        for number, label in asked.labels.items()
        for check in [checks[number]]
        if split != "train" or check.split == split
    ]


def arabic_titles() -> list[Example]:
    pairs = [pair for pair in stance.ans("train") if pair.stance == "supports"]
    return [
        *(Example(pair.claim, pair.perspective, 1, 1, 1) for pair in pairs),
        *(Example(pair.claim, pair.perspective, 0, UNKNOWN, 0) for pair in other_stories(pairs)),
    ]


def written(split: str, rng: random.Random | None = None) -> list[Example]:
    """Those written for stance teach the output for evidence too, in both languages."""
    examples = [
        _example(Claim(text, speaker=who, before=(before,)).phrased, phrased(check, by), label)
        for (who, before, text), (label, by, check) in model_labelled.written_matches(split)
    ]
    for language in ("en", "ar"):
        claims = model_labelled.written(split, language)
        for claim, passages in claims:
            targets = {"S": (1, 1, 1), "O": (UNKNOWN, 1, 1), "N": (0, UNKNOWN, UNKNOWN)}
            examples += [Example(claim, text, *targets[label]) for label, text in passages]
            if rng and (other := rng.choice(claims)).claim != claim:
                examples.append(Example(claim, rng.choice(other.passages)[1], 0, 0, 0))
    return examples


def _copies(label: str, rng: random.Random | None) -> int:
    if rng is None:
        return 1
    return {SAME: 2, RELATED: 1}.get(label, rng.random() < SHARE_OF_UNRELATED)


def _example(claim: str, check: str, label: str) -> Example:
    return Example(claim, check, float(label == SAME), float(label != UNRELATED))


@cache
def _checks() -> dict[str, politifact.Check]:
    return {check.id: check for check in politifact.checks()}


def _quoted(check: politifact.Check) -> str | None:
    """The quoted sentence with most of the claim's words, if it has more than half."""
    wanted = set(terms(check.claim))
    sentences = [
        quotation[start:end]
        for quotation in _QUOTATION.findall(check.text[: len(check.text) // 2])
        for start, end in spans(quotation, "en")
    ]
    best = max(sentences, key=lambda text: len(wanted.intersection(terms(text))), default="")
    return best.rstrip(", ") if 2 * len(wanted.intersection(terms(best))) > len(wanted) else None


def _as_claim(check: politifact.Check, text: str, rng: random.Random) -> str:
    return _thinned(Claim(_SAYS.sub("", text).replace('"', ""), speaker=check.speaker), rng)


def _thinned(claim: Claim, rng: random.Random | None) -> str:
    before = claim.before if _kept(rng) or _kept(rng) else ()
    return claim._replace(speaker=claim.speaker if _kept(rng) else None, before=before).phrased


def _of_check(check: politifact.Check, rng: random.Random | None) -> str:
    return _as_check(check.claim, check.speaker, check.title, rng)


def _as_check(claim: str, speaker: str | None, title: str, rng: random.Random | None) -> str:
    kept = title != claim and _kept(rng)
    return phrased(claim, speaker if _kept(rng) else None, title if kept else None)


def _kept(rng: random.Random | None) -> bool:
    return rng is None or rng.random() > LEFT_OUT
