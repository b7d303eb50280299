"""Taking a file from the body of a request, a block at a time."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from claimsift import disk
from claimsift.desk.desk import Desk
from claimsift.desk.jobs import Job, Kind
from claimsift.desk.web.admission import BODY_LIMIT
from claimsift.desk.web.parameters import Label, LanguageCode, TheDesk
from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.newsroom import limits
from claimsift.newsroom.uploads import Upload, label
from claimsift.reading import ReadOptions
from claimsift.records.evidence import Addition

FILE_AS_BODY = {
    "requestBody": {
        "required": True,
        "description": "The file's content as it is, not a form.",
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
ACCEPTED: dict[int | str, dict[str, object]] = {
    202: {"model": Job, "description": "With `wait=false` or `hold`: the job, not yet done."}
}
FileName = Annotated[
    str, Query(min_length=1, max_length=255, description="What to call it, with its extension.")
]


async def received(request: Request, desk: Desk, name: str) -> Upload:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError(Message("multipart_upload"))
    request.scope[BODY_LIMIT] = limits.upload_bytes(name := label(name))
    upload = Upload(name, desk.folder)
    try:
        with upload.path.open("wb") as file:
            async for block in request.stream():
                await run_in_threadpool(file.write, block)
        # Now, so that a long recording is not flushed while the library is locked for its sake.
        if await run_in_threadpool(upload.recording_type):
            await run_in_threadpool(disk.flush, upload.path)
    except BaseException:
        upload.discard()
        raise
    return upload


@dataclass
class _FileToRead:
    request: Request
    response: Response
    desk: TheDesk
    name: FileName
    wait: Annotated[bool, Query(description="False answers at once, with a job to poll.")] = True
    hold: Annotated[
        bool, Query(description="Answers at once, and reads nothing until the job is released.")
    ] = False
    language: LanguageCode | None = None
    text_column: Label | None = None
    speaker_column: Label | None = None
    encoding: Label | None = None
    claim_column: Label | None = None
    rating_column: Label | None = None

    async def job(
        self, kind: Kind, work: Callable[[Upload, ReadOptions], int | Addition], alone: bool = False
    ) -> Job:
        options = ReadOptions(
            language=self.language,
            text_column=self.text_column,
            speaker_column=self.speaker_column,
            encoding=self.encoding,
            claim_column=self.claim_column,
            rating_column=self.rating_column,
            # It can be a folder, so only whoever starts the desk may name it.
            speech_model=self.desk.speech_model,
        )
        self.desk.jobs.refuse_if_full()
        upload = await received(self.request, self.desk, self.name)
        reading = partial(work, upload, options)
        if self.hold:
            job = self.desk.jobs.hold(kind, upload, reading, alone)
        else:
            job, finished = self.desk.jobs.start(kind, upload, reading, alone)
            if self.wait:
                return await asyncio.shield(asyncio.wrap_future(finished))
        self.response.status_code = 202
        return job


FileToRead = Annotated[_FileToRead, Depends()]
