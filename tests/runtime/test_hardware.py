import onnxruntime
import pytest

from claimsift.errors import InputError
from claimsift.runtime import hardware
from claimsift.runtime.cards import SHIPPED, read_card
from claimsift.runtime.model import built_folder


@pytest.fixture(autouse=True)
def nothing_chosen(monkeypatch):
    monkeypatch.setattr(hardware, "chosen", {})
    for name in (hardware.THREADS, hardware.DEVICE, "RAYON_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setenv(name, "")


def offering(monkeypatch, *providers):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [*providers, hardware.CPU])


def test_the_option_goes_before_the_variable_and_changes_no_score(cli, examples, monkeypatch):
    monkeypatch.setenv(hardware.THREADS, "3")
    command = ("rank", examples / "en" / "debate.txt", "--format", "json")
    usual = cli(*command).json()
    assert hardware.threads() == 3
    assert cli(*command, "--threads", 1, "--device", "cpu").json() == usual
    assert hardware.threads() == 1


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv(hardware.THREADS, "many")
    with pytest.raises(InputError, match="CLAIMSIFT_THREADS is 'many'"):
        hardware.threads()


def test_asking_for_a_gpu_that_is_not_there_is_refused(cli, monkeypatch):
    offering(monkeypatch)
    result = cli("stance", "a", "b", "--device", "gpu")
    assert (result.code, "onnxruntime-gpu" in result.err) == (2, True)


def test_a_gpu_is_preferred_and_gets_the_exact_graph(monkeypatch):
    offering(monkeypatch, "CUDAExecutionProvider")
    card = read_card(SHIPPED / "ranker")
    assert hardware.provider() == "CUDAExecutionProvider"
    for_gpu = built_folder(card)
    monkeypatch.setenv(hardware.DEVICE, "cpu")
    assert hardware.provider() == hardware.CPU
    assert built_folder(card) != for_gpu
    monkeypatch.setenv("CLAIMSIFT_EXACT", "1")
    assert built_folder(card) == for_gpu
