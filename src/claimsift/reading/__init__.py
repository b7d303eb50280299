"""Files to Documents."""

from collections.abc import Iterable, Iterator

from claimsift.errors import InputError, ModelError
from claimsift.reading import files, formats, kinds, limits
from claimsift.reading.assembly import assemble
from claimsift.reading.files import Source, files_in
from claimsift.reading.options import DEFAULTS, ReadOptions
from claimsift.records.documents import Document

__all__ = ["ReadOptions", "files_in", "read", "read_all", "read_bytes", "read_text"]


def read(source: Source, options: ReadOptions = DEFAULTS) -> Document:
    """Read a file of any supported kind, or standard input for "-"."""
    name = files.name_of(source)
    with files.opened(source) as file:
        head = file.read(kinds.HEAD_BYTES)
        if kinds.is_recording(head, name) and file.seekable():
            # Video runs to gigabytes, so it is never loaded whole.
            file.seek(0)
            return assemble(formats.from_recording(file, name, options), name, options.language)
        content = files.rest(file, head, name, kinds.size_limit(head, name))
    return read_bytes(content, name, options)


def read_bytes(content: bytes, name: str, options: ReadOptions = DEFAULTS) -> Document:
    """Read the content of a file. The extension in `name` helps where the content is ambiguous."""
    return assemble(formats.from_bytes(content, name, options), name, options.language)


def read_text(text: str, name: str = "text", options: ReadOptions = DEFAULTS) -> Document:
    """Read text in any of the text formats: prose, a transcript, captions, HTML or a table."""
    limits.check_size(name, len(text), kinds.size_limit(b"", name), "the text")
    draft = formats.from_text(files.with_plain_line_ends(text), name, options)
    return assemble(draft, name, options.language)


def read_all(
    paths: Iterable[Source], options: ReadOptions = DEFAULTS
) -> Iterator[Document | InputError]:
    """Read files and folders, giving the error in place of each file that cannot be read."""
    for path in files_in(paths):
        try:
            yield read(str(path), options)
        except InputError as error:
            yield error
        except ModelError as error:
            yield InputError(f"{path}: {error}")
