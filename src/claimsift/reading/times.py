"""Times as transcripts and captions write them."""

CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"


def seconds(clock: str) -> float:
    """Read ss, mm:ss or hh:mm:ss, each with or without a fraction."""
    total = 0.0
    for part in clock.replace(",", ".").split(":"):
        total = 60 * total + float(part)
    return round(total, 3)
