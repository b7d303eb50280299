"""Sections 3 and 4: train each system, score it on the test split and save it."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from itertools import product
from pathlib import Path

import numpy as np
import torch
from transformers import BertModel

from claimsift.errors import InputError
from claimsift.lab.datasets.stance import Pair, perspectrum
from claimsift.lab.devices import device, device_name
from claimsift.lab.papers.pretrained import BERT, pretrained
from claimsift.lab.papers.runs import Result, Run
from claimsift.lab.papers.stancy import langfeat, phrases
from claimsift.lab.papers.stancy.bert import BertBase, BertCons
from claimsift.lab.papers.stancy.examples import answers
from claimsift.lab.papers.stancy.mlp import Mlp, vocabulary
from claimsift.lab.papers.stancy.network import StanceNetwork, texts
from claimsift.lab.papers.stancy.recurrent import Esim, Lstm, Recurrent, WordAttn
from claimsift.lab.papers.stancy.scores import f1, figures, predicted
from claimsift.lab.papers.stancy.vectors import HOW_TO_GET, Vectors, random_vectors, read_vectors
from claimsift.lab.papers.training import BertAdamSchedule, Schedule, fit
from claimsift.lab.papers.words import lower_tokens
from claimsift.stances import StanceClassifier

BERT_SCHEDULES = {
    "short": Schedule(3, 5e-5, 32, warm_up=0.1, weight_decay=0.01),
    "authors": BertAdamSchedule(15, 1e-5, 24, warm_up=0.1, weight_decay=0.01),
}
GRID = tuple(product((1e-5, 3e-5, 5e-5), (24, 28, 32)))
MLP_SCHEDULE = Schedule(90, 0.01, 500, largest_gradient=5)
RECURRENT: dict[type[Recurrent], Schedule] = {
    Lstm: Schedule(5, 1e-3, 32, largest_gradient=10),
    Esim: Schedule(4, 4e-4, 32, largest_gradient=10),
    WordAttn: Schedule(5, 1e-3, 32, largest_gradient=10),
}
SEEDS = (42, 43, 44)
QUICK_PAIRS = 40


@dataclass
class Experiment:
    run: Run
    default_model: Callable[[], StanceClassifier]
    schedule: Schedule = BERT_SCHEDULES["short"]
    seeds: Sequence[int] = SEEDS
    """The BERT systems train once with each. Everything else uses the first."""
    grid: bool = False
    bert: str = BERT
    vectors_file: Path | None = None
    float32: bool = False
    train: list[Pair] = field(init=False)
    dev: list[Pair] = field(init=False)
    test: list[Pair] = field(init=False)

    def __post_init__(self) -> None:
        self.train, self.dev, self.test = (
            pairs[:: max(1, len(pairs) // QUICK_PAIRS)] if self.run.quick else pairs
            for pairs in map(perspectrum, ("train", "dev", "test"))
        )

    def carry_out(self, parts: Collection[str]) -> None:
        recurrent = [kind for kind in RECURRENT if kind.system in parts]
        berts = [kind for kind in (BertBase, BertCons) if kind.system in parts]
        # The parts that need files of their own go first, so that a missing one shows at once.
        for kind in recurrent:
            self.recurrent(kind)
        if "langfeat" in parts:
            self.langfeat()
        if "mlp" in parts:
            self.mlp()
        for seed, bert in product(self.seeds, berts):
            self.fine_tuned(bert, seed)
        if "phrases" in parts:
            self.phrases()
        if "examples" in parts:
            self.examples()

    def recurrent(self, kind: type[Recurrent]) -> None:
        vectors = self.vectors
        source = self.vectors_file.name if self.vectors_file else "random"
        schedule = replace(RECURRENT[kind], seed=self.seeds[0])
        self._neural(kind.system, lambda: kind(vectors), schedule, vectors=source)

    def mlp(self) -> None:
        schedule = replace(MLP_SCHEDULE, seed=self.seeds[0])
        self._neural(Mlp.system, lambda: Mlp(vocabulary(self.train)), schedule)

    def langfeat(self) -> None:
        trees = 5 if self.run.quick else langfeat.TREES

        def measure() -> Result:
            systems = langfeat.candidates(self.train, trees, self.seeds[0])
            scores = [self._dev_f1(system) for system in systems]
            best = int(np.argmax(scores))
            systems[best].save(self.run.model("langfeat"))
            choice = {"dev_f1": scores[best], "leaf_size": langfeat.LEAF_SIZES[best]}
            return choice | figures(systems[best], self.test, self.train)

        settings = {"trees": trees, "seed": self.seeds[0]}
        self.run.step("langfeat", settings, measure, saves_model=True)

    def fine_tuned(self, kind: type[BertBase], seed: int) -> str:
        def build() -> BertBase:
            network = kind(*pretrained(BertModel, self.bert))
            network.float32 = self.float32
            return network

        name = f"{kind.system}-{seed}"
        schedule = self._best_of_grid(kind.system, build) if self.grid else self.schedule
        self._neural(name, build, replace(schedule, seed=seed), **self._bert_settings)
        return name

    def phrases(self) -> None:
        name = self.fine_tuned(BertCons, self.seeds[0])
        fewest = 1 if self.run.quick else phrases.FEWEST_CLAIMS
        self.run.step(
            "phrases",
            {"model": name, "fewest_claims": fewest},
            lambda: phrases.top_phrases(self._saved(name), texts(self.test), fewest),
        )

    def examples(self) -> None:
        name = self.fine_tuned(BertCons, self.seeds[0])
        self.run.step("examples-bert-cons", {"model": name}, lambda: answers(self._saved(name)))
        self.run.step("examples-default", {}, lambda: answers(self.default_model()))

    @cached_property
    def vectors(self) -> Vectors:
        pairs = texts(self.train + self.dev + self.test)
        words = {word for pair in pairs for text in pair for word in lower_tokens(text)}
        if self.vectors_file:
            return read_vectors(self.vectors_file, words)
        if self.run.quick:
            return random_vectors(words)
        raise InputError(
            f"lstm, esim and wordattn need word vectors. {HOW_TO_GET} "
            "To leave them out, name the other parts with --only."
        )

    @property
    def _bert_settings(self) -> dict[str, str]:
        return {"bert": self.bert} | ({"precision": "float32"} if self.float32 else {})

    def _best_of_grid(self, system: str, build: Callable[[], StanceNetwork]) -> Schedule:
        def measure(name: str, schedule: Schedule) -> Result:
            return self._trained(name, build, schedule)[1]

        scores = {}
        for rate, size in GRID:
            name = f"grid-{system}-{rate:.0e}-{size}"
            schedule = replace(self.schedule, learning_rate=rate, batch_size=size)
            schedule = self._shortened(replace(schedule, seed=self.seeds[0]))
            settings = {**asdict(schedule), **self._bert_settings, "system": system}
            result = self.run.step(name, settings, partial(measure, name, schedule))
            scores[schedule] = result["dev_f1"]
        return max(scores, key=scores.__getitem__)

    def _neural(
        self, name: str, build: Callable[[], StanceNetwork], schedule: Schedule, **about: str
    ) -> None:
        schedule = self._shortened(schedule)

        def measure() -> Result:
            network, result = self._trained(name, build, schedule)
            network.save(self.run.model(name))
            return result | figures(network, self.test, self.train)

        self.run.step(name, asdict(schedule) | about, measure, saves_model=True)

    def _trained(
        self, name: str, build: Callable[[], StanceNetwork], schedule: Schedule
    ) -> tuple[StanceNetwork, Result]:
        torch.manual_seed(schedule.seed)
        network = build().to(device())
        lengths = [len(lower_tokens(pair.perspective)) for pair in self.train]
        last_epoch: deque[torch.Tensor] = deque(maxlen=-(-len(self.train) // schedule.batch_size))

        def loss(batch: Sequence[Pair]) -> torch.Tensor:
            value = network.loss(batch)
            last_epoch.append(value.detach())
            return value

        # The authors keep BERT's last checkpoint.
        keep_last = isinstance(network, BertBase)
        by_epoch = fit(
            network,
            loss,
            self.train,
            schedule,
            self.run.scratch(name, schedule, *self._bert_settings.values(), self.vectors_file),
            title=name,
            lengths=lengths if isinstance(network, Recurrent) else None,
            dev_score=lambda: self._dev_f1(network),
            keep_last=keep_last,
        )
        with network.arithmetic():
            mixed = torch.is_autocast_enabled(device().type)
        return network, {
            "dev_f1": by_epoch[-1] if keep_last else max(by_epoch),
            "kept_epoch": schedule.epochs if keep_last else int(np.argmax(by_epoch)) + 1,
            "dev_f1_by_epoch": by_epoch,
            "last_epoch_loss": round(float(torch.stack(list(last_epoch)).mean()), 4),
            "device": device_name(),
            "precision": "bfloat16" if mixed else "float32",
        }

    def _shortened(self, schedule: Schedule) -> Schedule:
        return replace(schedule, epochs=1) if self.run.quick else schedule

    def _dev_f1(self, classifier: StanceClassifier) -> float:
        return f1(self.dev, predicted(classifier, self.dev))

    def _saved(self, name: str) -> BertCons:
        network = BertCons.load(self.run.model(name))
        network.float32 = self.float32
        return network
