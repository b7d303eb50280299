"""The public models that the papers' systems start from."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoTokenizer
from transformers.utils import logging

from claimsift import progress
from claimsift.errors import ModelError
from claimsift.lab.devices import device

BERT = "google-bert/bert-base-uncased"
ENGLISH_RECOGNISER = "dslim/bert-base-NER"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISIONS = {
    BERT: "86b5e0934494bd15c9632b12f734a8a67f723594",
    ENGLISH_RECOGNISER: "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    MULTILINGUAL_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}

# Otherwise each load prints a bar, and a list of the pretraining heads that are rightly unused.
logging.set_verbosity_error()
logging.disable_progress_bar()


def pretrained(kind: Any, name: str, **config: Any) -> tuple[Any, Tokenizer]:
    """A model of transformers' class `kind` and its tokenizer, from the hub or from a folder."""
    revision = REVISIONS.get(name)
    try:
        with progress.task(f"Loading {name}"):
            model = kind.from_pretrained(
                name, revision=revision, dtype=torch.float32, use_safetensors=True, **config
            )
            tokenizer = AutoTokenizer.from_pretrained(name, revision=revision).backend_tokenizer
    except (OSError, ValueError) as error:
        raise ModelError(
            f"Could not load {name} ({str(error).splitlines()[0]}). Give a Hugging Face model with "
            "safetensors weights, or its folder. The first run needs a network connection."
        ) from error
    tokenizer.no_padding()
    return model.to(device()), tokenizer


def save_transformer(folder: Path, model: Any, tokenizer: Tokenizer) -> None:
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))


def saved_transformer(kind: Any, folder: Path) -> tuple[Any, Tokenizer]:
    model = kind.from_pretrained(folder, use_safetensors=True, local_files_only=True)
    return model.to(device()), Tokenizer.from_file(str(folder / "tokenizer.json"))
