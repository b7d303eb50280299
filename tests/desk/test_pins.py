"""Evidence that people add by hand."""

import pytest

from claimsift.records.evidence import Passage
from claimsift.records.reports import CheckedClaim, Report, Searched
from claimsift.reports.page import as_html

QUAY = "The new quay at Skerry is 90 metres long."
CHECKS = "claim,rating,url\nThe quay at Skerry cost nothing.,False,https://example.org/quay"
TABLE = "Port,Year,Moorings\nSkerry,2020,50\nSkerry,2021,60"
FILES = {"secret-quay.txt": QUAY, "secret-checks.csv": CHECKS, "secret-ports.csv": TABLE}


def test_pins_are_in_every_export_and_tell_when_their_source_changes_or_goes(own_client):
    client, path = own_client, own_client.transcript("Thank you all.")
    claim = f"{path}/sentences/0"
    for name, text in FILES.items():
        client.upload("library", name, text)
    hits = client.get("/api/v1/library/search", params={"text": "the quay at Skerry"}).json()
    series = client.get("/api/v1/library/series", params={"text": "moorings"}).json()["series"]
    pins = {
        "a": {"passage": hits["passages"][0] | {"stance": "supports"}, "note": "See <this>"},
        "b": {"fact_check": hits["fact_checks"][0]},
        "c": {"series": series[0]["key"]},
        "d": {"link": {"url": "https://example.org/?a=1", "title": "Harbour plan"}},
    }
    for key, pin in (*pins.items(), ("a", pins["a"]), ("again", pins["b"])):
        client.put(f"{claim}/pins/{key}", json=pin).raise_for_status()
    client.patch(f"{claim}/decision", json={"rating": "False"})

    def states():
        return [pin["state"] for pin in client.get(f"{claim}/evidence").json()["pins"]]

    def exports():
        return [
            client.get(f"{path}/{name}").text
            for name in ("claims.csv", "report.html", "claimreview.json")
        ]

    client.upload("library", "secret-quay.txt", f"Otters are back. {QUAY}")
    assert states() == ["current"] * 4
    for text in (texts := exports()):
        assert all(part in text for part in (QUAY, "cost nothing", "Moorings", "Harbour plan"))
    assert "secret" not in texts[2] and "<this>" not in texts[1]

    for name, text in FILES.items():
        changed = text.replace("90", "70").replace("False", "True").replace("60", "65")
        client.upload("library", name, changed)
    assert states() == ["changed"] * 3 + ["current"]
    assert all(text.count("source has changed") == 3 for text in exports())
    assert client.put(f"{claim}/pins/e", json=pins["a"]).status_code == 404

    for name in FILES:
        client.delete("/api/v1/library", params={"path": f"uploaded/{name}"})
    assert states() == ["gone"] * 3 + ["current"]
    assert all(text.count("source has been removed") == 3 for text in exports())

    assert len(client.delete(f"{claim}/pins/a").json()["pins"]) == 3
    client.post(f"/api/v1/log/{client.get('/api/v1/log').json()['entries'][0]['id']}/undo")
    assert len(client.get(f"{claim}/pins").json()["pins"]) == 4


@pytest.mark.parametrize(
    "pin",
    [
        {},
        {"link": {"url": "javascript:alert(1)"}},
        {"link": {"url": "example.org/plan"}},
        {"link": {"url": "https://[x"}},
        {"link": {"url": "https://example.org"}, "series": "a"},
    ],
)
def test_what_is_not_one_piece_of_evidence_is_refused(client, pin):
    claim = f"{client.transcript('Thank you all.')}/sentences/0"
    assert client.put(f"{claim}/pins/a", json=pin).status_code == 422
    assert client.get(f"{claim}/pins").json()["pins"] == []


@pytest.mark.parametrize("url", ["https://example.org/a?b=1", "javascript:alert(1)"])
def test_a_report_links_to_a_fetched_source_only_on_the_web(url):
    passage = Passage(text=QUAY, source="Budget 2023/24", url=url, fetched="2026-01-02T10:00:00")
    claim = CheckedClaim(index=0, text=QUAY, score=0.996, rank=1, closest=(passage,))
    about = {"name": "speech.txt", "title": None, "language": "en", "searched": Searched(sources=1)}
    page = as_html(Report(claims=(claim,), sentences=(claim,), **about))
    assert "Budget 2023/24" in page
    assert (f'href="{url}"' in page) == ("2026-01-02" in page) == url.startswith("https")
