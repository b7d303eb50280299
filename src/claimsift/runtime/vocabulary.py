"""A lighter tokenizer for the scripts that nearly all of our text is in.

A multilingual vocabulary takes longer to load, and more memory, than its model. A text that the
lighter one reads with no unknown token has the same pieces to choose from, so it is cut the same.
"""

import hashlib
import json
import re
from pathlib import Path

import numpy as np

FULL, LIGHT, LIGHT_IDS = "tokenizer.json", "light-tokenizer.json", "light-ids.npy"

_COMMON = re.compile("[▁\x20-\x7e\xa1-\xbf\u0600-\u0670\u2010-\u2044€áçèéíñóöúü]+")


def digest_of(folder: Path) -> bytes:
    """Return what tells its tokenizer from others. Padding and truncation, which a description
    gives before its tokens, are never used."""
    names = (LIGHT, LIGHT_IDS) if (folder / LIGHT).exists() else (FULL,)
    content = b"".join((folder / name).read_bytes() for name in names)
    return hashlib.sha256(content[max(content.find(b'"added_tokens"'), 0) :]).digest()


def write_light_tokenizer(folder: Path) -> None:
    """With the full id of each of its tokens, or -1 for the unknown one."""
    description = json.loads((folder / FULL).read_bytes())
    model = description["model"]
    if model["type"] != "Unigram" or model.get("byte_fallback"):
        return
    pieces = model["vocab"]
    kept = [number for number, (piece, _) in enumerate(pieces) if _COMMON.fullmatch(piece)]
    if len(kept) > len(pieces) * 3 / 4:
        return
    # An added token that is no piece of the vocabulary is numbered after the last one.
    later = [token["id"] for token in description["added_tokens"] if token["id"] >= len(pieces)]
    places = {number: place for place, number in enumerate(kept + later)}
    model["vocab"], model["unk_id"] = [pieces[number] for number in kept], places[model["unk_id"]]
    for token in description["added_tokens"]:
        token["id"] = places[token["id"]]
    ids = np.array(kept + later, np.int32)
    ids[model["unk_id"]] = -1
    (folder / LIGHT).write_text(json.dumps(description, ensure_ascii=False), "utf-8")
    np.save(folder / LIGHT_IDS, ids)
