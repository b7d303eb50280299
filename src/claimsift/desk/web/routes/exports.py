"""Downloads."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from claimsift.desk import claim_reviews, exports
from claimsift.desk.web.parameters import (
    LARGEST_NUMBER,
    Label,
    ScoredTranscript,
    TheDesk,
    TranscriptId,
)
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.refusals import Conflict
from claimsift.newsroom.store import examples, transcripts
from claimsift.reports.data import as_json_lines

router = APIRouter(tags=["Exports"], default_response_class=Response)

_CSV, _HTML, _JSON_LD, _JSONL = "text/csv", "text/html", "application/ld+json", "application/jsonl"


Wait = Annotated[
    bool, Query(description="Search all for fact-checks first, or else say what is not searched.")
]
Index = Annotated[int | None, Query(ge=0, le=limits.SENTENCES)]


@dataclass(frozen=True)
class Drafts:
    drafts: list[claim_reviews.Lacking]


_TSV = "text/tab-separated-values"


def _gives(media_type: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {media_type: {}}}}


def _download(text: str, media_type: str, name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, headers=saved_as, media_type=media_type)


@router.get("/transcripts/{transcript}/claims.csv", responses=_gives(_CSV))
async def export_table(transcript: ScoredTranscript, desk: TheDesk, wait: Wait = True) -> Response:
    """Every claim, and every other sentence that was worked on or has a match, best first."""
    table = await desk.lanes.long.run(exports.table, desk, transcript, wait)
    return _download(table, _CSV, f"claims-{transcript}.csv")


@router.get("/transcripts/{transcript}/report.html", responses=_gives(_HTML))
async def export_report(transcript: ScoredTranscript, desk: TheDesk, wait: Wait = True) -> Response:
    """The report of `claimsift check`, with the decisions and corrections applied."""
    page = await desk.lanes.long.run(exports.report, desk, transcript, wait)
    return _download(page, _HTML, f"report-{transcript}.html")


@router.get("/transcripts/{transcript}/claimreview.json", responses=_gives(_JSON_LD))
def export_claim_reviews(
    transcript: TranscriptId, desk: TheDesk, index: Index = None, publisher: Label | None = None
) -> Response:
    """A list of ClaimReview drafts for the claims that a person has rated, or one for `index`.

    The header `Missing-Fields` names those that Google requires and that some draft lacks.
    """
    with desk.file.reading() as db:
        drafts = claim_reviews.drafts(db, transcript, index, publisher)
        if not drafts:
            waits = any(
                each.decision and each.decision.needs_review and index in (None, each.index)
                for each in transcripts.sentences(db, transcript)
            )
            raise Conflict(Message("rating_needs_review" if waits else "no_rating"))
    markup = claim_reviews.as_markup(list(drafts.values()) if index is None else drafts[index])
    answer = _download(markup, _JSON_LD, f"claimreview-{transcript}.json")
    missing = {name for each in drafts.items() for name in claim_reviews.lacking(*each).required}
    if missing:
        answer.headers["Missing-Fields"] = ", ".join(sorted(missing))
    return answer


@router.get("/transcripts/{transcript}/claimreview/missing", response_class=JSONResponse)
def list_missing_fields(
    transcript: TranscriptId, desk: TheDesk, index: Index = None, publisher: Label | None = None
) -> Drafts:
    """For each of those drafts, what it lacks of the fields that Google requires or recommends."""
    with desk.file.reading() as db:
        drafts = claim_reviews.drafts(db, transcript, index, publisher)
    return Drafts([claim_reviews.lacking(*each) for each in drafts.items()])


@router.get("/training/{task}.jsonl", responses=_gives(_JSONL))
def export_training_data(
    task: Literal["worthiness", "stance"],
    desk: TheDesk,
    transcript: Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER)] = None,
) -> Response:
    """For `claimsift train`: from every transcript, unless one is given."""
    of_task = examples.of_worthiness if task == "worthiness" else examples.of_stance
    with desk.file.reading() as db:
        if transcript:
            transcripts.summary(db, transcript)
        return _download(as_json_lines(of_task(db, transcript)), _JSONL, f"{task}.jsonl")


@router.get("/training/reading.tsv", responses=_gives(_TSV))
def export_corrected_readings(
    desk: TheDesk, transcript: Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER)] = None
) -> Response:
    """The assertions that people corrected, for `own_labels` in the reader's recipe."""
    with desk.file.reading() as db:
        if transcript:
            transcripts.summary(db, transcript)
        return _download(examples.of_reading(db, transcript), _TSV, "reading.tsv")
