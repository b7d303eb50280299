"""What a claim is about."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Subject:
    name: str
    words: tuple[str, ...] = ()
    """What else tells it, besides its name."""

    def __str__(self) -> str:
        return f"{self.name}: {', '.join(self.words)}" if self.words else self.name
