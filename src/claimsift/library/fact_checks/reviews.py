"""The reviews in parsed JSON: schema.org's ClaimReview, and replies of Google's claims:search."""

from collections import ChainMap
from collections.abc import Callable, Iterator, MutableMapping
from functools import cache
from typing import Any

from claimsift.fetching.addresses import site_name
from claimsift.library.fact_checks.records import Fields, on_its_scale, unescaped

Node = dict[str, Any]
Named = Callable[[], MutableMapping[str, Node]]
"""Most reviews refer to nothing, so this is worked out only when one does."""


def under(root: Any) -> Iterator[Fields | str]:
    """Reviews at any depth, and the strings that mention one, which may hold a page with more."""
    everywhere = _lazily_named(root, dict)
    for part in _walk(root, stop_at="@graph"):
        if isinstance(part, dict) and "@graph" in part:
            # Pages that were collected into one file each have their own "#rating".
            named = _lazily_named(part, everywhere)
            for node in _walk(part):
                yield from _of(node, named)
        else:
            yield from _of(part, everywhere)


def _of(node: Node | str, named: Named) -> Iterator[Fields | str]:
    if isinstance(node, str):
        yield node
    elif _is_review(node):
        yield _claim_review(node, named)
    else:
        for review in _listed(node.get("claimReview")):
            if isinstance(review, dict) and not _is_review(review):
                yield _google_review(node, review)


def _is_review(node: Node) -> bool:
    if "claimreview" in str(node.get("@type")).lower():
        # With nothing else, it only points to a review.
        return "@id" not in node or not _is_reference(node)
    return "claimReviewed" in node and isinstance(node.get("reviewRating"), dict | list)


def _is_reference(node: Node) -> bool:
    return node.keys() <= {"@id", "@type"}


def _walk(root: Any, stop_at: str | None = None) -> Iterator[Node | str]:
    stack = [root]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            if "ClaimReview" in node:
                yield node
        elif isinstance(node, dict):
            yield node
            if stop_at not in node:
                stack += reversed(node.values())
        elif isinstance(node, list):
            stack += reversed(node)


def _lazily_named(root: Any, outer: Named) -> Named:
    own = cache(lambda: _named(root))
    return lambda: ChainMap(own(), outer())


def _named(root: Any) -> dict[str, Node]:
    """What is said of each `@id`. Templates reuse one, so what is said in two ways is unknown."""
    named: dict[str, Node] = {}
    for node in _walk(root):
        if isinstance(node, dict) and isinstance(node.get("@id"), str) and not _is_reference(node):
            known = named.setdefault(node["@id"], {})
            for key, value in node.items():
                known[key] = value if known.get(key, value) == value else None
    return named


def _claim_review(review: Node, named: Named) -> Fields:
    rating = next(iter(_listed(review.get("reviewRating"))), None)
    if isinstance(rating, dict) and not _is_reference(rating):
        # Nothing is taken from another rating that has the same `@id`.
        review = review | {"reviewRating": rating | {"@id": None}}

    def first(*paths: str) -> str | None:
        return next(filter(None, (_at(review, path, named) for path in paths)), None)

    words = (f"reviewRating{key}" for key in (".alternateName", ".name", ""))
    scale = (f"reviewRating.{key}" for key in ("ratingValue", "bestRating", "worstRating"))
    speaker = first(
        "itemReviewed.author.name",
        "itemReviewed.author",
        "claimReviewed.author.name",
        "claimReviewed.author",
    )
    # Some publishers give the claimant as the author of the review too.
    authors = (first(path) for path in ("publisher.name", "author.name", "author"))
    publisher = next((name for name in authors if name and name != speaker), None)
    return {
        "claim": first("claimReviewed", "claimReviewed.text", "claimReviewed.name")
        or first("itemReviewed.text"),
        "id": first("identifier"),
        "title": first("headline", "name"),
        "rating": first(*words) or on_its_scale(*map(first, scale)),
        "url": first("url", "mainEntityOfPage.url", "mainEntityOfPage"),
        "speaker": speaker,
        "date": first("datePublished", "dateCreated", "itemReviewed.datePublished"),
        "publisher": publisher or site_name(first("url", "author.url")),
        "text": first("reviewBody", "text", "description", "reviewRating.ratingExplanation"),
    }


def _google_review(claim: Node, review: Node) -> Fields:
    return {
        "claim": _at(claim, "text", dict),
        "speaker": _at(claim, "claimant", dict),
        "title": _at(review, "title", dict),
        "rating": _at(review, "textualRating", dict),
        "url": _at(review, "url", dict),
        "date": _at(review, "reviewDate", dict) or _at(claim, "claimDate", dict),
        "publisher": _at(review, "publisher.name", dict) or _at(review, "publisher.site", dict),
    }


def _at(node: Any, path: str, named: Named) -> str | None:
    """Follow a dotted path. In JSON-LD any value may be a list, a reference or a `@value`."""
    described: Node = {}
    # A flattened export has the whole path as one key.
    for key in [path] if path in node else path.split("."):
        value = node.get(key, described.get(key)) if isinstance(node, dict) else None
        if (node := next(iter(value), None) if isinstance(value, list) else value) is None:
            return None
        if isinstance(node, dict):
            described = named().get(str(node["@id"]), {}) if node.get("@id") else {}
            node = node.get("@value", node)
    # Publishing systems often leave HTML entities in these strings.
    return unescaped(str(node)).strip() if isinstance(node, str | int | float) else None


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
