"""The folder where built models and downloaded data are kept."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("CLAIMSIFT_CACHE") or platformdirs.user_cache_path("claimsift"))
