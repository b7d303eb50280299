"""RSS, Atom and sitemaps, as the items that they list."""

import html
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, tostring

from claimsift.errors import InputError
from claimsift.fetching import Copy, checked_address
from claimsift.fetching.addresses import site_of
from claimsift.fetching.copies import is_recording
from claimsift.fingerprints import fingerprint
from claimsift.following.items import Item
from claimsift.reading import files, limits
from claimsift.reading.xml import feeds, trees

_HEAD_BYTES = 20_000
_PROLOGUE = re.compile(r"<!--.*?-->|<[?!][^<>]*>?", re.DOTALL)
_ROOT = re.compile(r"[^<]*<(?:[\w.-]+:)?(rss|feed|RDF|urlset|sitemapindex)[\s/>]")
_ADDRESSES = re.compile(r"\s*(?:https?://\S+(?:[ \t\r]*\n\s*|\s*\Z))++", re.IGNORECASE)
"""The sitemap protocol's text format, with an address on each line."""
_LINK = re.compile(r"<link\b[^<>]*(?:rss|atom)\+xml[^<>]*>", re.IGNORECASE)
_HREF = re.compile(r"""\bhref=["']?([^"'\s>]+)""", re.IGNORECASE)
_COUNTING = re.compile(r"[?&]utm_[^&#]*")
_HTML = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)


Kind = Literal["feed", "sitemap"]


class Listing(NamedTuple):
    kind: Kind
    title: str | None
    items: list[Item]
    unusable: int
    """How many entries lead to nothing that could be fetched."""


def listing_in(copy: Copy, *, speech: bool = False) -> Listing | None:
    """None for any other kind of file. Only the items of speech have marks."""
    head = _head(copy.path)
    is_plain = _ADDRESSES.fullmatch(
        head[: head.rfind("\n")] if len(head) > _HEAD_BYTES / 2 else head
    )
    if not (is_plain or _ROOT.match(_PROLOGUE.sub("", head))):
        return None
    limits.check_size(copy.name, copy.path.stat().st_size, limits.TEXT_BYTES)
    text = files.decode(copy.path.read_bytes(), copy.name, copy.encoding)
    if is_plain:
        addresses = (_resolved(copy.url, line) for line in text.split("\n") if line.strip())
        return _listing("sitemap", None, [Item(key=a, address=a) if a else None for a in addresses])
    root, _ = trees.parse(text, copy.name)
    kind: Kind
    try:
        if root.tag in ("urlset", "sitemapindex"):
            kind, title = "sitemap", None
            entries = (each for each in root.iter() if each.tag in ("url", "sitemap"))
            found = [_in_sitemap(entry, copy.url) for entry in entries]
        else:
            kind, title = "feed", feeds.title_of(root)
            base = _resolved(copy.url, root.get("base")) or copy.url
            items = feeds.items_in(root)
            guids = Counter(map(_guid_of, items))
            found = [
                _in_feed(each, base, copy.name, speech, guids[_guid_of(each)] == 1)
                for each in items
            ]
    except RecursionError as error:
        raise trees.damaged(copy.name, error) from error
    return _listing(kind, title, found)


def _listing(kind: Kind, title: str | None, found: list[Item | None]) -> Listing:
    items = {item.mark or item.key: item for item in reversed(found) if item}
    return Listing(kind, title, list(items.values())[::-1], found.count(None))


def is_page(copy: Copy) -> bool:
    head = _head(copy.path)
    return not head.lstrip().startswith(("{", "[")) and _HTML.search(head) is not None


def feed_named_by(page: Copy) -> str | None:
    links = (_HREF.search(link) for link in _LINK.findall(_head(page.path, limits.MB)))
    return next((_resolved(page.url, html.unescape(href[1])) for href in links if href), None)


def _head(path: Path, size: int = _HEAD_BYTES) -> str:
    """Good for finding markup, whatever the encoding."""
    with path.open("rb") as file:
        return file.read(size).replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff")


def _in_sitemap(entry: Element, base: str) -> Item | None:
    if not (address := _resolved(base, entry.findtext("loc"))):
        return None
    is_list, changed = entry.tag == "sitemap", trees.text_of(entry.find("lastmod"))
    published = trees.text_of(entry.find("news/publication_date"))
    return Item(
        key=address,
        address=address,
        is_list=is_list,
        stamp=changed or None,
        title=trees.text_of(entry.find("news/title")) or None,
        date=feeds.day_in_stamp(published or changed),
        published=feeds.day_in_stamp(published),
    )


def _in_feed(entry: Element, base: str, feed: str, speech: bool, has_own_guid: bool) -> Item | None:
    base = _resolved(base, entry.get("base")) or base
    guid, link = _guid_of(entry), _link_of(entry, base)
    page, title, day = _resolved(base, link), feeds.title_of(entry), feeds.day_of(entry)
    attached = {
        address: is_recording(each.get("type", ""), address.partition("?")[0])
        for each in entry
        if each.tag in ("enclosure", "content") or each.get("rel") == "enclosure"
        if (address := _resolved(base, each.get("url") or each.get("href")))
    }
    recording = next((address for address, is_one in attached.items() if is_one), None)
    address = (recording if speech else None) or page or recording
    body = None if address else _body_of(entry)
    if not (address := address or (None if body else next(iter(attached), None))):
        if not body:
            return None
        address = (
            f"{feed}#{fingerprint(guid if guid and (has_own_guid or speech) else [title, day])}"
        )
    times = [trees.text_of(entry.find(tag)) for tag in ("updated", "modified", "pubDate", "date")]
    key = guid if guid and address == recording else address
    if not speech:
        mark = None
    elif body:
        mark = fingerprint(guid, title, day)
    elif address == recording:
        mark = key if has_own_guid or not guid else fingerprint(guid, title, day)
    elif guid and has_own_guid:
        mark = fingerprint(guid, address.partition("?")[0])
    else:
        # Sites add parameters to the links of old items, to count their readers.
        mark = fingerprint(guid, _COUNTING.sub("", link or address))
    return Item(
        key=key,
        address=address,
        mark=mark,
        stamp=None if speech and address == recording else fingerprint(times, title, body),
        name=body and title,
        url=(site_of(feed) if speech else feed) if body else link,
        title=title,
        date=day,
        published=day,
        body=body,
        is_recording=address == recording,
    )


def _guid_of(entry: Element) -> str:
    return (entry.findtext("guid") or entry.findtext("id") or "").strip()


def _link_of(entry: Element, base: str) -> str | None:
    """Return the address of its page, with any fragment."""
    links = [each for each in entry.findall("link") if each.get("rel", "alternate") == "alternate"]
    guids = [
        each.text
        for each in entry.findall("guid")
        if each.get("isPermaLink") != "false" and "://" in (each.text or "")
    ]
    written = [each.get("href") or each.text for each in links] + guids
    usable = (each.strip() for each in written if each and _resolved(base, each))
    return next((urljoin(base, each) for each in usable), None)


def _body_of(entry: Element) -> str | None:
    """A feed of this one item, which the reader of feeds can read."""
    alone = Element("rss")
    alone.append(entry)
    draft = feeds.read(alone)
    if not draft or len(draft.paragraphs) <= bool(feeds.title_of(entry)):
        return None
    return tostring(alone, "unicode")


def _resolved(base: str, link: str | None) -> str | None:
    with suppress(InputError, ValueError):
        if link and link.strip():
            return checked_address(urljoin(base, link.strip()))
    return None
