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
    UNRECORDED = auto()
    """Built by a release that kept no checksums."""


def record(folder: Path) -> None:
    files = [path for path in sorted(folder.iterdir()) if not path.name.startswith(RECORD)]
    partial = folder / f"{RECORD}.partial"
    partial.write_text(json.dumps({"format": FORMAT, "crc32": {f.name: _crc(f) for f in files}}))
    disk.publish(partial, folder / RECORD)


def condition(folder: Path) -> Condition:
    """Raises OSError where the files cannot be read, which says nothing about their content."""
    if not folder.exists():
        return Condition.MISSING
    if not (folder / RECORD).exists():
        for path in folder.iterdir():
            path.open("rb").close()
        return Condition.UNRECORDED
    try:
        recorded = dict(json.loads((folder / RECORD).read_bytes())["crc32"])
        whole = all(_crc(folder / name) == crc for name, crc in recorded.items())
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        whole = False
    return Condition.WHOLE if whole else Condition.DAMAGED


def _crc(path: Path) -> int:
    """Every load pays for this, and it guards against accidents only, so it is no slow hash."""
    crc = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(1 << 18):
            crc = zlib.crc32(block, crc)
    return crc
