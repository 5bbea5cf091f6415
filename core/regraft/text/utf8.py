"""Conversions between code-point offsets and the byte offsets that a parser uses."""

from bisect import bisect_right
from itertools import accumulate

_STRIDE = 512


class Utf8:
    def __init__(self, text: str) -> None:
        self._text = text
        self.bytes = _encode(text)
        self._same = len(self.bytes) == len(text)
        strides = () if self._same else range(0, len(text), _STRIDE)
        self._marks = [0, *accumulate(len(_encode(text[at : at + _STRIDE])) for at in strides)]

    def to_byte(self, offset: int) -> int:
        if self._same:
            return offset
        mark = offset // _STRIDE
        return self._marks[mark] + len(_encode(self._text[mark * _STRIDE : offset]))

    def to_offset(self, byte: int) -> int:
        if self._same:
            return byte
        mark = bisect_right(self._marks, byte, hi=len(self._marks) - 1) - 1
        return mark * _STRIDE + len(self.bytes[self._marks[mark] : byte].decode(errors="ignore"))


def _encode(text: str) -> bytes:
    # An editor can hold half of a surrogate pair; it becomes one byte, so offsets stay true.
    return text.encode(errors="replace")
