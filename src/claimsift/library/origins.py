"""Where a source came from, which is what the library knows it by."""

from pathlib import Path
from typing import NamedTuple, Self

from claimsift.fetching import without_secrets


class Origin(NamedTuple):
    address: str
    name: str
    url: str | None = None
    fetched: str | None = None

    @classmethod
    def of_file(cls, path: Path) -> Self:
        return cls(address_of(path), str(path).encode(errors="replace").decode())

    @classmethod
    def of_copy(cls, address: str, name: str, url: str, fetched: str) -> Self:
        """Its name and link are shown in reports, so they hold no key."""
        return cls(address, without_secrets(name), without_secrets(url), fetched)

    @classmethod
    def of_upload(cls, name: str) -> Self:
        """Its address is relative, so that it is never that of a file on the disk."""
        return cls(f"uploaded/{name}", name)


def address_of(path: str | Path) -> str:
    """A file is the same source by whatever path it is reached."""
    return str(Path(path).resolve()).encode(errors="backslashreplace").decode()
