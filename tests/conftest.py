import io
import json
import os
import string
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import settings

from claimsift.cli import main

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Built models are kept beside the checkout so that a second run of the tests is quick.
os.environ.setdefault("CLAIMSIFT_CACHE", str(ROOT / ".cache"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file's tests in one process, and all browser tests too, with their tally last."""
    in_browser = [at for at, item in enumerate(items) if item.path.parent.name == "browser"]
    ordered = sorted((items[at] for at in in_browser), key=lambda i: i.path.stem == "test_controls")
    for at, item in zip(in_browser, ordered, strict=True):
        items[at] = item
    for item in items:
        group = item.path.parent if item.path.parent.name == "browser" else item.path
        item.add_marker(pytest.mark.xdist_group(group.relative_to(ROOT).as_posix()))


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


@pytest.fixture(autouse=True)
def own_library(tmp_path, monkeypatch):
    """No test sees the library of whoever runs it."""
    monkeypatch.setenv("CLAIMSIFT_LIBRARY", str(tmp_path / "user" / "library.db"))


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture
def to_format_7():
    """A script that takes a library's later tables away again."""
    triggers = "check_removed check_embedded checks_renamed evidence_added evidence_changed"
    tables = ["measures_vectors", "subjects", "fact_check_changes"]
    script = [f"DROP TRIGGER {name}" for name in (*triggers.split(), "evidence_removed")]
    for name in ("passages", "fact_checks"):
        tables += [f"{name}_postings", f"{name}_sizes"]
        script += [f"CREATE TABLE {name}_counts (term)"]
    script += ["DROP TRIGGER check_indexed", "DROP INDEX fact_checks_by_origin"]
    script += [f"DROP TABLE {name}" for name in tables]
    script += [f"ALTER TABLE revision DROP COLUMN {name}" for name in ("fact_checks", "evidence")]
    return "; ".join([*script, "DELETE FROM derived WHERE name = 'measures_vectors'", ""])


@pytest.fixture
def change_embedder(monkeypatch):
    """From then on, the shared embedder gives vectors that are useless beside its earlier ones."""
    from claimsift.runtime.embedder import indexer, shared_embedder
    from claimsift.runtime.recent import Recent

    def change():
        embedder, embed = shared_embedder(), shared_embedder().embed
        monkeypatch.setattr(embedder, "fingerprint", "another")
        monkeypatch.setattr(embedder, "_recent", Recent(100))
        monkeypatch.setattr(embedder, "embed", lambda texts: -embed(texts))
        imitate, signs = indexer().embed, np.repeat(np.float32([-1, 1]), 384)
        monkeypatch.setattr(indexer(), "embed", lambda texts: imitate(texts) * signs)

    return change


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs a command in this process, so that the models load once."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["claimsift", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main()
        return Result(stopped.value.code, *capsys.readouterr())

    return run


class Result(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(scope="session")
def tiny_bases(tmp_path_factory):
    """A two-layer BERT, DeBERTa and XLM-R with random weights, by the task that each serves."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    symbols = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", *string.ascii_letters, *string.digits]
    pieces = symbols + [f"##{symbol}" for symbol in symbols[4:]]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    size = {
        "vocab_size": len(pieces),
        "hidden_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "intermediate_size": 64,
        "initializer_range": 0.2,
    }
    deberta = transformers.DebertaV2Config(
        **size,
        relative_attention=True,
        position_buckets=16,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
        position_biased_input=False,
        pooler_hidden_size=32,
        id2label={0: "entailment", 1: "neutral", 2: "contradiction"},
    )
    torch.manual_seed(0)
    networks = {
        "worthiness": transformers.BertModel(transformers.BertConfig(**size)),
        "stance": transformers.DebertaV2ForSequenceClassification(deberta),
        "verification": transformers.XLMRobertaForSequenceClassification(
            transformers.XLMRobertaConfig(**size, num_labels=1, type_vocab_size=1, pad_token_id=0)
        ),
    }
    folders = {task: tmp_path_factory.mktemp(task) for task in networks}
    for task, network in networks.items():
        network.save_pretrained(folders[task])
        tokenizer.save(str(folders[task] / "tokenizer.json"))
    return folders
