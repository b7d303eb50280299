"""One publisher's checks, from the method claims.search of Google's Fact Check Tools API."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from claimsift import progress
from claimsift.errors import InputError
from claimsift.fetching import Copy
from claimsift.fetching.client import Client
from claimsift.fetching.failures import Refused
from claimsift.following.items import ROOT, Item, now
from claimsift.following.taking import Round
from claimsift.messages import Message

API = "https://factchecktools.googleapis.com/v1alpha1"
KEY = "CLAIMSIFT_GOOGLE_KEY"
PAGE_SIZE, MOST_PAGES = 200, 2000


def key() -> str:
    found = os.environ.get(KEY, "").strip()
    if not re.fullmatch(r"[!-~]+", found):
        raise InputError(Message("google_key_missing", variable=KEY))
    return found


def update_publisher(update: Round) -> None:
    """Every page is read, as the API cannot say what was withdrawn or rated again."""
    name, languages = update.followed.name, update.settings.languages
    site = name.removeprefix("google:")
    pages = list(_pages(site, languages))
    claims = {json.dumps(claim, sort_keys=True) for _, page in pages for claim in page}
    if not claims:
        raise InputError(
            Message(
                "google_lists_nothing", site=site, languages=" in those languages" * bool(languages)
            )
        )
    update.items.note(ROOT, [Item(key=name, address=name, url=f"https://{site}")])
    update.begin(item := update.items.at(name))
    with tempfile.TemporaryDirectory(prefix="claimsift-") as folder:
        # Sorted, so that the same checks in another order are no change.
        path = Path(folder, f"{site}.json")
        path.write_text(f'{{"claims": [{",".join(sorted(claims))}]}}', "utf-8")
        copy = Copy(path=path, name=name, url=name, fetched=now())
        # A page that was promised and is empty may be the true end, or a failure.
        doubtful = any(token and not page for token, page in pages)
        update.take_copy(item, copy, "fact_checks", doubtful=doubtful)


def _pages(site: str, languages: tuple[str, ...]) -> Iterator[tuple[str, list[Any]]]:
    """Yield each page's token, which is "" for a first page, with its claims."""
    with Client() as client, progress.task(f"Asking Google for {site}", 0) as advance:
        for language in languages or ("",):
            query = {"reviewPublisherSiteFilter": site, "languageCode": language}
            tokens = [""]
            while True:
                page = _page(client, query | {"pageSize": str(PAGE_SIZE), "pageToken": tokens[-1]})
                yield tokens[-1], page.get("claims", [])
                advance(len(page.get("claims", [])))
                if not (token := str(page.get("nextPageToken") or "")):
                    break
                if token in tokens or len(tokens) == MOST_PAGES:
                    raise InputError(Message("google_endless", site=site))
                tokens.append(token)


def _page(client: Client, query: dict[str, str]) -> dict[str, Any]:
    base = os.environ.get("CLAIMSIFT_GOOGLE_URL", API).rstrip("/")
    address = f"{base}/claims:search?{urlencode({k: v for k, v in query.items() if v})}"
    try:
        # In a header, since an address appears in messages and logs.
        with client.get(address, secret={"X-Goog-Api-Key": key()}) as copy:
            page = json.loads(copy.path.read_bytes())
    except Refused as error:
        raise InputError(Message("google_refused", status=error.status, variable=KEY)) from error
    except ValueError, RecursionError:
        page = None
    if (
        not isinstance(page, dict)
        or "error" in page
        or not isinstance(page.get("claims", []), list)
    ):
        raise InputError(Message("google_answer_damaged"))
    return page
