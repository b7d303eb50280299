"""The pipeline that the command line, Python, the desk, live mode, batch and the lab all call."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace

from claimsift.checking import judging, matching, pinned, repeats, retrieval, selection
from claimsift.checking.inquiry import Dossier, Inquiry, Pin, Stage
from claimsift.checking.models import Models
from claimsift.checking.wording import Wording
from claimsift.library.collection import Collection
from claimsift.library.index import queries
from claimsift.ranking.ordering import ranked
from claimsift.records.claims import RankedSentence, Stance
from claimsift.records.documents import Document, Sentence
from claimsift.records.evidence import FactCheck, Passage
from claimsift.records.reports import Report, Searched
from claimsift.stances.explanation import Units
from claimsift.stances.judging import Method, explained, judge

# A stage is a function that adds to the dossiers of an Inquiry.
MATCHING: tuple[Stage, ...] = (matching.find_fact_checks,)
SEARCHING = (*MATCHING, retrieval.find_passages)
EVERYTHING = (*SEARCHING, repeats.find_repeats, judging.judge_evidence, pinned.restore_pins)
REPEATS = (retrieval.find_passages, repeats.find_repeats)


@dataclass(frozen=True)
class Checker:
    models: Models = field(default_factory=Models)
    libraries: Sequence[Collection] = ()

    def check(self, document: Document, top: int | None = None) -> Report:
        report = selection.report_of(document, self.rank(document.sentences), top)
        dossiers = self.examine(Wording(document), report.claims)
        claims = tuple(d.added_to(claim) for d, claim in zip(dossiers, report.claims, strict=True))
        return replace(report, claims=claims, searched=self.searched())

    def rank(self, sentences: Sequence[Sentence]) -> list[RankedSentence]:
        return ranked(sentences, self.models.scores(sentences))

    def examine(
        self,
        wording: Wording,
        claims: Sequence[Sentence],
        stages: Sequence[Stage] = EVERYTHING,
        pins: Mapping[int, Sequence[Pin]] | None = None,
    ) -> list[Dossier]:
        """The evidence for some sentences of a document. `pins` go by the sentences' indexes."""
        asked = zip(claims, queries([claim.text for claim in claims]), strict=True)
        dossiers = [Dossier(c, query, (pins or {}).get(c.index, ())) for c, query in asked]
        inquiry = Inquiry(wording, dossiers, self.models, self.libraries)
        for stage in stages:
            stage(inquiry)
        return dossiers

    def match(self, texts: Sequence[str]) -> list[Dossier]:
        """Earlier fact-checks alone, which takes a fraction of the time of all the evidence."""
        claims = tuple(Sentence(index=index, text=text) for index, text in enumerate(texts))
        return self.examine(Wording(Document(name="claims", sentences=claims)), claims, MATCHING)

    def search(self, text: str, top: int) -> list[FactCheck | Passage]:
        """The best first, however weak."""
        (query,) = queries([text])
        hits: list[FactCheck | Passage] = []
        for library in self.libraries:
            hits += matching.closest(library, query, top)
            hits += (hit.passage for hit in retrieval.closest(library, query, top))
        return sorted(hits, key=lambda hit: -hit.relevance)[:top]

    def stances(
        self, pairs: Sequence[tuple[str, str]], units: Units | None = None, by: Method = "deletion"
    ) -> list[Stance]:
        """With `units`, each has the weights of its phrases."""
        stances = judge(pairs, self.models.classifier)
        return explained(stances, self.models.classifier, units, by) if units else stances

    def searched(self) -> Searched:
        sizes = [astuple(library.size()) for library in self.libraries]
        sources, passages, fact_checks = map(sum, zip((0, 0, 0), *sizes, strict=True))
        return Searched(sources=sources, passages=passages, fact_checks=fact_checks)
