"""Edits in hunks: runs of changed lines, which can be taken or left one by one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from regraft.text.diffing import small_edits
from regraft.text.lines import Lines
from regraft.text.spans import Edit, Span
from regraft.text.tokens import WORD


class EditGroup(NamedTuple):
    numbers: range
    """The lines that the edits change. Empty for an insertion between two."""
    edits: list[Edit]


def in_hunks(lines: Lines, edits: Iterable[Edit]) -> list[EditGroup]:
    groups: list[EditGroup] = []
    for edit in _refined(lines.text, edits):
        start, end = lines.range_of(edit.span)
        is_whole = start.character == end.character == 0 and edit.text[-1:] in ("", "\n")
        numbers = range(start.line, min(len(lines), end.line + (not is_whole)))
        earlier: list[Edit] = []
        if groups and is_one_hunk(lines.all[groups[-1].numbers.stop : numbers.start]):
            above, earlier = groups.pop()
            numbers = range(above.start, max(above.stop, numbers.stop))
        earlier.append(edit)
        groups.append(EditGroup(numbers, earlier))
    return groups


def is_one_hunk(between: Sequence[str]) -> bool:
    """One blank line or bracket between two changes is shared by chance, and does not part them."""
    return not between or (len(between) == 1 and not WORD.search(between[0]))


class Shifts:
    """Where the spans of a text are once it is edited, without cutting the new text into lines."""

    def __init__(self, lines: Lines, edits: Iterable[Edit], edited: str) -> None:
        self._lines, self._edited = lines, edited
        refined = _refined(lines.text, edits)
        self._spans = [edit.span for edit in refined]
        growths = (len(new) - (span.end - span.start) for span, new in refined)
        self._growth = list(accumulate(growths, initial=0))
        gains = (new.count("\n") - lines.text.count("\n", *span) for span, new in refined)
        self._gained_lines = list(accumulate(gains, initial=0))

    def __call__(self, span: Span) -> range:
        """Its new lines, with the edits that it shares text with and insertions at its ends."""
        first = bisect_left(self._spans, (span.start, span.start), key=lambda x: (x.end, x.start))
        stop = bisect_right(self._spans, (span.end, span.end))
        covered = [span, *self._spans[first:stop]]
        start, end = min(x.start for x in covered), max(x.end for x in covered)
        new_end = end + self._growth[stop]
        is_in_line = new_end > 0 and self._edited[new_end - 1] != "\n"
        return range(
            self._lines.number_at(start) + self._gained_lines[first],
            self._lines.number_at(end) + self._gained_lines[stop] + is_in_line,
        )


def _refined(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """Without the lines that an edit writes again as they are."""
    return [
        small.shifted(edit.span.start)
        for edit in edits
        for small in small_edits(edit.span.of(text), edit.text)
    ]
