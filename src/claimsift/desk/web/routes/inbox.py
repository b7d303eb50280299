"""The best claims across transcripts, and a claim's history."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response

from claimsift.checking.selection import USUAL_TOP
from claimsift.desk.web.parameters import (
    Claim,
    Label,
    SentenceId,
    SentenceIndex,
    TheDesk,
    TranscriptId,
)
from claimsift.monitoring.scope import Scope
from claimsift.newsroom import limits
from claimsift.records.digests import Digest, History
from claimsift.reports.digests import digest_as

router = APIRouter(tags=["Inbox"])

_DAYS = "YYYY-MM-DD, today, yesterday, 7d, 2w or all."


async def _digest(
    desk: TheDesk,
    since: Annotated[Label | None, Query(description=f"The first day: {_DAYS}")] = None,
    until: Annotated[Label | None, Query(description="The last day.")] = None,
    speaker: Label | None = None,
    source: Annotated[Label | None, Query(description="Part of a feed's name or a title.")] = None,
    words: Label | None = None,
    subject: Label | None = None,
    top: Annotated[int, Query(ge=1, le=limits.TOP)] = USUAL_TOP,
) -> Digest:
    scope = Scope.asked(since, until, speaker, source, words, subject)
    desk.backlog.want(scope)
    return await desk.lanes.long.run(desk.inbox.digest, scope, top)


TheDigest = Annotated[Digest, Depends(_digest)]


@router.get("/inbox")
async def get_inbox(digest: TheDigest) -> Digest:
    """With no `since` or `until`, what came in the last 24 hours.

    It answers with what has been found, and has what is `unsearched` searched meanwhile.
    """
    return digest


@router.get(
    "/inbox/digest.{extension}",
    response_class=Response,
    responses={200: {"content": {"text/html": {}, "text/markdown": {}}}},
)
def export_digest(
    extension: Literal["html", "md"], digest: TheDigest, language: Literal["en", "ar"] = "en"
) -> Response:
    """The same as a file to pass round."""
    form = "html" if extension == "html" else "markdown"
    saved_as = {"Content-Disposition": f'attachment; filename="digest.{extension}"'}
    return Response(digest_as(form, digest, language), headers=saved_as, media_type=f"text/{form}")


@router.get("/transcripts/{transcript}/sentences/{index}/history")
async def get_history(
    transcript: TranscriptId, index: SentenceIndex, desk: TheDesk, sentence: SentenceId = None
) -> History:
    """Who said this sentence's claim, and when."""
    return await desk.lanes.quick.run(desk.inbox.history_of_sentence, transcript, index, sentence)


@router.get("/history")
async def get_history_of_text(text: Annotated[Claim, Query()], desk: TheDesk) -> History:
    """Who said this, and when."""
    return await desk.lanes.quick.run(desk.inbox.history_of_text, text)
