"""One labelled set of pairs, through every way in that compares claims."""

import json
import shutil
from pathlib import Path

import pytest

import claimsift
from claimsift.batch.output import Folder
from claimsift.batch.parts import parts_of
from claimsift.batch.settings import Settings
from claimsift.batch.worker import Worker
from claimsift.claims.policies import not_folded
from claimsift.claims.reader import statements
from claimsift.claims.statements import Utterance
from claimsift.reading import ReadOptions
from claimsift.runtime import hardware

LINES = (Path(__file__).parent / "pairs.tsv").read_text("utf-8").splitlines()
PAIRS = [line.split("\t") for line in LINES if not line.startswith("#")]
DAY = "2024-06-03"


def table_of(texts):
    return "text\tspeaker\tdate\n" + "".join(f"{text}\tInes Halloran\t{DAY}\n" for text in texts)


SAID = table_of(second for _, _, second in PAIRS)


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """A library in which the first of each pair has been rated."""
    folder = tmp_path_factory.mktemp("pairs")
    checks = (
        {"claim": first, "speaker": "Ines Halloran", "date": "2024-05-02", "rating": "False"}
        for _, first, _ in PAIRS
    )
    (folder / "checks.jsonl").write_text("\n".join(map(json.dumps, checks)))
    with claimsift.Library(folder / "library.db") as library:
        library.add(folder / "checks.jsonl")
    return folder / "library.db"


@pytest.fixture
def library(checked, tmp_path):
    return Path(shutil.copy(checked, tmp_path / "library.db"))


def assert_as_labelled(matches):
    """`matches` has each sentence's fact-checks. Only the same claim has one without a flag."""
    for difference, first, second in PAIRS:
        flags = [
            list(each["differences"]) for each in matches.get(second, ()) if each["claim"] == first
        ]
        assert flags == [[]] if difference == "-" else all(difference in its for its in flags), (
            second
        )


def test_check(library, tmp_path, cli):
    (said := tmp_path / "said.tsv").write_text(SAID, "utf-8")
    report = cli("check", said, "--library", library, "--top", 99, "--format", "json").json()
    assert_as_labelled({each["text"]: each["fact_checks"] for each in report["claims"]})


def test_batch(library, tmp_path, monkeypatch):
    import pyarrow.parquet

    monkeypatch.setattr(hardware, "chosen", {})
    (said := tmp_path / "said.tsv").write_text(SAID, "utf-8")
    settings = Settings(input=tmp_path, reading=ReadOptions(), library=library, top=99)
    with (folder := Folder(tmp_path / "out")).claimed(settings):
        Worker(settings, folder).work_on(parts_of(said, settings))
    rows = pyarrow.parquet.read_table(tmp_path / "out").to_pylist()
    assert_as_labelled({each["text"]: each["fact_checks"] for each in rows})


def test_live(library, cli):
    lines = "".join(f"{second}\n\n" for _, _, second in PAIRS).encode()
    asked = ("--library", library, "--speaker", "Ines Halloran", "--date", DAY, "--format", "jsonl")
    printed = list(map(json.loads, cli("live", *asked, stdin=lines).out.splitlines()))
    assert {each["speaker"] for each in printed} == {"Ines Halloran"}
    assert_as_labelled(
        {each["text"]: each["fact_checks"] for each in printed if each.get("fact_checks")}
    )


def test_the_desk_the_digest_and_history(serving, library):
    with serving(library) as desk:
        path = desk.transcript(SAID.encode(), "said.tsv")
        evidence = (desk.get(f"{path}/sentences/{at}/evidence").json() for at in range(len(PAIRS)))
        assert_as_labelled(
            {pair[2]: its["fact_checks"] for pair, its in zip(PAIRS, evidence, strict=True)}
        )
    rated = claimsift.digest(library=library, since="all").rated
    again = {saying.text for each in rated if each.same for saying in each.sayings}
    assert again == {second for difference, _, second in PAIRS if difference == "-"}
    for difference, first, second in PAIRS:
        said = [each.text for each in claimsift.history(first, library=library).sayings]
        assert said in ([], [second] * (difference == "-")), first


def test_repeats():
    document = claimsift.read_text(
        table_of(text for pair in PAIRS for text in pair[1:]), name="a.tsv"
    )
    repeats = {
        c.text: [r.text for r in c.repeats] for c in claimsift.check(document, top=99).claims
    }
    assert all(
        second not in repeats[first] for difference, first, second in PAIRS if difference != "-"
    )
    assert repeats[PAIRS[1][1]] == [PAIRS[1][2]]


def apart(first, second, together=False, **theirs):
    ours = Utterance(first, "en" if first[0].isascii() else "ar", "Halloran", DAY, "Jordan")
    read = statements([ours, ours._replace(text=second, **theirs)])
    assert not_folded(*read, together) == not_folded(*read[::-1], together)
    return not_folded(*read, together)


@pytest.mark.parametrize(("difference", "first", "second"), PAIRS)
def test_folding(difference, first, second):
    assert difference in apart(first, second) if difference != "-" else apart(first, second) == ()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Unemployment has fallen.", "Unemployment has fallen by 5 percent."),
        ("China owes Japan $3 billion.", "Japan owes China $3 billion."),
        ("Exports rose and imports fell.", "Exports fell and imports rose."),
        ("The bill cuts taxes on rich families.", "The bill cuts taxes on poor families."),
        ("The police arrested 50 protesters.", "The police released 50 protesters."),
    ],
)
def test_one_entry_of_a_digest_hides_no_other_claim(first, second):
    assert apart(first, second)


def test_who_when_and_where_it_was_said():
    ours, his = "We created 5,000 jobs.", "He closed six libraries."
    assert apart(ours, ours, speaker="Mayor Ines Halloran") == ()
    assert apart(ours, ours, speaker="Okonde") == ("context",)
    assert (apart(his, his, together=True), apart(his, his)) == ((), ("context",))
    text = "Exports rose 5 percent last year."
    assert apart(text, text, date="2024-09-01") == ()
    assert apart(text, text, date="2025-03-01") == ("dates",)
    assert apart(text, text, place="Egypt") == ("places",)
