"""Whole speeches, with the PolitiFact checks from before each that their sentences repeat."""

from claimsift.lab.datasets.assignments import Labelled, labelled, speech_of
from claimsift.lab.datasets.files import names

_RALLIES, _DEBATES = "real/speeches/us-rallies/", "real/speeches/us-primary-debates/"


def speeches(split: str) -> list[str]:
    """Return the development or test speeches. The other rallies are for training."""
    if split == "test":
        patterns = f"{_RALLIES}Fayetteville*", f"{_RALLIES}Minden*", f"{_DEBATES}*Night2*"
        whole = ["us-address-to-congress-2025"]
    else:
        patterns = f"{_RALLIES}T[ou]*", f"{_RALLIES}Bemidji*", f"{_DEBATES}*Night1*"
        whole = ["us-state-of-the-union-2023", "us-vice-presidential-debate-2020"]
    return [*(name for pattern in patterns for name in names(pattern)), *map(speech_of, whole)]


def sentences(split: str) -> list[Labelled]:
    return labelled("repeats", split)
