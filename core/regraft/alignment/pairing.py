"""The best way to pair a few lines with a few others: one to one, or one with its wrapped form."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Prefix

from regraft.alignment.line import Line
from regraft.cancelling import checkpoint
from regraft.text.tokens import CLOSERS

_ALIKE = 0.6
_SHARED_START = 8
_LONGEST_WRAP = 60


class Pairing(NamedTuple):
    old: range
    new: range


def pair_up(
    old: Sequence[Line], new: Sequence[Line], gap: Pairing, open_start: bool, open_end: bool
) -> list[Pairing]:
    """The pairings in the gap that gain the most.

    Lines of `new` cost to skip, except at an open end or a wildcard.
    """
    a, b = old[gap.old.start : gap.old.stop], new[gap.new.start : gap.new.stop]
    # gains[i][j] is the most that a[i:] and b[j:] can gain; moves[i][j] is how far to step for it.
    gains = [[0.0] * (len(b) + 1) for _ in range(len(a) + 1)]
    moves = [[(1, 0)] * (len(b) + 1) for _ in a]
    skips = [0.02 if line.is_remark else 0.3 * _weight(line) for line in b]
    if not open_end:
        for j in reversed(range(len(b))):
            gains[-1][j] = gains[-1][j + 1] - skips[j]
    for i in reversed(range(len(a))):
        checkpoint()
        row, below, is_wildcard = gains[i], gains[i + 1], a[i].is_wildcard
        for j in reversed(range(len(b))):
            best, move = below[j], (1, 0)
            skipping = row[j + 1] - (0 if is_wildcard else skips[j])
            if skipping > best:
                best, move = skipping, (0, 1)
            for gain, m, n in _ways_to_pair(a, i, b, j):
                if gain + gains[i + m][j + n] >= best:
                    best, move = gain + gains[i + m][j + n], (m, n)
            row[j], moves[i][j] = best, move

    i, j = 0, max(reversed(range(len(b) + 1)), key=gains[0].__getitem__) if open_start else 0
    pairings = []
    while i < len(a) and j < len(b):
        m, n = moves[i][j]
        if m and n:
            pairings.append(Pairing(gap.old[i : i + m], gap.new[j : j + n]))
        i, j = i + m, j + n
    return pairings


def _ways_to_pair(
    a: Sequence[Line], i: int, b: Sequence[Line], j: int
) -> Iterator[tuple[float, int, int]]:
    """Each way's gain, and the number of lines that it takes from either side."""
    left, right = a[i], b[j]
    if left.is_wildcard:
        return
    if left.tokens == right.tokens:
        yield _weight(left) * (1.1 if left.comment == right.comment else 1.0), 1, 1
        return
    # Code and the comment that it was turned into look alike, but are not one line.
    if left.is_comment == right.is_comment and (alike := likeness(left.flat, right.flat)):
        yield _weight(left) * alike**4, 1, 1
    if left.tokens[:1] == right.tokens[:1]:
        ours, theirs = _wrapped(a[i : i + _LONGEST_WRAP], b[j : j + _LONGEST_WRAP])
        alike = Indel.normalized_similarity(_flat(ours), _flat(theirs))
        if alike >= 0.85 and (len(ours) != len(theirs) or alike == 1):
            yield 1.1 * sum(map(_weight, ours)) * alike**4, len(ours), len(theirs)


def likeness(left: str, right: str) -> float:
    """Zero for lines that are not versions of one another."""
    alike = Indel.normalized_similarity(left, right)
    if alike >= _ALIKE:
        return alike
    shared = Prefix.similarity(left, right)
    is_start_alike = shared >= _SHARED_START and shared >= min(len(left), len(right)) // 2
    return _ALIKE if is_start_alike else 0.0


def _wrapped(a: Sequence[Line], b: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    """Lengthen the shorter side, line by line, for as long as it goes on like the other."""
    sides, taken, flats = (a, b), [1, 1], [a[0].flat, b[0].flat]
    while flats[0] != flats[1]:
        short = int(len(flats[1]) < len(flats[0]))
        following = sides[short][taken[short] : taken[short] + 1]
        if not following or following[0].is_wildcard:
            break
        if following[0].is_comment != sides[short][0].is_comment:
            break
        longer, other = flats[short] + following[0].flat, flats[1 - short]
        continues = longer.startswith(other) or other.startswith(longer)
        if not continues and Indel.distance(longer, other) >= Indel.distance(*flats):
            break
        flats[short] = longer
        taken[short] += 1
    return _closed(a, taken[0], flats), _closed(b, taken[1], flats[::-1])


def _closed(side: Sequence[Line], taken: int, flats: list[str]) -> Sequence[Line]:
    """Take along the bracket that a formatter added in order to wrap the line."""
    if not 1 < taken < len(side) or side[taken].flat not in CLOSERS:
        return side[:taken]
    own, other = (flat.count("(") - flat.count(")") for flat in flats)
    return side[: taken + (own > other)]


def _flat(lines: Sequence[Line]) -> str:
    return "".join(line.flat for line in lines)


def _weight(line: Line) -> float:
    return (0.5 + min(line.words, 10)) * (0.5 if line.is_remark else 1.0)
