"""What is derived records a fingerprint of what made it, and is made again when that changes."""

import hashlib
import json
from pathlib import Path


def fingerprint(*parts: object) -> str:
    """Of anything that JSON can hold, and the same on every machine."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def of_code(*packages: str) -> str:
    """Of their code and vocabulary files, so that nobody has to remember a version number."""
    paths = (path for name in packages for path in (Path(__file__).parent / name).rglob("*"))
    deciding = sorted(path for path in paths if path.suffix in (".py", ".toml"))
    return fingerprint([path.read_text("utf-8") for path in deciding])
