import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Built models are kept beside the checkout so that a second run of the tests is quick.
os.environ.setdefault("CLAIMSIFT_CACHE", str(ROOT / ".cache"))


@pytest.fixture(scope="session")
def shared():
    """The folder with the public data, the papers and the sample files."""
    if not SHARED.is_dir():
        pytest.skip("needs the public data, papers and samples in ../shared")
    return SHARED


@pytest.fixture
def data(shared, monkeypatch):
    monkeypatch.setenv("CLAIMSIFT_DATA", str(shared / "data"))
    return shared / "data"
