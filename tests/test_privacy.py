import os
import subprocess
import sys


def test_onnx_runtime_starts_no_telemetry(tmp_path):
    """With telemetry on, it leaves a device identifier and a queue of events in the cache."""
    program = "import claimsift; claimsift.rank(['Crime fell by 8 percent.'])"
    # Only these, since it also keeps quiet when it sees the variables of a CI service.
    kept = {name: os.environ[name] for name in ("PATH", "CLAIMSIFT_CACHE")}
    subprocess.run([sys.executable, "-c", program], check=True)  # Builds the model if need be.
    subprocess.run([sys.executable, "-c", program], env=kept | {"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.rglob("Microsoft")) == []
