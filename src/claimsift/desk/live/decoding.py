"""From bytes that arrive in any portions to text."""

import codecs
import io

from claimsift.errors import InputError


class Decoder:
    def __init__(self, name: str) -> None:
        self._name, self._head = name, b""
        self._decoder: io.IncrementalNewlineDecoder | None = None

    def decode(self, block: bytes) -> str:
        if self._decoder is None:
            block = self._head = self._head + block
            if len(block) < 2:
                return ""
            wide = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")("replace")
            self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        if "\0" in (text := self._decoder.decode(block)):
            raise InputError(
                f"{self._name}: this is binary data. Live mode takes text or captions."
            )
        return text
