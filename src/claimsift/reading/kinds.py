"""What kind of file this is. The content decides, because names are often wrong."""

import io
import re
import zipfile
import zlib
from enum import Enum
from pathlib import PurePath

from claimsift.errors import InputError
from claimsift.messages import Message
from claimsift.reading import limits


class Kind(Enum):
    TEXT = "text"
    PDF = "a PDF"
    DOCX = "a Word document"
    SPREADSHEET = "a spreadsheet"
    RECORDING = "a recording"


HEAD_BYTES = 1024
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError)
"""What the standard library raises on a damaged archive."""
WORD_TEXT = re.compile(r"word/document\d*\.xml")
TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".jsonl", ".ndjson"}
_RECORDING_SUFFIXES = {
    *(".aac", ".aif", ".aiff", ".amr", ".avi", ".flac", ".m4a", ".m4v", ".mkv", ".mov", ".mp3"),
    *(".mp4", ".mpeg", ".mpg", ".oga", ".ogg", ".opus", ".wav", ".webm", ".wma", ".wmv", ".3gp"),
    *(".ac3", ".asf", ".caf", ".flv", ".m2ts", ".m4b", ".mka", ".mts", ".mxf", ".ogv", ".ts"),
}
_PROMISED = {".pdf": Kind.PDF, ".docx": Kind.DOCX, ".xlsx": Kind.SPREADSHEET}
_RECORDING = re.compile(
    rb"RIFF....(?:WAVE|AVI )|ID3[\x02-\x04]|OggS\0|fLaC[\0\x80]|\x1aE\xdf\xa3|FORM....AIF|#!AMR"
    rb"|\0...ftyp(?!hei|avif|mif1)|\xff[\xfb\xfa\xf3\xf2\xf1\xf9\xe3]|0&\xb2u"
    rb"|FLV\x01|caff\0\x01|\x06\x0e\x2b\x34\x02\x05|\0\0\x01\xba|RF64....WAVE"
    # MPEG-TS has no header, only a G that opens each packet. A capture may begin inside one.
    rb"|(?=.*\xff\xff\xff|.*\0\0\x01).{0,191}?(?:(?:G.{187}){4}|(?:G.{191}){4})",
    re.DOTALL,
)
_UNSUPPORTED = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp(?:hei|avif|mif1)": (
        "image_file"
    ),
    rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "compressed_archive",
    rb"SQLite format 3\0": "database_file",
    rb"\{\\rtf": "rtf_file",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*\{)')


def suffix_of(name: str) -> str:
    return PurePath(name).suffix.lower()


def is_json(text: str) -> bool:
    return _JSON.match(text) is not None


def broken_json(name: str, error: Exception) -> InputError:
    return InputError(Message("json_damaged", name=name, error=error))


def damaged(name: str, kind: Kind, cause: object) -> InputError:
    return InputError(Message("file_damaged", name=name, kind=kind.value, cause=cause))


def is_recording(head: bytes, name: str) -> bool:
    if _RECORDING.match(head):
        return True
    return suffix_of(name) in _RECORDING_SUFFIXES and b"\0" in head and head[:2] != b"PK"


def size_limit(head: bytes, name: str) -> int:
    holds_more_than_text = (
        head.startswith((b"PK", b"%PDF", _OLD_OFFICE))
        or suffix_of(name) in {*TABLE_SUFFIXES, *_PROMISED, ".json"}
        or is_recording(head, name)
    )
    return limits.FILE_BYTES if holds_more_than_text else limits.TEXT_BYTES


def of_content(content: bytes, name: str) -> Kind:
    head = content[:HEAD_BYTES]
    suffix = suffix_of(name)
    if not head.strip(b"\xef\xbb\xbf\xff\xfe \t\r\n") and len(content) <= HEAD_BYTES:
        raise InputError(Message("empty_file", name=name))
    if head.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head):
        return Kind.PDF
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _of_archive(content, name)
    if head.startswith(_OLD_OFFICE):
        return _of_old_office(content, name)
    for signature, code in _UNSUPPORTED.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(Message(code, name=name))
    if is_recording(head, name):
        return Kind.RECORDING
    if promised := Kind.RECORDING if suffix in _RECORDING_SUFFIXES else _PROMISED.get(suffix):
        code = "misnamed_page" if b"<html" in head.lower() else "misnamed_file"
        raise InputError(Message(code, name=name, kind=promised.value))
    return Kind.TEXT


def _of_archive(content: bytes, name: str) -> Kind:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
    except ZIP_ERRORS as error:
        raise InputError(Message("zip_damaged", name=name)) from error
    if any(member.flag_bits & 1 for member in members):
        raise encrypted(name)
    # Pictures and recordings inside a document are never unpacked.
    unpacked = sum(member.file_size for member in members if "/media/" not in member.filename)
    limits.check_size(name, unpacked, limits.UNPACKED_BYTES, "its unpacked content")
    paths = {member.filename for member in members}
    if any(map(WORD_TEXT.fullmatch, paths)):
        return Kind.DOCX
    if "xl/workbook.xml" in paths or b"opendocument.spreadsheet" in content[:HEAD_BYTES]:
        return Kind.SPREADSHEET
    if "mimetype" in paths or "[Content_Types].xml" in paths:
        raise InputError(Message("unsupported_document", name=name))
    raise InputError(Message("zip_archive", name=name))


def _of_old_office(content: bytes, name: str) -> Kind:
    # The container lists its streams by name in UTF-16. Protected DOCX and XLSX use it too.
    if "EncryptedPackage".encode("utf-16-le") in content:
        raise encrypted(name)
    if "Workbook".encode("utf-16-le") in content:
        return Kind.SPREADSHEET
    raise InputError(Message("old_office_file", name=name))


def encrypted(name: str) -> InputError:
    return InputError(Message("encrypted", name=name))
