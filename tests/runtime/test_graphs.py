import random
from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from claimsift.lab.training.network import padded
from claimsift.runtime import build, engine, probes
from claimsift.runtime.cards import SHIPPED, read_card
from claimsift.runtime.download import base_folder
from claimsift.runtime.graph import LARGEST_WEIGHT
from claimsift.runtime.model import Model
from claimsift.runtime.tokens import windows

RANDOM = random.Random(0)
INPUTS = [[1, *RANDOM.choices(range(4, 100), k=n), 2] for n in (0, 1, 5, 6, 7, 20, 22, 70, 94)]


def outputs(model, inputs):
    return np.concatenate(model.run([[ids] for ids in inputs], ""))


@pytest.mark.parametrize("task", ["worthiness", "stance", "verification"])
def test_the_graph_computes_what_was_trained(adapted, task):
    card, network = adapted(task)
    expected = network(INPUTS).detach().numpy()
    assert expected.std(0).min() > 0.05
    np.testing.assert_allclose(outputs(Model(card), INPUTS), expected, atol=5e-3)


def test_the_windowed_graph_equals_stock_deberta_beyond_the_exact_buckets(adapted, tiny_bases):
    card, _ = adapted("stance", adapter=False)
    stock = transformers.AutoModelForSequenceClassification.from_pretrained(tiny_bases["stance"])
    expected = stock(*padded(INPUTS)).logits.detach().numpy()
    np.testing.assert_allclose(outputs(Model(card), INPUTS), expected, atol=5e-3)


def test_the_real_deberta_equals_transformers_from_text_to_logits():
    card = replace(read_card(SHIPPED / "stance"), adapter=None, precision="exact")
    pairs = [*probes.PAIRS[:6], (probes.TEXTS[1], " ".join(probes.TEXTS[6:16]))]
    model, base = Model(card), base_folder(card.base)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(base / "tokenizer.json"), pad_token="[PAD]"
    )
    batch = tokenizer(
        [p for _, p in pairs], [c for c, _ in pairs], padding=True, return_tensors="pt"
    )
    stock = transformers.AutoModelForSequenceClassification.from_pretrained(base, dtype="float32")
    with torch.no_grad():
        expected = stock(batch["input_ids"], batch["attention_mask"]).logits.numpy()
    assert batch["input_ids"].shape[1] > 128
    ours = np.concatenate(model.run(model.tokens.paired(pairs, card.window), ""))
    np.testing.assert_allclose(ours, expected, atol=2e-3)


@pytest.mark.parametrize("task", ["worthiness", "stance"])
def test_eight_bits_stay_close_and_do_not_depend_on_the_batch(adapted, task, monkeypatch):
    monkeypatch.setattr(build, "LARGEST_ERROR", 1)
    card, network = adapted(task, precision="int8")
    model = Model(card)
    together = outputs(model, INPUTS)
    assert model.precision == "int8"
    assert np.corrcoef(together.ravel(), network(INPUTS).detach().ravel())[0, 1] > 0.98
    alone = np.concatenate([outputs(model, [ids]) for ids in INPUTS])
    np.testing.assert_allclose(together, alone, atol=0.02)


def test_eight_bit_products_cannot_saturate():
    assert np.iinfo(np.int16).max >= 2 * 255 * LARGEST_WEIGHT


def test_the_exact_graph_is_kept_when_eight_bits_disagree(adapted, monkeypatch, caplog):
    monkeypatch.setattr(build, "LARGEST_ERROR", 0)
    assert Model(adapted("stance", precision="int8")[0]).precision == "exact"
    assert "exact arithmetic" in caplog.text


def test_exact_arithmetic_can_be_asked_for(adapted, monkeypatch):
    monkeypatch.setattr(build, "LARGEST_ERROR", 1)
    monkeypatch.setenv("CLAIMSIFT_EXACT", "1")
    assert Model(adapted("stance", precision="int8")[0]).precision == "exact"


@given(st.integers(0, 400), st.integers(4, 60))
def test_windows_cover_every_token_and_every_short_phrase(length, size):
    parts = windows(list(range(length)), size)
    assert {len(part) for part in parts} == {min(size, length)}
    for start in range(length):
        end = min(start + size // 4, length - 1)
        assert any(part[0] <= start and end <= part[-1] for part in parts)


@given(st.lists(st.integers(1, 500), max_size=60))
def test_batches_hold_each_input_once_with_little_padding(lengths):
    batches = list(engine.by_length([[0] * length for length in lengths]))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        sizes = [lengths[index] for index in batch]
        assert min(sizes) >= 0.75 * max(sizes)
        assert len(batch) == 1 or len(batch) * max(sizes) <= engine.TOKENS_IN_A_BATCH
