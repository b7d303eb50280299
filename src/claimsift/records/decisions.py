"""What a person decides about a sentence."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["check", "dismissed", "done"]


@dataclass(frozen=True, kw_only=True)
class Decision:
    status: Status | None = None
    promoted: bool = False
    """It is a claim, whatever its score."""
    note: str = ""
    rating: str = ""
    """The person's own, in their own words. claimsift never gives one."""
    url: str = ""
    """Where their fact-check is published."""
    changed: str | None = None
