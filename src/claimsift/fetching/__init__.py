"""Addresses to temporary files. Nothing is sent but the request for what the user named."""

from collections.abc import Iterator
from contextlib import contextmanager

from claimsift.fetching.addresses import checked_address, is_address, without_secrets
from claimsift.fetching.copies import Copy

__all__ = ["Copy", "checked_address", "fetched", "is_address", "without_secrets"]


@contextmanager
def fetched(address: str, *, guarded: bool = False) -> Iterator[Copy]:
    """`guarded` is for an address from anyone but the owner of this machine."""
    from claimsift.fetching.client import Client

    with Client(guarded=guarded) as client, client.get(address) as copy:
        yield copy
