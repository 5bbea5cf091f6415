"""Which lines of one text stand for which lines of another.

Runs of equal lines are pinned first, by rapidfuzz. Only the small gaps between them are
searched in Python, for lines that are alike or are wrapped differently.

The old side may have wildcards (`line.wildcard`). Each takes any run of new lines at no cost.
Where the lines between two wildcards fit in several places, they get the earliest.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from regraft.alignment.line import Line, comments_of, tokens_of
from regraft.alignment.pairing import Pairing, pair_up
from regraft.cancelling import checkpoint
from regraft.text.diffing import Run, shared_runs
from regraft.values import frozen

_SMALL_GAP = 400
_LARGEST_GAP = 10_000
"""Both in pairs of lines. A larger gap with no equal line in it is left unpaired."""
_LONG_QUOTE = 40
_REACH = 40
"""How many new lines, beyond their own number, the lines at a large gap's end are sought in."""
_WORD = 1000
"""What a word adds to a run's weight. A line adds one, which breaks ties."""

_Places = dict[Hashable, list[int]]


class Link:
    """Lines that stand for each other. A side is empty where only the other has the line."""

    __slots__ = ("is_paired", "is_wildcard", "new", "old", "same_code")

    def __init__(self, old: Sequence[Line], new: Sequence[Line]) -> None:
        self.old, self.new = old, new
        self.is_wildcard = bool(old) and old[0].is_wildcard
        """Then `new` is its run. Of several wildcards between two pairs, the first has it all."""
        self.is_paired = bool(old and new) and not self.is_wildcard
        self.same_code = self.is_paired and tokens_of(old) == tokens_of(new)

    @property
    def same(self) -> bool:
        return self.same_code and comments_of(self.old) == comments_of(self.new)

    @property
    def is_copy(self) -> bool:
        """The same, and not wrapped in another way."""
        return len(self.old) == len(self.new) == 1 and self.old[0].key == self.new[0].key

    @property
    def is_remark(self) -> bool:
        return all(line.is_remark for line in self.new or self.old)


def align(old: Sequence[Line], new: Sequence[Line]) -> list[Link]:
    """Links that cover both texts, in order."""
    return _links(old, new, _Aligner(old, new).pairings(open_ends=False), range(len(new)))


def align_within(old: Sequence[Line], window: Sequence[Line]) -> list[Link]:
    """Links that cover `old` and the stretch of the window that it fits best."""
    pairings = _Aligner(old, window).pairings(open_ends=True)
    stretch = range(pairings[0].new.start, pairings[-1].new.stop) if pairings else range(0)
    return _links(old, window, pairings, stretch)


def _links(
    old: Sequence[Line], new: Sequence[Line], pairings: list[Pairing], stretch: range
) -> list[Link]:
    links: list[Link] = []
    i, j = 0, stretch.start
    for a, b in [*pairings, Pairing(range(len(old), len(old)), range(stretch.stop, stretch.stop))]:
        for line in old[i : a.start]:
            links.append(Link([line], new[j : b.start] if line.is_wildcard else []))
            j += len(links[-1].new)
        links += (Link([], [line]) for line in new[j : b.start])
        if a:
            links.append(Link(old[a.start : a.stop], new[b.start : b.stop]))
        i, j = a.stop, b.stop
    return links


@frozen()
class _Gap:
    """Lines yet to be paired. At an open end, lines of the new side are free to skip."""

    old: range
    new: range
    open_start: bool
    open_end: bool


class _Chain(NamedTuple):
    """Runs in order: where the last one stops on the new side, and what they weigh together."""

    stop: int
    weight: int
    runs: list[Run]


