"""Where each of a text's pieces starts, kept cheaply from one version to the next."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

_MANY = 200_000


def offsets(values: list[int]) -> Sequence[int]:
    """An array takes a fifth of a list's memory, but is slower to fill."""
    return array("q", values) if len(values) > _MANY else values


class Starts:
    """Of each piece, and of the one after them.

    All from `gap` on are `shift` further than their values say, so that a change costs only its
    distance from the last one.
    """

    def __init__(self, values: list[int], gap: int = 0, shift: int = 0) -> None:
        self._values, self._gap, self._shift = offsets(values), gap, shift

    @classmethod
    def of(cls, sizes: Iterable[int]) -> "Starts":
        return cls(list(accumulate(sizes, initial=0)))

    def __getitem__(self, number: int) -> int:
        value = self._values[number]
        return value if 0 <= number < self._gap else value + self._shift

    def number_at(self, offset: int) -> int:
        """The last piece that starts at or before the offset."""
        values, gap = self._values, self._gap
        if offset < values[gap] + self._shift:
            return bisect_right(values, offset, 0, gap) - 1
        return bisect_right(values, offset - self._shift, gap) - 1

    def replaced(self, numbers: range, sizes: Iterable[int]) -> "Starts":
        """With other pieces in the place of some."""
        values, gap, shift = list(self._values), self._gap, self._shift
        first, stop = numbers.start, numbers.stop
        if shift:
            values[gap:first] = [value + shift for value in values[gap:first]]
            values[stop:gap] = [value - shift for value in values[stop:gap]]
        *new, end = accumulate(sizes, initial=self[first])
        shift = end - values[stop]
        values[first:stop] = new
        return Starts(values, first + len(new), shift)
