"""What a person decides about a sentence."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["check", "dismissed", "done"]


@dataclass(frozen=True, kw_only=True)
class Note:
    id: int
    """0 for the decision's `note`."""
    text: str
    by: str | None
    at: str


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
    by: str | None = None
    """Who set its status, or while it has none, who changed it last."""
    assigned: str | None = None
    notes: tuple[Note, ...] = ()
    """The whole thread, oldest first, with `note` among them."""
    rated_words: str | None = None
    """The claim as it read when it was rated."""
    needs_review: bool = False
    """The claim has other words now, and the rating is not for those until it is given again."""
    published: bool = False
    """Its `rated_words` are a fact-check in the library."""

    @property
    def takes_up(self) -> bool:
        """Whether it treats the sentence as a claim, which a note or a dismissal does not."""
        worked_on = bool(self.status or self.rating.strip() or self.assigned)
        return self.promoted or (worked_on and self.status != "dismissed")
