"""What is derived records a fingerprint of what made it, and is made again when that changes."""

import hashlib
import json
from pathlib import Path


def fingerprint(*parts: object) -> str:
    """Of anything that JSON can hold, and the same on every machine."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def of_code(*packages: str) -> str:
    """For results that are cheap to make again, so that nobody has to remember a version number."""
    paths = (path for name in packages for path in (Path(__file__).parent / name).rglob("*.py"))
    return fingerprint([path.read_text("utf-8") for path in sorted(paths)])
