import io
import json
import zipfile

import pytest

from claimsift.lab.datasets import assignments, model_labelled, repeats
from claimsift.lab.datasets.parts import part_of

HANSARD = b"""<publicwhip><major-heading> Ports </major-heading>
<speech speakername="Ana Ruiz"><p>Freight <i>fell</i>.</p><p>Why?</p></speech>
<major-heading>Rail</major-heading><speech speakername="Li Wen"><p>No.</p></speech></publicwhip>"""


def test_one_part_is_taken_out_of_a_published_file():
    assert part_of(HANSARD, "debate Ports") == b"Ports\n\nAna Ruiz: Freight fell.\n\nWhy?"
    speech = b"<t><title>Ports</title><content><![CDATA[<p>A &amp; B.</p><p>C.</p>]]></content></t>"
    assert part_of(speech, "content") == b"Ports\n\nA & B.\n\nC."
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("day.json", json.dumps([{}, {"title": "Ports", "content": "Up."}]))
    assert part_of(packed.getvalue(), "article 1") == b"Ports\n\nUp."


def test_nothing_of_a_held_out_speech_is_trained_or_fitted_on():
    held_out = {*map(assignments.speech_of, assignments.HELD_OUT), *repeats.speeches("test")}
    files = ["repeats", *(f"passages/{name}" for name in assignments.PLACES)]
    for split, speech, *_ in (row for file in files for row in model_labelled.rows(file)):
        assert (speech in held_out) == (split == "test"), speech


@pytest.mark.parametrize("name", assignments.PLACES)
def test_the_labels_still_find_their_texts(data, name):
    """A change to the readers that cuts sentences elsewhere would shrink the benchmark unseen."""
    split = "test" if name in assignments.HELD_OUT else "dev"
    rows = [row for row in model_labelled.rows(f"passages/{name}") if row[0] == split]
    found = assignments.labelled(f"passages/{name}", split)
    assert len(found) == len(rows) > 0
    assert {key for each in found for key in each.labels} <= assignments.passages(name).keys()


@pytest.mark.parametrize("split", ["dev", "test"])
def test_so_do_those_of_repeats(data, split):
    rows = [row for row in model_labelled.rows("repeats") if row[0] == split]
    assert len(repeats.sentences(split)) == len(rows) > 0
