"""`claimsift train TASK FILE`, on tiny bases."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file

from claimsift.errors import InputError
from claimsift.lab.training import fine_tuning, loop
from claimsift.lab.training.labels import Labelled, read_labels
from claimsift.lab.training.network import Network
from claimsift.lab.training.saving import save_adapter
from claimsift.runtime.cards import write_card

ROWS = [(f"up {n}", 1) for n in range(15)] + [(f"hi {c}", 0) for c in "abcdefghijklmno"]
TABLE = "text,label\n" + "".join(f"{text},{label}\n" for text, label in ROWS)
OUTPUTS = {"worthiness": ["worthiness"], "stance": ["supports", "neutral", "opposes"]}


@pytest.fixture
def train(cli, tiny_bases, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAIMSIFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(
        fine_tuning, "SCHEDULE", replace(fine_tuning.SCHEDULE, epochs=12, learning_rate=0.02)
    )
    for task, outputs in OUTPUTS.items():
        (tmp_path / task).mkdir()
        save_adapter(tmp_path / task, Network(tiny_bases[task], task, len(outputs), 4).learned())
        fields = {"task": task, "system": "adapter", "base": {"name": str(tiny_bases[task])}}
        more = {"adapter": True, "outputs": outputs, "window": 32, "precision": "exact"}
        write_card(tmp_path / task, fields | more | {"figures": {"MAP": 1}})

    def run(task, table, name="mine", start=None):
        options = ("-o", tmp_path / name, "--model", tmp_path / (start or task))
        return cli("train", task, "-", *options, stdin=table.encode())

    return run


def test_a_ranker_learns_the_labels_and_works_through_model(train, cli, tmp_path):
    result = train("worthiness", TABLE)
    assert "before" in result.out and "after" in result.out and "worse" not in result.err
    card = json.loads((tmp_path / "mine/card.json").read_text())
    assert card["development"]["after"] == {"average precision": 1, "F1 at 0.5": 1, "rows": 6}
    assert "figures" not in card
    options = ("--model", tmp_path / "mine", "--format", "json")
    first, second = cli("rank", "-", *options, stdin=b"text,n\nhi z,1\nup 77,2").json()
    assert first["text"] == "up 77" and first["score"] > 0.5 > second["score"]


def test_training_carries_on_from_the_given_adapter(train, tmp_path, monkeypatch):
    train("worthiness", TABLE)
    monkeypatch.setattr(
        fine_tuning, "SCHEDULE", replace(fine_tuning.SCHEDULE, epochs=1, learning_rate=0)
    )
    train("worthiness", TABLE, "again", start="mine")
    first, second = (load_file(tmp_path / n / "adapter.safetensors") for n in ("mine", "again"))
    assert all((first[name] == second[name]).all() for name in first)


@pytest.mark.parametrize(("arabic", "start"), [(2, "ranker-english"), (3, "ranker")])
def test_a_tenth_of_rows_in_arabic_make_it_start_from_the_multilingual_ranker(arabic, start):
    texts = ["ارتفعت الأسعار."] * arabic + ["Prices rose."] * (30 - arabic)
    rows = [Labelled((text,), "1") for text in texts]
    assert fine_tuning._shipped_start("worthiness", rows).name == start


def test_a_worse_result_is_warned_of(train, monkeypatch):
    train("worthiness", TABLE)
    divided = fine_tuning.divided

    def misled(rows):
        taught, held_out = divided(rows)
        return [row._replace(label=str(1 - int(row.label))) for row in taught], held_out

    monkeypatch.setattr(fine_tuning, "divided", misled)
    assert "is worse" in train("worthiness", TABLE, "misled", start="mine").err


def test_two_stances_teach_nothing_about_the_third(train, cli, tmp_path):
    rows = "".join(f"c {n},yes,Supports\nc {n},no,against\n" for n in range(12))
    assert train("stance", f"claim,perspective,stance\n{rows}").code == 0
    asked = ("stance", "c 1", "yes", "no", "--model", tmp_path / "mine", "--format", "json")
    yes, no = (each["probabilities"] for each in cli(*asked).json())
    assert yes["supports"] > yes["opposes"] and no["opposes"] > no["supports"]
    old, new = (load_file(tmp_path / n / "adapter.safetensors") for n in ("stance", "mine"))
    assert new["head.weight"][1] == pytest.approx(old["head.weight"][1], rel=0.01)


def test_an_interrupted_run_carries_on(train, tmp_path, monkeypatch):
    steps, loss = [], fine_tuning.binary_cross_entropy_with_logits

    def stopping_once(*arguments):
        steps.append(None)
        if len(steps) == 10:
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(fine_tuning, "binary_cross_entropy_with_logits", stopping_once)
    assert train("worthiness", TABLE).code != 0
    assert not (tmp_path / "mine/card.json").exists()
    assert train("worthiness", TABLE).code == 0
    assert len(steps) == 24 + 1


@pytest.mark.parametrize(
    "content",
    [
        TABLE.replace(",", ";").replace(";1", ";Yes").replace(";0", ";NO").encode("utf-16"),
        "\n".join(json.dumps({"Sentence": t, "label": bool(x)}) for t, x in ROWS).encode(),
        "".join(f"{n}\tOKONDE\t{t}\t{x}\r\n" for n, (t, x) in enumerate(ROWS)).encode(),
        (
            "text,status,promoted\nNot decided.,,False\nup 0,,True\n"
            + "".join(f"{t},{'done' if x else 'dismissed'},False\n" for t, x in ROWS[1:])
        ).encode(),
        f"{TABLE}up 3,1\nUnsure.,1\nUnsure.,0\n".encode(),
    ],
    ids=["spreadsheet", "jsonl", "clef", "the desk's table", "repeats"],
)
def test_every_form_gives_the_same_labels(tmp_path, content):
    (tmp_path / "labels").write_bytes(content)
    assert read_labels("worthiness", str(tmp_path / "labels")) == [
        Labelled((text,), str(label)) for text, label in ROWS
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("text,label\nOne.,1\nTwo.,0", "too few.*1 labelled 1, 1 labelled 0"),
        ("text,label\nOne.,", "too few"),
        (TABLE.replace(",0", ",1"), "the same label"),
        (TABLE + "Odd.,maybe", "line 32: 'maybe' is not a label. Use 1 or 0"),
        (TABLE + ",1", "line 32: a text is empty"),
        (TABLE.replace("label", "mark"), "no header with 'text' and 'label'"),
    ],
)
def test_unusable_labels_are_explained(tmp_path, table, cause):
    (tmp_path / "labels.csv").write_text(table)
    with pytest.raises(InputError, match=cause):
        read_labels("worthiness", str(tmp_path / "labels.csv"))


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 14), st.sampled_from(OUTPUTS["stance"])), min_size=10))
def test_any_rows_that_are_accepted_can_be_divided(more):
    drawn = [*[(0, "supports"), (1, "opposes")] * 5, *more]
    rows = [Labelled((f"c{claim}", str(n)), label) for n, (claim, label) in enumerate(drawn)]
    taught, held_out = fine_tuning.divided(rows)
    assert sorted(taught + held_out) == sorted(rows)
    assert min(len({row.label for row in part}) for part in (taught, held_out)) >= 2


def test_no_claim_is_both_taught_and_held_out():
    rows = [Labelled((f"c{n}", side), side) for n in range(20) for side in ("supports", "opposes")]
    taught, held_out = ({row.texts[0] for row in part} for part in fine_tuning.divided(rows))
    assert len(held_out) == 4 and not taught & held_out
