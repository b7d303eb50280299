"""Addresses in the place of paths."""

import gzip

import pytest

import claimsift

SAID = "Violent crime in Port Averly fell by 12 percent last year."
CAPTIONS = f"WEBVTT\n\n00:01.000 --> 00:04.000\n<v Mayor>{SAID}\n"
RUSSIAN = "Преступность снизилась на 12 процентов."
FRENCH = "La criminalité a baissé de 12 pour cent."


@pytest.mark.parametrize(
    ("path", "body", "kind", "text"),
    [
        ("/news/", f"<html><body><main><p>{SAID}</p></main></body></html>", "text/html", SAID),
        ("/captions.php?id=4", CAPTIONS, "text/html", SAID),
        ("/rows", f"speaker,text\nMayor,{SAID}\n", "text/csv", SAID),
        ("/rows.csv.gz", gzip.compress(f"text\n{SAID}\n".encode()), "application/gzip", SAID),
        ("/ru", RUSSIAN.encode("cp1251"), "text/plain; charset=windows-1251", RUSSIAN),
        ("/meta", f"<meta charset=koi8-r><p>{RUSSIAN}</p>".encode("koi8-r"), "text/html", RUSSIAN),
        ("/fr", FRENCH, "text/plain; charset=ISO-8859-1", FRENCH),
        ("/fr", FRENCH.encode("cp1252"), "text/plain; charset=nonsense", FRENCH),
        ("/%D8%AE%D8%B7%D8%A7%D8%A8", SAID, None, SAID),
    ],
    ids=range(9),
)
def test_the_kind_comes_from_content_type_and_name(site, path, body, kind, text):
    document = claimsift.read(address := site.put(path, body, kind))
    assert (document.name, [each.text for each in document.sentences]) == (address, [text])


def test_a_message_names_the_address_and_no_temporary_file(site, make, cli):
    for address in (site.put("/report.pdf", make.ERROR_PAGE, "text/html"), f"{site.url}/none"):
        code, _, said = cli("read", address)
        assert (code, said.startswith(f"Error: {address}: ")) == (2, True)
    assert "starts with https://" in cli("read", "www.averly.example/speech").err
    assert "use `claimsift rank`" in cli("batch", site.url, "out").err


def test_a_long_signed_address_is_no_path(site, cli, tmp_path):
    (output := tmp_path / "read.csv").touch()
    assert cli("read", site.put(f"/a.txt?signature={'f' * 5000}", SAID), "-o", output).code == 0
    assert SAID in output.read_text()


def test_rank_and_check_take_addresses_and_evidence_links_to_its_own(site, cli):
    speech = site.put("/speech.vtt", CAPTIONS)
    source = site.article("/report", "Police figures show that violent crime fell 12% last year.")
    (ranked,) = cli("rank", speech, "--format", "json").json()
    assert (ranked["file"], ranked["speaker"]) == (speech, "Mayor")
    assert cli("rank", speech, f"{site.url}/none").code == 2
    report = cli("check", speech, "--sources", source, "--format", "json").json()
    (passage,) = report["claims"][0]["passages"]
    assert (passage["source"], passage["url"], passage["fetched"][:2]) == (source, source, "20")


def test_the_library_keeps_an_address_and_an_error_page_replaces_no_checks(site, make, library):
    page = site.fact_check("/check", SAID, "False")
    table = site.put("/t?id=1", "Country,Year,Murders\nPeru,2020,5\nPeru,2021,6\n", "text/csv")
    added = library.add(page, table, f"{site.url}/none")
    assert [(a.status, a.fact_checks, a.series) for a in added] == [
        ("added", 1, 0),
        ("added", 0, 1),
        ("failed", 0, 0),
    ]
    assert library.add(f"{page}#top")[0].status == "unchanged"
    site.put("/check", make.ERROR_PAGE, "text/html")
    assert library.add(page)[0].status == "failed"
    assert [source.fact_checks for source in library.remove(f"{page}#top")] == [1]
    assert [source.url for source in library.list()] == [table]
