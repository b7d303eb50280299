"""What the verifier learns from."""

import random
from collections.abc import Callable
from functools import partial

from claimsift.lab.datasets import near_misses
from claimsift.lab.training import match_examples, passage_examples
from claimsift.lab.training.evidence_examples import drawn
from claimsift.lab.training.pairs import Example


def verification_examples(counts: dict[str, int], rng: random.Random) -> list[Example]:
    """A count above the size of its source repeats that."""
    sources: dict[str, Callable[[], list[Example]]] = {
        "debates": partial(match_examples.debates, "train", rng),
        "repeats": partial(match_examples.repeats, "train", rng),
        "restated": partial(match_examples.restated, rng),
        "arabic_posts": match_examples.arabic_posts,
        "real_sources": partial(passage_examples.real_sources, "train"),
        "factir": lambda: passage_examples.searched(near_misses.factir()),
        "factcheck_bench": lambda: passage_examples.searched(near_misses.factcheck_bench()),
        "austr": lambda: passage_examples.searched(near_misses.austr()),
        "checks": partial(match_examples.neighbouring_checks, rng),
        "quotations": partial(match_examples.quotations, rng),
        "arabic": partial(match_examples.arabic, "train", rng),
        "ans": match_examples.arabic_titles,
        "written": partial(match_examples.written, "train", rng),
        "averitec": partial(passage_examples.averitec, "train", rng),
        "wice": partial(passage_examples.wice, "train", rng),
        "covid_fact": partial(passage_examples.covid_fact, rng),
        "articles": partial(passage_examples.articles, rng),
    }
    return [each for name, count in counts.items() for each in drawn(sources[name], count, rng)]


def development_examples() -> dict[str, list[Example]]:
    return {
        "debates": match_examples.debates("fit"),
        "repeats": match_examples.repeats("dev"),
        "real sources": passage_examples.real_sources("dev"),
        "arabic": match_examples.arabic("dev"),
        "written": match_examples.written("dev"),
        "averitec": passage_examples.averitec("dev"),
        "wice": passage_examples.wice("dev"),
    }
