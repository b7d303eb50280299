"""Addresses that people type for the desk to keep and to show as links."""

import re

from pydantic import AnyHttpUrl, ValidationError

_AS_TYPED = re.compile(r"https?://[^\s/?#@\\]+([/?#]\S*)?", re.IGNORECASE)


def is_web_address(text: str) -> bool:
    """Stricter than a browser, which would mend a missing slash or a space and go elsewhere."""
    if not (_AS_TYPED.fullmatch(text) and text.isprintable()):
        return False
    try:
        host = AnyHttpUrl(text).host or ""
    except ValidationError:
        return False
    return bool(re.fullmatch(r"[\w-]+(\.[\w-]+)+\.?|\[.+\]", host))
