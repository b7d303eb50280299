"""Keeping a library up to date with feeds, sitemaps, tables, services and folders."""

from claimsift.following.follower import Follower
from claimsift.following.taking import Receiver
from claimsift.following.targets import is_starter

__all__ = ["Follower", "Receiver", "is_starter"]
