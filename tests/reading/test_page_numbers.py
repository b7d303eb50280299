import random

import pytest

import claimsift

LINE = "the harbour board has paid for new cranes and for the dredging of its"


def copied(pages, rng):
    """Text copied from a PDF: each page ends inside a sentence, above its number."""
    lines = []
    for number in pages:
        for _ in range(rng.randint(11, 20)):
            lines += [f"oldest dock. In June {LINE}"[:70].rpartition(" ")[0], LINE]
        lines += ["", f" {number}", ""]
    return "\n".join(["Last year " + LINE[:60], *lines, "oldest dock."])


@pytest.mark.parametrize("seed", range(5))
def test_page_numbers_cut_no_sentence(seed):
    rng = random.Random(seed)
    first = rng.randint(1, 90)
    document = claimsift.read_text(copied(range(first, first + rng.randint(3, 8)), rng))
    assert all(each.text.endswith("oldest dock.") for each in document.sentences)
    assert not any(map(str.isdigit, document.text))


def test_figures_on_lines_of_their_own_stay():
    text = "Ships in 2023\n\n41\n\nShips in 2024\n\n42\n\nShips in 2025\n\n43\n"
    assert all(figure in claimsift.read_text(text).text for figure in ("41", "42", "43"))
