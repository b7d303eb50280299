"""Downloads."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from claimsift.desk import exports, limits
from claimsift.desk.store import examples, transcripts
from claimsift.desk.web.parameters import (
    LARGEST_NUMBER,
    Label,
    ScoredTranscript,
    TheDesk,
    TranscriptId,
)
from claimsift.reports.data import as_json_lines

router = APIRouter(tags=["Exports"], default_response_class=Response)

_CSV, _HTML, _JSON_LD, _JSONL = "text/csv", "text/html", "application/ld+json", "application/jsonl"


def _gives(media_type: str) -> dict[int | str, dict[str, Any]]:
    return {200: {"content": {media_type: {}}}}


def _download(text: str, media_type: str, name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, headers=saved_as, media_type=media_type)


@router.get("/transcripts/{transcript}/claims.csv", responses=_gives(_CSV))
def export_table(transcript: ScoredTranscript, desk: TheDesk) -> Response:
    """Every claim, and every other sentence with a decision, best first."""
    return _download(exports.table(desk, transcript), _CSV, f"claims-{transcript}.csv")


@router.get("/transcripts/{transcript}/report.html", responses=_gives(_HTML))
async def export_report(transcript: ScoredTranscript, desk: TheDesk) -> Response:
    """The report of `claimsift check`, with the decisions and corrections applied."""
    page = await desk.lanes.long.run(exports.report, desk, transcript)
    return _download(page, _HTML, f"report-{transcript}.html")


@router.get("/transcripts/{transcript}/claimreview.json", responses=_gives(_JSON_LD))
def export_claim_reviews(
    transcript: TranscriptId,
    desk: TheDesk,
    index: Annotated[int | None, Query(ge=0, le=limits.SENTENCES)] = None,
    publisher: Label | None = None,
) -> Response:
    """A list of ClaimReview drafts for the claims that a person has rated, or one for `index`."""
    drafts = exports.claim_reviews(desk, transcript, index, publisher)
    return _download(drafts, _JSON_LD, f"claimreview-{transcript}.json")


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
