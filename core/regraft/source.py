"""One file's text, with the indexes and the syntax tree that are worth keeping."""

from functools import cached_property

from xxhash import xxh3_128_hexdigest

from regraft.languages.outline import Outline
from regraft.languages.syntax import Syntax
from regraft.languages.table import language_of
from regraft.text.index import SearchIndex
from regraft.text.lines import BOM, Lines, with_lf
from regraft.text.notebooks import Cell, Notebook, is_notebook, read_notebook


class Source:
    """An immutable text. Whatever is derived from it is computed on first use, and once.

    Matching and merging see only `text`: no BOM, LF endings, and always a final newline.
    The file's own form is put back when edits leave the planner.
    """

    def __init__(self, name: str, raw: str, previous: "Source | None" = None) -> None:
        """`name` picks the language. An earlier version makes indexing and parsing incremental."""
        self.name = name
        self.raw = raw
        text = with_lf(raw.removeprefix(BOM))
        self.lacks_final_newline = bool(text) and not text.endswith("\n")
        self.text = text + "\n" if self.lacks_final_newline else text
        self.language = language_of(name)
        self.syntax: Syntax = Syntax(
            self.language, self.text, previous.syntax if previous else None
        )
        self._latest_lines: Lines | None = previous._latest_lines if previous else None
        self._latest_index: SearchIndex | None = previous._latest_index if previous else None

    def prepare(self) -> None:
        """Compute now what nearly every plan asks for."""
        _ = self.index.numbers_of(b"", range(0)), self.outline.members, self.digest

    @cached_property
    def lines(self) -> Lines:
        self._latest_lines = Lines(self.text, self._latest_lines)
        return self._latest_lines

    @cached_property
    def index(self) -> SearchIndex:
        self._latest_index = SearchIndex(self.lines, self._latest_index)
        return self._latest_index

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.lines, self.syntax)

    @cached_property
    def notebook(self) -> Notebook | None:
        """Its cells, if it is a Jupyter notebook."""
        return read_notebook(self.text) if is_notebook(self.name) else None

    @cached_property
    def digest(self) -> str:
        return xxh3_128_hexdigest(self.raw.encode(errors="surrogatepass"))


def changed_cells(before: Source, after: Source) -> list[tuple[Cell, Cell]]:
    """Each cell that differs, in both versions. Empty unless nothing else of a notebook does."""
    if not (before.notebook and after.notebook and before.notebook.frame == after.notebook.frame):
        return []
    pairs = zip(before.notebook.cells, after.notebook.cells, strict=True)
    return [(old, new) for old, new in pairs if old.text != new.text]
