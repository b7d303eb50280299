"""The Symbol font, in which Word and its PDFs keep the minus and other signs under odd codes."""

_SIGNS = {
    **{code: chr(code) for code in b" !#%&()+,./0123456789:;<=>?[]_{|}"},
    **dict(zip(b"abcdefghiklmnpqrstwDSW", "αβχδεφγηικλμνπθρστωΔΣΩ", strict=True)),
    **dict(zip(b"*-@~\xa0\xa2\xa3\xa4\xa5\xac\xad\xae\xaf", "∗−≅∼€′≤⁄∞←↑→↓", strict=True)),
    **dict(
        zip(
            b"\xb0\xb1\xb2\xb3\xb4\xb7\xb8\xb9\xba\xbb\xbc\xbe\xd6\xd7",
            "°±″≥×•÷≠≡≈…—√⋅",
            strict=True,
        )
    ),
}
PRIVATE = range(0xF000, 0xF100)
"""Where Windows puts the codes of a font of symbols."""
_TABLE = _SIGNS | {PRIVATE.start + code: sign for code, sign in _SIGNS.items()}


def decoded(text: str, font: str) -> str:
    """Other fonts of symbols hold pictures, which are left as they are."""
    name = font.rpartition("+")[2].lower()
    return text.translate(_TABLE) if name.startswith("symbol") else text