class _Aligner:
    def __init__(self, old: Sequence[Line], new: Sequence[Line]) -> None:
        self.old, self.new = old, new
        self.old_keys = [None if line.is_wildcard else line.key for line in old]
        self.new_keys = [line.key for line in new]
        self.wildcards = [i for i, line in enumerate(old) if line.is_wildcard]

    def pairings(self, *, open_ends: bool) -> list[Pairing]:
        found: list[Pairing] = []
        gaps = [_Gap(range(len(self.old)), range(len(self.new)), open_ends, open_ends)]
        while gaps:
            checkpoint()
            gap = gaps.pop()
            cells = len(gap.old) * len(gap.new)
            if cells == 0:
                continue
            worth_pinning = cells > _SMALL_GAP or (gap.open_start and gap.open_end)
            runs = self._equal_ends(gap) or (self._pins(gap) if worth_pinning else [])
            if runs:
                found += (
                    Pairing(range(i + n, i + n + 1), range(j + n, j + n + 1))
                    for i, j, size in runs
                    for n in range(size)
                )
                gaps += _between(gap, runs)
            elif cells <= _LARGEST_GAP:
                ends = gap.open_start, gap.open_end
                found += pair_up(self.old, self.new, Pairing(gap.old, gap.new), *ends)
            else:
                gaps += _near_closed_ends(gap, self._pieces(gap))
        return sorted(found, key=lambda pairing: pairing.old.start)

    def _equal_ends(self, gap: _Gap) -> list[Run]:
        """The equal lines that continue a closed end."""
        if not gap.open_start and (size := self._count_equal(gap.old, gap.new)):
            return [Run(gap.old.start, gap.new.start, size)]
        if not gap.open_end and (size := self._count_equal(gap.old[::-1], gap.new[::-1])):
            return [Run(gap.old.stop - size, gap.new.stop - size, size)]
        return []

    def _count_equal(self, old: range, new: range) -> int:
        pairs = enumerate(zip(old, new, strict=False))
        unequal = (n for n, (i, j) in pairs if self.old_keys[i] != self.new_keys[j])
        return next(unequal, min(len(old), len(new)))

    def _pins(self, gap: _Gap) -> list[Run]:
        """The equal runs that can be trusted before the lines around them are known."""
        if len(pieces := self._pieces(gap)) > 1:
            # A piece at a closed end belongs near that end, however well it fits far away.
            free = pieces[0 if gap.open_start else 1 : None if gap.open_end else -1]
            return self._heaviest_chain(free, gap.new)
        if len(gap.old) <= _LONG_QUOTE:
            weight, runs = self._heaviest_runs(gap.old, self._places(gap.new))
            return runs[:1] if weight > _WORD else []
        old = self.old_keys[gap.old.start : gap.old.stop]
        new = self.new_keys[gap.new.start : gap.new.stop]
        runs = [Run(gap.old[i], gap.new[j], size) for i, j, size in shared_runs(old, new)]
        in_old, in_new = Counter(old), Counter[Hashable](new)
        unique = {key for key, count in in_old.items() if count == 1 == in_new[key]}
        sure = [r for r in runs if not unique.isdisjoint(self.old_keys[r.old : r.old + r.size])]
        return sure or runs

    def _pieces(self, gap: _Gap) -> list[range]:
        """The gap's old lines, cut at the wildcards."""
        cuts = [gap.old.start - 1, *(i for i in self.wildcards if i in gap.old), gap.old.stop]
        return [range(above + 1, below) for above, below in pairwise(cuts)]

    def _heaviest_chain(self, pieces: list[range], new: range) -> list[Run]:
        """A run from each piece, in order. Of pieces that cross, the lighter go without."""
        places, chains = self._places(new), [_Chain(new.start, 0, [])]
        for piece in filter(None, pieces):
            weight, runs = self._copies(piece, places, new) or self._heaviest_runs(piece, places)
            longer = [
                _Chain(run.new + run.size, chain.weight + weight, [*chain.runs, run])
                for chain in chains
                if (run := next((run for run in runs if run.new >= chain.stop), None))
            ]
            by_stop, chains = sorted(chains + longer, key=lambda c: (c.stop, -c.weight)), []
            for chain in by_stop:
                if not chains or chain.weight > chains[-1].weight:
                    chains.append(chain)
        return chains[-1].runs

    def _places(self, new: range) -> _Places:
        places: _Places = defaultdict(list)
        for j in new:
            places[self.new_keys[j]].append(j)
        return places

    def _copies(self, old: range, places: _Places, new: range) -> tuple[int, list[Run]] | None:
        """What `_heaviest_runs` gives where all the lines are equal, without its quadratic time."""
        keys = self.old_keys[old.start : old.stop]
        rarest = min(range(len(old)), key=lambda n: len(places.get(keys[n], ())))
        starts = (j - rarest for j in places.get(keys[rarest], ()))
        runs = [
            Run(old.start, j, len(old))
            for j in starts
            if new.start <= j <= new.stop - len(old) and self.new_keys[j : j + len(old)] == keys
        ]
        return (sum(self.old[i].words * _WORD + 1 for i in old), runs) if runs else None

    def _heaviest_runs(self, old: range, places: _Places) -> tuple[int, list[Run]]:
        """The equal runs with the most words, and of those the longest; and what each weighs."""
        best: list[Run] = []
        most = 0
        ending_at: dict[int, tuple[int, int]] = {}
        for i in old:
            checkpoint()
            earlier, ending_at = ending_at, {}
            for j in places.get(self.old_keys[i], ()):
                size, weight = earlier.get(j - 1, (0, 0))
                size, weight = ending_at[j] = size + 1, weight + self.old[i].words * _WORD + 1
                if weight > most:
                    best, most = [], weight
                if weight == most:
                    best.append(Run(i + 1 - size, j + 1 - size, size))
        return most, best


def _near_closed_ends(gap: _Gap, pieces: list[range]) -> Iterator[_Gap]:
    """Of a gap that is too large to search, the parts from a closed end to a wildcard."""
    if len(pieces) == 1:
        return
    first, last, new = pieces[0], pieces[-1], gap.new
    above, below = (len(piece) and len(piece) + _REACH for piece in (first, last))
    middle = len(new) * above // (above + below or 1)
    if not gap.open_start:
        yield _Gap(first, new[:middle][:above], False, True)
    if not gap.open_end:
        yield _Gap(last, new[middle:][-below:], True, False)


def _between(gap: _Gap, runs: list[Run]) -> list[_Gap]:
    gaps = []
    i, j, open_start = gap.old.start, gap.new.start, gap.open_start
    for run in runs:
        gaps.append(_Gap(range(i, run.old), range(j, run.new), open_start, False))
        i, j, open_start = run.old + run.size, run.new + run.size, False
    return [*gaps, _Gap(range(i, gap.old.stop), range(j, gap.new.stop), False, gap.open_end)]
