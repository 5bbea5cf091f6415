"""A text in the form in which misquotes of it can be looked up at the speed of `bytes.find`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from regraft.text.lines import Lines
from regraft.text.tokens import squeeze


class SearchIndex:
    """The squeezed lines, run together. A hit is only a lead: squeezing forgets too much."""

    def __init__(self, lines: Lines) -> None:
        self._lines = squeeze(lines.text).split(b"\n")[: len(lines)]
        self._text = b"".join(self._lines)
        self._starts = [0, *accumulate(map(len, self._lines))]

    def find(self, text: str, within: range, *, whole_lines: bool) -> Iterator[range]:
        """The runs of lines that hold the text, however it is wrapped; one per first line."""
        needle = squeeze(text).replace(b"\n", b"")
        starts = self._starts
        at, limit = starts[within.start], starts[within.stop]
        while needle and (at := self._text.find(needle, at, limit)) >= 0:
            end = at + len(needle)
            first, stop = bisect_right(starts, at) - 1, bisect_right(starts, end - 1)
            if not whole_lines or (starts[first] == at and starts[stop] == end):
                yield range(first, stop)
            at = starts[first + 1]

    def squeezed(self, number: int) -> bytes:
        return self._lines[number]

    def numbers_of(self, squeezed: bytes, within: range) -> list[int]:
        """The lines that have this squeezed form, in order."""
        numbers = self._numbers.get(squeezed, [])
        return numbers[bisect_left(numbers, within.start) : bisect_left(numbers, within.stop)]

    @cached_property
    def _numbers(self) -> dict[bytes, list[int]]:
        numbers: dict[bytes, list[int]] = {}
        for number, line in enumerate(self._lines):
            if line:
                numbers.setdefault(line, []).append(number)
        return numbers
