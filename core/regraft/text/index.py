"""A text in the form in which misquotes of it can be looked up at the speed of `bytes.find`."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from regraft.text.lines import Lines
from regraft.text.starts import Starts, offsets
from regraft.text.tokens import squeeze

_MOST_HITS_KEPT, _LONGEST_KEPT = 256, 1024
_MOST_UNCHAINED = 200
"""So many changed lines are looked through one by one, before all are chained again."""


class _Chains:
    """Where each form of line stands. A list for each form takes four times as long to build."""

    def __init__(self, lines: list[bytes]) -> None:
        self.length = len(lines)
        self._last: dict[bytes, int] = {}
        above = []
        for number, line in enumerate(lines):
            above.append(self._last.get(line, -1))
            self._last[line] = number
        self._above = offsets(above)

    def numbers_of(self, line: bytes) -> list[int]:
        numbers, number = [], self._last.get(line, -1)
        while number >= 0:
            numbers.append(number)
            number = self._above[number]
        return numbers[::-1]


class _Chained(NamedTuple):
    """The chains of some version, which has so many first and last lines in common with this."""

    chains: _Chains
    head: int
    tail: int


class SearchIndex:
    """The squeezed lines, run together. A hit is only a lead: squeezing forgets too much."""

    def __init__(self, lines: Lines, earlier: "SearchIndex | None" = None) -> None:
        """What an earlier version shares is not squeezed again."""
        self._of = lines
        self._lines: list[bytes] = earlier._lines.copy() if earlier else []
        replaced, span = (earlier._of if earlier else Lines("")).replaced_in(lines.text)
        new = squeeze(span.of(lines.text)).split(b"\n")[:-1]
        self._lines[replaced.start : replaced.stop] = new
        self._text = b"".join(self._lines)
        starts = earlier._starts if earlier else Starts.of([])
        self._starts: Starts = starts.replaced(replaced, map(len, new))
        self._first_hits: dict[bytes, int] = {}
        self._numbers: dict[bytes, list[int]] = {}
        self._chained: _Chained | None = None
        if earlier and earlier._chained:
            chains, head, tail = earlier._chained
            head, tail = min(head, replaced.start), min(tail, len(earlier._lines) - replaced.stop)
            if len(self._lines) - head - tail <= _MOST_UNCHAINED:
                self._chained = _Chained(chains, head, tail)

    def find(self, text: str, within: range, *, whole_lines: bool) -> Iterator[range]:
        """The runs of lines that hold the text, however it is wrapped; one per first line."""
        needle = squeeze(text).replace(b"\n", b"")
        starts = self._starts
        at, limit = starts[within.start], starts[within.stop]
        if len(needle) <= _LONGEST_KEPT and limit - at == len(self._text):
            at = self._first_hit(needle)
        while needle and at >= 0 and (at := self._text.find(needle, at, limit)) >= 0:
            end = at + len(needle)
            first, stop = starts.number_at(at), starts.number_at(end - 1) + 1
            if not whole_lines or (starts[first] == at and starts[stop] == end):
                yield range(first, stop)
            at = starts[first + 1]

    def squeezed(self, number: int) -> bytes:
        return self._lines[number]

    def numbers_of(self, squeezed: bytes, within: range) -> list[int]:
        """The lines that have this squeezed form, in order."""
        if (numbers := self._numbers.get(squeezed)) is None:
            numbers = self._look_up(squeezed)
            if len(numbers) > 1:
                self._numbers[squeezed] = numbers
        return numbers[bisect_left(numbers, within.start) : bisect_left(numbers, within.stop)]

    def _first_hit(self, needle: bytes) -> int:
        """Several steps seek the same text, and each switch in a review plans them again."""
        if (at := self._first_hits.get(needle)) is None:
            if len(self._first_hits) >= _MOST_HITS_KEPT:
                self._first_hits.clear()
            at = self._first_hits[needle] = self._text.find(needle)
        return at

    def _look_up(self, squeezed: bytes) -> list[int]:
        lines = self._lines
        self._chained = self._chained or _Chained(_Chains(lines), len(lines), len(lines))
        if not squeezed:
            return []
        chains, head, tail = self._chained
        known, growth = chains.numbers_of(squeezed), len(lines) - chains.length
        changed = range(head, len(lines) - tail)
        return [
            *(number for number in known if number < head),
            *(number for number in changed if lines[number] == squeezed),
            *(number + growth for number in known if number >= max(head, chains.length - tail)),
        ]
