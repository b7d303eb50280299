def test_add_list_search_check_and_remove_on_the_default_library(cli, examples):
    assert "library add" in cli("library", "list").err
    sources = examples / "en" / "sources"
    assert "3 added" in cli("library", "add", sources).out
    assert "3 unchanged" in cli("library", "add", sources).out
    assert [s["fact_checks"] for s in cli("library", "list", "--format", "json").json()] == [
        0,
        0,
        2,
    ]

    hits = cli("library", "search", "Violent crime has doubled since 2021", "--format=json").json()
    assert {hit["kind"] for hit in hits if hit["relevance"] >= 0.5} == {"fact-check", "passage"}
    shown = " ".join(cli("check", examples / "en" / "debate.txt").out.split())
    assert "[The claim says “doubled”, and this says “tripled”.]" in shown
    assert "rated “False” by Averly Courier" in shown

    assert cli("library", "remove", sources).code == 0
    assert cli("library", "list", "--format", "json").json() == []
    assert len(list(sources.iterdir())) == 3


def test_a_file_of_queries_gives_a_trec_run(cli, examples, tmp_path):
    library = ("--library", tmp_path / "checks.db")
    cli("library", "add", examples / "en" / "sources" / "fact-checks.csv", *library)
    queries = "\ufeffid\ttext\r\nq1\tOur ferry is very old\r\n\r\nq 2\tCrime tripled\r\n".encode()
    search = ("library", "search", "--queries", "-", "--format", "trec", *library)
    run = [line.split() for line in cli(*search, "--top", 1, stdin=queries).out.splitlines()]
    assert [row[:4] for row in run] == [
        ["q1", "Q0", "https://example.org/checks/ferry", "1"],
        ["q_2", "Q0", "https://example.org/checks/violent-crime", "1"],
    ]
    quoted = b'"id"\t"text"\n"q1"\t"Our ""ferry"" is old"\nq2\t"Crime tripled, he said\n'
    lines = cli(*search, "--top", 1, stdin=quoted).out.splitlines()
    assert [line.split()[0] for line in lines] == ["q1", "q2"]
    assert "line 2" in cli(*search, stdin=b"a\tone\nno tab here\n").err
    assert "Nothing in the library" in cli("library", "search", "Bread is good", *library).err


def test_reading_commands_make_no_library(cli, examples, tmp_path):
    for command in (["library", "search", "x"], ["check", examples / "en" / "debate.txt"]):
        assert cli(*command, "--library", tmp_path / "typo.db").code == 2
    assert not list(tmp_path.iterdir())


def test_models_are_listed_as_ready_once_fetched(cli):
    assert cli("models", "fetch", "ranker").code == 0
    models = {model["name"]: model for model in cli("models", "list", "--format", "json").json()}
    assert set(models) == {
        "ranker",
        "ranker-english",
        "stance",
        "stance-multilingual",
        "verifier",
        "embedder",
        "embedder-english",
        "indexer",
        "reader",
        "grader",
    }
    assert models["ranker"]["ready"] and models["ranker-english"]["ready"]
    assert all(
        len(model["base"]["revision"]) == 40 and model["limits"] for model in models.values()
    )
