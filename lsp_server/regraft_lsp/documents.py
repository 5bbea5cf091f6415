"""The server's copy of the open documents."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from regraft_lsp.positions import Encoding
from regraft_lsp.uris import path_of

if TYPE_CHECKING:
    from regraft.source import Source

Changes = Iterable[types.TextDocumentContentChangeEvent]


class DocumentStore:
    def __init__(self) -> None:
        self._open: dict[Path, Document] = {}

    def open(self, uri: str, version: int, text: str) -> None:
        self._open[path_of(uri)] = Document(uri, version, _split(text))

    def change(self, uri: str, version: int, changes: Changes, encoding: Encoding) -> None:
        path = path_of(uri)
        if path in self._open:  # on undo, VS Code reports changes to documents that it has closed
            self._open[path] = self._open[path].changed(version, changes, encoding)

    def close(self, uri: str) -> None:
        self._open.pop(path_of(uri), None)

    def snapshot(self) -> Mapping[Path, "Document"]:
        return dict(self._open)


class Document:
    """One version of an open document. A keystroke makes the next, which shares its lines."""

    def __init__(
        self, uri: str, version: int, lines: list[str], last_source: "Source | None" = None
    ) -> None:
        self.uri = uri
        self.version = version
        self._lines = lines
        self._last_source = last_source

    def changed(self, version: int, changes: Changes, encoding: Encoding) -> "Document":
        lines = self._lines.copy()
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                _replace(lines, change.range, change.text, encoding)
            else:
                lines = _split(change.text)
        return Document(self.uri, version, lines, self._last_source)

    @cached_property
    def text(self) -> str:
        return "".join(self._lines)

    @cached_property
    def size(self) -> int:
        """In bytes of UTF-8."""
        return Encoding.UTF8.width(self.text)

    @cached_property
    def source(self) -> "Source":
        """Built on the last version that was planned against, which is then let go."""
        from regraft.source import Source  # loads tree-sitter, which can wait for the first plan

        self._last_source = Source(path_of(self.uri).name, self.text, previous=self._last_source)
        return self._last_source


def _split(text: str) -> list[str]:
    """Lines with their endings: LF, CRLF or CR. The last has none, and may be empty."""
    lines = StringIO(text, newline="").readlines()
    return lines if text and text[-1] not in "\r\n" else [*lines, ""]


def _replace(lines: list[str], where: types.Range, text: str, encoding: Encoding) -> None:
    first, start = _locate(lines, where.start, encoding)
    last, end = _locate(lines, where.end, encoding)
    above = max(first - 1, 0)  # its CR and a new LF would be one ending
    head = "".join(lines[above:first]) + lines[first][:start]
    new = _split(head + text + lines[last][end:])
    lines[above : last + 1] = new if last == len(lines) - 1 else new[:-1]


def _locate(lines: list[str], position: types.Position, encoding: Encoding) -> tuple[int, int]:
    if position.line >= len(lines):
        return len(lines) - 1, len(lines[-1])
    return position.line, encoding.index(lines[position.line], position.character)
