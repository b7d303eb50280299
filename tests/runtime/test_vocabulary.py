import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimsift.runtime.cards import SHIPPED, read_card
from claimsift.runtime.download import base_folder
from claimsift.runtime.tokens import Tokens
from claimsift.runtime.vocabulary import FULL, write_light_tokenizer

WORDS = ["Crime", "fell", "8.5%", "“naïve”", "café", "£4bn", "<mask>", "ارتفعت", "البطالة", "٣٠٪؟"]


@pytest.fixture(scope="module")
def light_and_full(tmp_path_factory):
    folder, base = tmp_path_factory.mktemp("light"), base_folder(read_card(SHIPPED / "ranker").base)
    shutil.copy(base / FULL, folder)
    write_light_tokenizer(folder)
    return folder, Tokens(base)


def test_common_text_gets_the_same_tokens_without_the_whole_vocabulary(light_and_full, tmp_path):
    folder, full = light_and_full
    shutil.copytree(folder, tmp_path / "alone", ignore=shutil.ignore_patterns(FULL))
    light = Tokens(tmp_path / "alone")

    @given(st.lists(st.sampled_from([*WORDS[:3], *WORDS[4:], " ", "-", "’s"])).map("".join))
    def same(text):
        assert light.single([text], 128) == full.single([text], 128)

    same()


def test_other_scripts_get_the_same_tokens_too(light_and_full):
    folder, full = light_and_full
    texts = [" ".join(WORDS), "Цены выросли на 8%", "北京 🙂"]
    assert Tokens(folder).single(texts, 128) == full.single(texts, 128)
