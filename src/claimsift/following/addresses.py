"""Updating what is at an address: a feed, a sitemap, or one file of fact-checks or statistics."""

from dataclasses import replace
from functools import partial

from claimsift.errors import InputError
from claimsift.fetching import Copy
from claimsift.fetching.client import Client
from claimsift.following import listings
from claimsift.following.items import ROOT, Item, Known, now
from claimsift.following.pages import fetch_each, fetch_one
from claimsift.following.taking import Round
from claimsift.messages import Message
from claimsift.records.following import Kind

LISTS = 100
"""How many of an index's sitemaps one update reads."""
FIRST_PAGES, FIRST_RECORDINGS = 20, 3
"""How much of its past a feed of speech starts with."""
REVISITS, REVISIT_SECONDS = 20, 7 * 24 * 3600
"""A publisher may change a rating and not its list, so fact-checks are looked at again in turn."""
STUB_SECONDS = 24 * 3600


def update_address(update: Round, client: Client) -> None:
    address, items = update.followed.name, update.items
    items.note(ROOT, [Item(key=address, address=address)])
    fetch_one(update, client, items.at(address), partial(_take_root, update))
    if update.followed.kind == "file":
        return
    _read_lists(update, client)
    if update.settings.speech:
        if not update.followed.succeeded:
            items.keep_newest(FIRST_PAGES, FIRST_RECORDINGS)
        elif update.followed.kind == "sitemap":
            items.pass_over_older_than_taken()
        due = items.due(oldest_first=True, resting=update.scheduled)[: update.limit]
    else:
        dropped = [item for item in items.dropped(update.limit) if not item.body]
        stale = items.fact_checks_not_tried_since(now(-REVISIT_SECONDS), REVISITS)
        stale += items.stubs_not_tried_since(now(-STUB_SECONDS), REVISITS)
        wanted = [*items.due(resting=update.scheduled), *dropped, *stale]
        due = list(dict.fromkeys(wanted))[: update.limit]
    fetch_each(update, client, due, update.take_copy)


def _take_root(update: Round, item: Known, copy: Copy) -> None:
    if listing := listings.listing_in(copy, speech=update.settings.speech):
        if update.items.records_from(item):
            raise InputError(Message("now_a_list", name=copy.name, kind=listing.kind))
        if update.followed.kind == "file":  # It first answered with a line of apology.
            update.collection.remove(update.items.own_addresses(item))
        _identify(update, listing.kind, listing.title)
        _note(update, item, copy, listing)
    elif update.followed.kind in ("feed", "sitemap"):
        raise _not_a_list(copy)
    elif update.settings.speech:
        raise _nothing_to_follow(copy, "a feed or a sitemap")
    else:
        is_page = listings.is_page(copy)
        try:
            update.take_copy(item, copy, "fact_checks" if is_page else None)
        except InputError as error:
            if is_page and not update.followed.kind:
                raise _nothing_to_follow(copy, "a feed, a sitemap or a table") from error
            raise
        _identify(update, "file", None)


def _read_lists(update: Round, client: Client) -> None:
    def take(item: Known, copy: Copy) -> None:
        if not (listing := listings.listing_in(copy, speech=update.settings.speech)):
            raise _not_a_list(copy)
        _note(update, item, copy, listing)

    read: set[str] = set()
    # An index may list other indexes, and itself.
    while lists := [item for item in update.items.lists_due() if item.key not in read]:
        if len(read) == LISTS:
            break
        lists = lists[: LISTS - len(read)]
        read.update(item.key for item in lists)
        fetch_each(update, client, lists, take)


def _note(update: Round, item: Known, copy: Copy, listing: listings.Listing) -> None:
    if listing.unusable:
        update.problems.append(Message("unusable_entries", name=copy.name, count=listing.unusable))
    if listed := [each for each in listing.items if each.key != update.followed.name]:
        update.items.note(item.key, listed, rolls=listing.kind == "feed")
    update.items.settle(item, is_list=True, **copy.validators._asdict())


def _identify(update: Round, kind: Kind, title: str | None) -> None:
    update.register.change(update.followed.id, kind=kind, title=title)
    update.followed = replace(update.followed, kind=kind, title=title)


def _not_a_list(copy: Copy) -> InputError:
    return InputError(Message("not_a_list", name=copy.name))


def _nothing_to_follow(copy: Copy, what: str) -> InputError:
    if feed := listings.feed_named_by(copy):
        return InputError(Message("page_names_feed", name=copy.name, kind=what, feed=feed))
    return InputError(Message("nothing_to_follow", name=copy.name, kind=what))
