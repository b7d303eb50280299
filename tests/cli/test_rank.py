import csv
import io
import json
import subprocess
import sys

import pytest

CLAIM = "Unemployment fell from 9 percent to 5 percent last year."


@pytest.mark.parametrize("language", ["en", "ar"])
def test_claims_with_figures_come_first_and_greetings_last(cli, examples, language):
    ranking = cli("rank", examples / language / "debate.txt", "--format", "json").json()
    assert set(ranking[0]) >= {"index", "text", "speaker", "start", "end", "language", "score"}
    assert [s["rank"] for s in ranking] == list(range(1, len(ranking) + 1))
    assert {s["language"] for s in ranking} == {language}
    with_figures = [s["score"] for s in ranking if any(c.isdigit() for c in s["text"])]
    assert min(with_figures) > 0.5 > next(s["score"] for s in ranking if s["index"] == 0)


def test_clef_output_keeps_the_files_lines_and_order(cli, tmp_path):
    (tmp_path / "in.tsv").write_text(f"7\tA\tHello. Welcome.\t0\n9\tB\t{CLAIM}\t1\n")
    assert cli("rank", tmp_path / "in.tsv", "-o", tmp_path / "out.tsv").code == 0
    rows = [line.split("\t") for line in (tmp_path / "out.tsv").read_text().splitlines()]
    assert [line for line, _ in rows] == ["7", "9"]
    assert float(rows[0][1]) < 0.5 < float(rows[1][1])


def test_a_screen_gets_the_best_and_a_file_gets_all(cli, tmp_path):
    text = " ".join(f"We opened {number} schools." for number in range(40)).encode()
    shown = cli("rank", "-", stdin=text)
    assert (shown.out.count("schools"), "--top" in shown.err) == (25, True)
    cli("rank", "-", "-o", tmp_path / "all.jsonl", stdin=text)
    assert len((tmp_path / "all.jsonl").read_text().splitlines()) == 40
    assert len(cli("rank", "-", "--top", 3, "--format", "json", stdin=text).json()) == 3


def test_a_claim_at_the_end_of_a_very_long_row_is_found(cli, tmp_path):
    chat = "well you know thank you all so very much " * 60
    claims = f"{CLAIM} " * 8
    rows = [json.dumps({"text": text}) for text in (chat, chat + claims)]
    (tmp_path / "rows.jsonl").write_text("\n".join(rows))
    best, rest = cli("rank", tmp_path / "rows.jsonl", "--format", "json").json()
    assert best["index"] == 1
    assert best["score"] > 0.5 > rest["score"]


def test_a_hosts_fact_ranks_below_the_same_words_from_a_guest(cli):
    text = f"HOST: {CLAIM} Why? How? Who did it?\nGUEST: {CLAIM} We did. It was hard."
    ranking = cli("rank", "-", "--format", "json", stdin=text.encode()).json()
    assert [(s["speaker"], s["text"]) for s in ranking[:2]] == [("GUEST", CLAIM), ("HOST", CLAIM)]


def test_formulas_and_terminal_codes_stay_text(cli, tmp_path):
    texts = ["=SUM(A1:A9) jobs were lost", "[red]Taxes[/red] rose \x1b[2J by 5% \x9b ≈ half"]
    (tmp_path / "rows.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    for form in ("table", "json", "csv", "html"):
        out = cli("rank", tmp_path / "rows.jsonl", "--format", form).out
        assert "[red]Taxes[/red]" in out
        assert not {"\x1b", "\x9b"} & set(out)
    cli("rank", tmp_path / "rows.jsonl", "-o", tmp_path / "out.csv")
    content = (tmp_path / "out.csv").read_text("utf-8")
    assert content.startswith("\ufeff")
    assert f"'{texts[0]}" in [row["text"] for row in csv.DictReader(io.StringIO(content))]


@pytest.mark.parametrize("command", ["read", "rank", "check"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "binary"),
        (None, "no such"),
        (6 * 10**8, "too large"),
    ],
    ids=["empty", "binary", "missing", "oversized"],
)
def test_a_bad_file_is_named_with_its_cause(cli, tmp_path, command, content, cause):
    path = tmp_path / "bad.txt"
    if content is not None:
        with path.open("wb") as file:
            file.write(content) if isinstance(content, bytes) else file.truncate(content)
    result = cli(command, path)
    assert (result.code, result.out) == (2, "")
    assert "bad.txt" in result.err and cause in result.err


def test_a_bad_file_in_a_folder_warns_and_a_named_one_fails_but_neither_loses_the_rest(
    cli, tmp_path
):
    (tmp_path / "good.txt").write_text(CLAIM)
    (tmp_path / "empty.txt").touch()
    for paths, code in (([tmp_path], 0), (tmp_path.iterdir(), 2)):
        result = cli("rank", *paths)
        assert (result.code, CLAIM in result.out, "empty.txt" in result.err) == (code, True, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "debate.txt"], "also an input"),
        (["-o", "nowhere/out.json"], "no folder"),
        (["-o", "out.pdf"], "--format"),
        (["--format", "trec"], "not a format"),
        (["--model", "stance"], "a model for stance"),
        (["--model", "nowhere"], "not a model folder"),
    ],
)
def test_mistaken_options_are_refused(cli, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "debate.txt").write_text(CLAIM)
    result = cli("rank", "debate.txt", *options)
    assert (result.code, message in result.err) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == [CLAIM]


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [("--help", {"numpy", "onnxruntime"}), ("check", {"torch", "transformers", "sklearn"})],
)
def test_commands_load_only_what_they_need(examples, command, unwanted):
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
        "from claimsift.cli import main; main()"
    )
    arguments = [command, examples / "en/debate.txt", "--sources", examples / "en/sources"]
    run = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, check=True
    )
    loaded = set(run.stdout.decode().splitlines()[-1].split())
    assert "claimsift.cli" in loaded
    assert not unwanted & loaded
