"""Writing an answer to a file, within the limits on its size as sent and as unpacked."""

import email.message
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx

from claimsift import progress
from claimsift.errors import InputError
from claimsift.fetching import copies, limits
from claimsift.fetching.copies import Copy, Validators
from claimsift.fetching.deadline import Deadline
from claimsift.fetching.failures import TooLarge, Unavailable
from claimsift.messages import Message

_GZIP = b"\x1f\x8b\x08"


def saved(
    response: httpx.Response, address: str, folder: Path, deadline: Deadline, limit: int | None
) -> Copy:
    headers, url = response.headers, str(response.url)
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    offered = _offered_name(response)
    limit = limit or _limit_for(media_type, offered)
    size = int(headers["content-length"]) if "content-length" in headers else None
    _check_size(address, size or 0, limit, "it")
    if (packing := headers.get("content-encoding", "").lower()) in ("br", "zstd", "deflate"):
        raise InputError(Message("unknown_packing", address=address, packing=packing))
    path = folder / ".sent"
    _write(_arriving(response, address, size, deadline), path, address, limit, "it")
    # A .gz file may be packed once more for the journey.
    for unpacked in (folder / ".unpacked", folder / ".unpacked-again"):
        if _head(path).startswith(_GZIP):
            _write(_unpacking(path, address), unpacked, address, limit, "its unpacked content")
            path.unlink()
            path = unpacked
    path = path.rename(folder / copies.file_name(offered, media_type, _head(path)))
    return Copy(
        path=path,
        name=address,
        url=url,
        fetched=datetime.now(UTC).isoformat(timespec="seconds"),
        encoding=copies.encoding_of(path, response.charset_encoding),
        validators=Validators(headers.get("etag"), headers.get("last-modified")),
    )


def _offered_name(response: httpx.Response) -> str:
    message = email.message.Message()
    message["content-disposition"] = response.headers.get("content-disposition", "")
    last = urlsplit(str(response.url)).path.rstrip("/").rpartition("/")[2]
    return message.get_filename() or unquote(last)


def _limit_for(media_type: str, name: str) -> int:
    if copies.is_recording(media_type, name):
        return limits.RECORDING_BYTES
    return limits.PAGE_BYTES if "html" in media_type else limits.FILE_BYTES


def _arriving(
    response: httpx.Response, address: str, size: int | None, deadline: Deadline
) -> Iterator[bytes]:
    """Still packed: httpx would unpack each block whole, however large it turned out."""
    with progress.task(f"Fetching {address}", size or 0) as advance:
        for block in response.iter_raw():
            deadline.received += len(block)
            advance(len(block))
            yield block


def _unpacking(path: Path, address: str) -> Iterator[bytes]:
    """What follows the last member, such as a cache's comment, is passed over, as gzip does."""
    damaged = Unavailable(Message("download_damaged", address=address))
    with path.open("rb") as file:
        packed = file.read(limits.MB)
        while packed.startswith(_GZIP):
            member = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
            while not member.eof:
                packed = packed or file.read(limits.MB)
                try:
                    block = member.decompress(packed, limits.MB)
                except zlib.error as error:
                    raise damaged from error
                if not (block or packed or member.eof):
                    raise damaged
                packed = member.unconsumed_tail
                yield block
            packed = member.unused_data + file.read(len(_GZIP))


def _write(blocks: Iterable[bytes], path: Path, address: str, limit: int, what: str) -> None:
    with path.open("wb") as file:
        for block in blocks:
            _check_size(address, file.tell() + len(block), limit, what)
            file.write(block)


def _check_size(address: str, size: int, limit: int, what: str) -> None:
    if size > limit:
        raise TooLarge(
            Message("download_too_large", address=address, what=what, size=limit / limits.MB)
        )


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)
