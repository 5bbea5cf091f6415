"""Columns: the core counts code points, and a client the units that it negotiated."""

from enum import Enum

from lsprotocol import types

from regraft.text.spans import Range


class Encoding(Enum):
    UTF8 = "utf-8"
    UTF16 = "utf-16"
    UTF32 = "utf-32"

    def width(self, text: str) -> int:
        """How many units the text takes."""
        if text.isascii():
            return len(text)
        codec, unit_bytes = _CODECS[self]
        return len(text.encode(codec, "replace")) // unit_bytes

    def index(self, line: str, column: int) -> int:
        """The code points before a client's column. One past the line's end means its end."""
        content = line.rstrip("\r\n")
        if content.isascii():
            return min(column, len(content))
        codec, unit_bytes = _CODECS[self]
        before = content.encode(codec, "replace")[: column * unit_bytes]
        return len(before.decode(codec, "replace"))


def lsp_range(where: Range) -> types.Range:
    """For a range that is in the client's units already."""
    return types.Range(types.Position(*where.start), types.Position(*where.end))


_CODECS = {
    Encoding.UTF8: ("utf-8", 1),
    Encoding.UTF16: ("utf-16-le", 2),
    Encoding.UTF32: ("utf-32-le", 4),
}
