import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    source = ROOT / "src"
    files = [p for p in source.rglob("*") if p.is_file() and "__pycache__" not in p.parts]
    assert {p.relative_to(source).as_posix() for p in files} <= set(
        zipfile.ZipFile(wheel).namelist()
    )
    adapters = {p.parent.name: p.stat().st_size for p in files if p.suffix == ".safetensors"}
    assert set(adapters) == {
        "ranker",
        "ranker-english",
        "stance",
        "stance-multilingual",
        "verifier",
        "indexer",
        "reader",
        "grader",
    }
    assert max(adapters.values()) < 15_000_000
