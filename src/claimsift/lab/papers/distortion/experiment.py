"""Section 5: tune on the three training debates, leaving one out, and rank the test files."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from statistics import mean
from typing import Any, get_args

from claimsift import progress
from claimsift.lab.datasets.lexicons import linguistic_cues
from claimsift.lab.datasets.worthiness import Event, events
from claimsift.lab.metrics import average_precision, mean_average_precision
from claimsift.lab.papers.distortion import arabic
from claimsift.lab.papers.distortion.debates import folds, random_fifth, rows, sample
from claimsift.lab.papers.distortion.entities import Recogniser, Remembered
from claimsift.lab.papers.distortion.knn import DistortionKnn, Grams, worthiness
from claimsift.lab.papers.distortion.scores import baselines, clef_measures
from claimsift.lab.papers.distortion.svm import WordSvm
from claimsift.lab.papers.distortion.transfer import agreement, taught
from claimsift.lab.papers.distortion.transformer import Counting, Distortion
from claimsift.lab.papers.pretrained import ENGLISH_RECOGNISER, MULTILINGUAL_ENCODER
from claimsift.lab.papers.runs import Result, Run

System = DistortionKnn | WordSvm
KNN: dict[str, dict[str, Any]] = {
    "char-knn": {"grams": "char", "K": 1, "C": 1700},
    "word-knn": {"grams": "word", "K": 2, "C": 2500},
}
ABLATIONS: dict[str, dict[str, Any]] = {
    "without-distortion": {"C": 10**9, "unseen": "kept", "LC": (), "NE": None},
    "without-cues": {"LC": ()},
    "without-entities": {"NE": None},
}
CHOICES: list[dict[str, Any]] = [
    {"counted_in": counted_in, "counting": counting, "unseen": unseen}
    # A document has no unseen words of its own.
    for counted_in, unseen in (("training", "kept"), ("training", "masked"), ("document", "kept"))
    for counting in get_args(Counting)
]
GRID_K = (1, 2, 3, 5)
GRID_C = (0, 500, 1000, 1500, 1700, 2000, 2500, 3000, 3500)


@dataclass
class Experiment:
    run: Run
    recogniser: str = ENGLISH_RECOGNISER
    arabic_recogniser: str | None = None
    """Without one, a multilingual encoder is taught by the English recogniser."""
    counted_in: str | None = None
    """Narrows CHOICES."""

    def __post_init__(self) -> None:
        self.train, self.test = self._events("clef2018-train"), self._events("clef2018-test")

    def carry_out(self, parts: Collection[str]) -> None:
        self.run.step("baselines", {}, lambda: baselines(self.test))
        if "svm" in parts:
            self._system("svm", WordSvm, {})
        for name, settings in KNN.items():
            if name in parts:
                self._system(name, partial(self.knn, **settings), settings | self.choice)
        if "ablation" in parts:
            for name, change in ABLATIONS.items():
                build = partial(self.knn, **KNN["char-knn"] | change)
                self._system(name, build, self.choice, saved=False)
        if "grid" in parts:
            self.grid()
        if "arabic" in parts:
            self.arabic()

    def knn(self, grams: Grams, K: int, **distortion: Any) -> DistortionKnn:
        chosen = {} if "counting" in distortion else self.choice
        settings = {"LC": self.cues, "NE": self.english_entities, **chosen, **distortion}
        return DistortionKnn(Distortion(**settings), grams, K)

    @cached_property
    def cues(self) -> list[str]:
        return sorted({entry for entries in linguistic_cues().values() for entry in entries})

    @cached_property
    def english_entities(self) -> Remembered:
        file = self.run.scratch("entities", self.recogniser)
        return Remembered(lambda: Recogniser.named(self.recogniser), file)

    @cached_property
    def choice(self) -> dict[str, Any]:
        """What the paper leaves open about frequencies, settled on the training debates."""

        def both(build: Callable[[], System]) -> Result:
            test = self._tested(build().fit(self.train))
            return {"left_out": _left_out(build, self.train)["MAP"], "test": test["MAP"]}

        def measure() -> Result:
            tried = []
            for choice in CHOICES:
                builds = {name: partial(self.knn, **KNN[name], **choice) for name in KNN}
                tried.append({"choice": choice} | {n: both(build) for n, build in builds.items()})
            return {"tried": tried}

        tried = self.run.step("choices", {"recogniser": self.recogniser}, measure)["tried"]
        allowed = [
            each for each in tried if self.counted_in in (None, each["choice"]["counted_in"])
        ]
        return dict(max(allowed, key=lambda each: each["char-knn"]["left_out"])["choice"])

    def grid(self) -> None:
        values = list(product(get_args(Grams), GRID_C[:2] if self.run.quick else GRID_C))

        def measure() -> Result:
            cells = []
            with progress.task("Searching K and C", len(values)) as advance:
                for grams, C in values:
                    cells += self._grid_cells(grams, C)
                    advance(1)
            return {"cells": cells}

        cells = self.run.step("grid", self.choice, measure)["cells"]
        grams, C, K, _ = max(cells, key=lambda cell: cell[-1])
        best: dict[str, Any] = {"grams": grams, "K": K, "C": C}
        self._system("best-of-grid", partial(self.knn, **best), best | self.choice)

    def arabic(self) -> None:
        debates = self._events("clef2018-arabic")
        name = self.arabic_recogniser or f"{MULTILINGUAL_ENCODER}, taught by {self.recogniser}"
        entities = Remembered(self._arabic_recogniser, self.run.scratch("entities", name))
        lists = linguistic_cues()
        settings = KNN["char-knn"] | {"language": "ar", **self.choice}
        whole: dict[str, Any] = settings | {"LC": arabic.translated(lists), "NE": entities}

        def measure() -> Result:
            rankings = {
                variant: _left_out(partial(self.knn, **whole | change), debates)
                for variant, change in {"char-knn": {}, **ABLATIONS}.items()
            }
            self.knn(**whole).fit(debates).save(self.run.model("arabic"))
            english = rows(self.train)[0]
            return {
                "rankings": rankings | {"svm": _left_out(WordSvm, debates)} | baselines(debates),
                "coverage": arabic.coverage(lists, english),
                "entities": agreement(self.english_entities(english), entities(rows(debates)[0])),
            }

        self.run.step("arabic", settings | {"recogniser": name}, measure, saves_model=True)

    def _arabic_recogniser(self) -> Recogniser:
        if self.arabic_recogniser:
            return Recogniser.named(self.arabic_recogniser)
        # The Arabic debates translate the training files, so it learns from the other files' text.
        texts = rows(self.test)[0]
        checkpoint = self.run.scratch("recogniser", MULTILINGUAL_ENCODER, self.recogniser)
        return taught(MULTILINGUAL_ENCODER, texts, self.english_entities(texts), checkpoint)

    def _grid_cells(self, grams: Grams, C: int) -> list[list[Any]]:
        """One search for the most neighbours serves every K."""
        found = [
            self.knn(grams, max(GRID_K), C=C).fit(others).neighbours(held.sentences)
            for held, others in folds(self.train)
        ]
        labels = [event.labels for event in self.train]
        cells: list[list[Any]] = []
        for K in GRID_K:
            scores = [worthiness(distances[:, :K], signs[:, :K]) for distances, signs in found]
            cells.append([grams, C, K, round(mean_average_precision(labels, scores), 4)])
        return cells

    def _system(
        self, name: str, build: Callable[[], System], settings: dict[str, Any], saved: bool = True
    ) -> None:
        def measure() -> Result:
            with progress.task(f"Measuring {name}"):
                system = build().fit(self.train)
                if saved:
                    system.save(self.run.model(name))
                return {
                    "left_out": _left_out(build, self.train)["MAP"],
                    "random_fifths": _random_fifths(build, self.train, 1 if self.run.quick else 20),
                    "test": self._tested(system),
                }

        self.run.step(name, settings, measure, saves_model=saved)

    def _tested(self, system: System) -> dict[str, float]:
        return clef_measures(self.test, [system.score(event.sentences) for event in self.test])

    def _events(self, name: str) -> list[Event]:
        return [sample(event, 5) if self.run.quick else event for event in events(name)]


def _left_out(build: Callable[[], System], debates: Sequence[Event]) -> dict[str, float]:
    scores = [build().fit(others).score(held.sentences) for held, others in folds(debates)]
    return clef_measures(debates, scores)


def _random_fifths(build: Callable[[], System], debates: Sequence[Event], count: int) -> Result:
    """The paper does not say which split Table 3 used. This shows how much that matters."""
    figures = [
        round(average_precision(held.labels, build().fit(others).score(held.sentences)), 4)
        for held, others in (random_fifth(debates, seed) for seed in range(count))
    ]
    return {"mean": round(mean(figures), 4), "min": min(figures), "max": max(figures)}
