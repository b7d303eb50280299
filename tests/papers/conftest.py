"""A made-up data folder and tiny networks, so that every system runs in a moment."""

import string
from itertools import cycle, islice, product

import pytest
import torch
from transformers import BertConfig, BertForTokenClassification, BertModel, BertTokenizer
from typer.testing import CliRunner

from claimsift.cli.reproduce import app
from claimsift.lab.datasets.files import names

TOPICS = ("trams", "ferries", "kites", "lighthouses", "orchards", "windmills", "canals")
SIDES = (
    ("The town gains from good {}", "supports"),
    ("Sadly, {} do not repay their cost", "refutes"),
    ("{} bring visitors.", "supports"),
)
LINES = {
    "en": (
        ("Norland doubled its tax on {} in 2014.", 1),
        ("Thank you all for coming.", 0),
        ("I suppose that we like {}.", 0),
        ("Let me finish, please.", 0),
    ),
    "ar": (
        ("ضاعفت نورلاند الضرائب على {} عام ٢٠١٤.", 1),
        ("شكراً لكم على الحضور.", 0),
        ("أعتقد أننا نحب {}.", 0),
        ("دعني أكمل من فضلك.", 0),
    ),
}
WORDS = (*TOPICS, "the", "town", "gains", "from", "good", "do", "not", "build", "more")


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Networks this small only lose time to threads."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def made_up_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")

    def write(name, lines):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")

    for name in names("stance/stancy/*.tsv"):
        rows = enumerate(islice(cycle(product(TOPICS, SIDES)), 1000))
        write(name, (f"{n}\tBuild more {t}\t{text.format(t)}\t{y}" for n, (t, (text, y)) in rows))
    for name in names("worthiness/clef2018/*"):
        rows = enumerate(product(TOPICS, LINES["ar" if "-ar/" in name else "en"]), start=1)
        write(name, (f"{n}\tHOST\t{text.format(t)}\t{y}" for n, (t, (text, y)) in rows))
    for name in names("lexicons/*.txt"):
        write(name, ["sadly"] if "negative" in name else ["suppose", "good", "in general"])
    (clues,) = names("lexicons/*.tff")
    write(clues, ["type=weaksubj len=1 word1=Gains priorpolarity=positive"])
    return folder


@pytest.fixture
def made_up(made_up_data, monkeypatch):
    monkeypatch.setenv("CLAIMSIFT_DATA", str(made_up_data))


def tiny(folder, kind, **more):
    letters = [*string.ascii_lowercase, *string.digits]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *letters]
    pieces += [f"##{letter}" for letter in letters]
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.2,
        **more,
    )
    torch.manual_seed(0)
    kind(config).save_pretrained(folder)
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return tiny(tmp_path_factory.mktemp("bert"), BertModel)


@pytest.fixture(scope="session")
def tiny_recogniser(tmp_path_factory):
    labels = {"id2label": {0: "O", 1: "B-LOC"}, "label2id": {"O": 0, "B-LOC": 1}}
    return tiny(tmp_path_factory.mktemp("recogniser"), BertForTokenClassification, **labels)


@pytest.fixture(scope="session")
def reproduce(made_up_data):
    def invoke(*arguments):
        env = {"CLAIMSIFT_DATA": str(made_up_data)}
        result = CliRunner().invoke(app, list(map(str, arguments)), env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


@pytest.fixture(scope="session")
def stancy_run(reproduce, tiny_bert, tmp_path_factory):
    """The folder and the output of a quick run, with the forest standing in as default model."""
    from claimsift.lab.papers import load

    folder = tmp_path_factory.mktemp("stancy")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "claimsift.cli.reproduce._default_classifier", lambda: load(folder / "models/langfeat")
        )
        return folder, reproduce("stancy", "--quick", "--bert", tiny_bert, "-o", folder)


@pytest.fixture(scope="session")
def distortion_run(reproduce, tiny_recogniser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("distortion")
    recognisers = ("--recogniser", tiny_recogniser, "--arabic-recogniser", tiny_recogniser)
    return folder, reproduce("distortion", "--quick", *recognisers, "-o", folder)
