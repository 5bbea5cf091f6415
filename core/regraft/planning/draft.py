"""One file, with the edits of the blocks that have resolved so far."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from regraft.blocks import Reading
from regraft.planning.resolution import Placement
from regraft.source import Source
from regraft.text.spans import Edit, Span, apply_edits
from regraft.text.tokens import WORD, token_pairs

_LEAST_REACH = 4

BY_USER = 0
"""In place of a block's number, for a change of the user's own."""


class Piece(NamedTuple):
    """An edit to the original text, and the last block that had a hand in it."""

    span: Span
    text: str
    block: int

    @property
    def edit(self) -> Edit:
        return Edit(self.span, self.text)

    @property
    def growth(self) -> int:
        return len(self.text) - (self.span.end - self.span.start)


class Surroundings(NamedTuple):
    text: str
    token_pairs: set[tuple[str, str]]


@dataclass(eq=False)
class Draft:
    path: Path
    origin: Path | None
    """Where the file is now. None if it does not exist."""
    original: Source
    present: bool
    """Whether it will exist."""
    pieces: list[Piece] = field(default_factory=list)
    blocks: list[int] = field(default_factory=list)
    final_newline: bool | None = None
    newline: str | None = None
    written_words: set[str] = field(default_factory=set)
    proposed: str | None = None
    """The file's text before the user typed in the proposal."""
    applied: Mapping[tuple[Reading, ...], tuple[Span, ...]] = field(default_factory=dict)
    """If the file already has all the blocks that quote it: where those stand that show it."""
    _current: Source | None = None
    _is_current: bool = False
    _surroundings: dict[int, tuple[list[Surroundings], int]] = field(default_factory=dict)
    """By reach, with the number of blocks that they cover."""
    _surrounding_pairs: set[tuple[str, str]] = field(default_factory=set)

    @property
    def edits(self) -> list[Edit]:
        return [piece.edit for piece in self.pieces]

    @property
    def current(self) -> Source:
        """The text after the blocks so far."""
        if not self.pieces:
            return self.original
        if self._current is None or not self._is_current:
            text = apply_edits(self.original.text, self.edits)
            name = self.original.name if self.path == self.origin else self.path.name
            self._current = Source(name, text, self._current or self.original)
            self._is_current = True
        return self._current

    def add(self, placement: Placement, block: int, newline: str | None) -> None:
        """A placement in the original text must not collide with the pieces."""
        if placement.source is self.original:
            for span, text in placement.edits:
                insort(self.pieces, Piece(span, text, block), key=lambda piece: piece.span)
        else:
            self.pieces = list(self._composed(placement, block))
        self._is_current = False
        self.blocks.append(block)
        self.present, self.newline = not placement.deletes, self.newline or newline
        self.written_words.update(w for edit in placement.edits for w in WORD.findall(edit.text))
        if placement.final_newline is not None:
            self.final_newline = placement.final_newline
        self._keep_last_line_ended()

    def pieces_near(self, span: Span) -> Iterator[Piece]:
        """The pieces that share text with a span of the original, or border on it."""
        first = bisect_left(self.pieces, span.start, key=lambda piece: piece.span.end)
        for index in range(first, len(self.pieces)):
            if self.pieces[index].span.start > span.end:
                return
            yield self.pieces[index]

    def surroundings(self, reach: int, wanted: set[tuple[str, str]]) -> list[Surroundings]:
        """For each piece, at least so many lines to either side, as they were when first asked for.

        Whatever a later piece changes in them is in that piece's own surroundings. Where token
        pairs are `wanted` and none has any, the list is empty.
        """
        reach = 1 << max(reach, _LEAST_REACH).bit_length()  # Few sizes, so that each is reused.
        known, count = self._surroundings.get(reach, ([], 0))
        since = set(self.blocks[count:])
        texts = (self._text_around(x, reach) for x in self.pieces if x.block in since)
        for text in texts:
            known.append(Surroundings(text, token_pairs(text)))
            self._surrounding_pairs |= known[-1].token_pairs
        self._surroundings[reach] = known, len(self.blocks)
        return [] if wanted and wanted.isdisjoint(self._surrounding_pairs) else known

    def in_original(self, span: Span, source: Source) -> Span:
        """Where a span of `source` was. Text that a block wrote was where that block stands."""
        if source is self.original:
            return span
        start = end = None
        growth = 0
        for piece, now in self._pieces_now():
            if start is None and span.start < now.end:
                start = min(span.start - growth, piece.span.start)
            if end is None and span.end <= now.end:
                end = piece.span.end if span.end > now.start else span.end - growth
            growth += piece.growth
        start = span.start - growth if start is None else start
        return Span(start, max(start, span.end - growth if end is None else end))

    def _text_around(self, piece: Piece, reach: int) -> str:
        lines = self.original.lines
        first, last = map(lines.number_at, piece.span)
        span = lines.span(range(max(0, first - reach), min(len(lines), last + reach)))
        near = list(self.pieces_near(span))
        span = Span(min(span.start, near[0].span.start), max(span.end, near[-1].span.end))
        edits = (x.edit.shifted(-span.start) for x in near)
        return apply_edits(span.of(lines.text), edits)

    def _pieces_now(self) -> Iterator[tuple[Piece, Span]]:
        """Each piece, and where its text stands in the current text."""
        growth = 0
        for piece in self.pieces:
            start = piece.span.start + growth
            yield piece, Span(start, start + len(piece.text))
            growth += piece.growth

    def _composed(self, placement: Placement, block: int) -> Iterator[Piece]:
        """The pieces, with edits to the current text folded in."""
        earlier = [(now, piece) for piece, now in self._pieces_now()]
        later = [(edit.span, edit) for edit in placement.edits]
        growth = 0
        for span, group in _touching([*earlier, *later]):
            pieces = [item for item in group if isinstance(item, Piece)]
            edits = [item.shifted(-span.start) for item in group if isinstance(item, Edit)]
            start = span.start - growth
            growth += sum(piece.growth for piece in pieces)
            text = apply_edits(span.of(placement.source.text), edits)
            yield Piece(Span(start, span.end - growth), text, block if edits else pieces[-1].block)

    def _keep_last_line_ended(self) -> None:
        """The current text ends with a newline, as every source does; a flag says if it should."""
        if self.pieces and self.pieces[-1].span.end == len(self.original.text):
            last = self.pieces[-1]
            if self.current.lacks_final_newline:
                self.pieces[-1] = last._replace(text=last.text + "\n")
                self.final_newline, self._is_current = False, False


def _touching(
    items: Iterable[tuple[Span, Piece | Edit]],
) -> Iterator[tuple[Span, list[Piece | Edit]]]:
    covered: Span | None = None
    group: list[Piece | Edit] = []
    for span, item in sorted(items, key=lambda pair: pair[0]):
        if covered and span.start > covered.end:
            yield covered, group
            covered, group = None, []
        covered = Span(covered.start, max(covered.end, span.end)) if covered else span
        group.append(item)
    if covered:
        yield covered, group
