"""A record of a built folder's content. Damaged weights load without complaint, and score wrong."""

import json
import zlib
from enum import Enum, auto
from pathlib import Path

from claimsift import disk

FORMAT = 1
RECORD = "checksums.json"


class Condition(Enum):
    MISSING = auto()
    WHOLE = auto()
    DAMAGED = auto()


def record(folder: Path) -> None:
    crcs = {path.name: _crc(path) for path in _files(folder)}
    partial = folder / f".{RECORD}"
    partial.write_text(json.dumps({"format": FORMAT, "crc32": crcs}))
    disk.publish(partial, folder / RECORD)


def condition(folder: Path) -> Condition:
    """Raises OSError where the files cannot be read, which says nothing about their content."""
    if not folder.exists():
        return Condition.MISSING
    try:
        recorded = dict(json.loads((folder / RECORD).read_bytes())["crc32"])
        whole = all(_crc(folder / name) == crc for name, crc in recorded.items())
    except FileNotFoundError, ValueError, KeyError, TypeError:
        whole = False
    return Condition.WHOLE if whole else Condition.DAMAGED


def _files(folder: Path) -> list[Path]:
    """Without the hidden ones that file managers leave and rewrite."""
    return sorted(p for p in folder.iterdir() if p.is_file() and not p.name.startswith("."))


def _crc(path: Path) -> int:
    """Every load pays for this, and it guards against accidents only, so it is no slow hash."""
    crc = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(1 << 18):
            crc = zlib.crc32(block, crc)
    return crc
