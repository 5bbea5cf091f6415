"""The lines of a stretch that the file has too, and the runs that they form."""

from enum import IntEnum
from typing import NamedTuple

from regraft.snippets.headers import continues, definition_name, is_directive
from regraft.snippets.outline import definitions_named, line_before, line_from
from regraft.source import Source
from regraft.text.lines import depth
from regraft.text.tokens import WORD, squeeze

_SURE_RUN = 3
_MOST_PLACES = 500


class Way(IntEnum):
    UP = -1
    DOWN = 1


class Pair(NamedTuple):
    row: int
    """A line of the stretch."""
    number: int
    """The same line in the file."""

    def is_beyond(self, other: "Pair", way: Way) -> bool:
        return (self.row - other.row) * way > 0 and (self.number - other.number) * way > 0


class Quotes:
    def __init__(self, lines: list[str], source: Source, within: range) -> None:
        self.lines, self.source, self._within = lines, source, within
        self._keys = {row: squeeze(line) for row, line in enumerate(lines) if line.strip()}
        self.rows = list(self._keys)
        self.words = {row: len(WORD.findall(lines[row])) for row in self.rows}
        self._equal = {key: source.index.numbers_of(key, within) for key in self._keys.values()}
        names = {row: definition_name(lines[row], source.syntax.language) for row in self.rows}
        self.namesakes = {
            row: definitions_named(name, source, within) for row, name in names.items() if name
        }
        self._new = self._inside_new_definitions()

    def places(self, row: int) -> list[int]:
        """A definition is itself even with another signature."""
        if row in self._new:
            return []
        return (self._equal[self._keys[row]] or self.namesakes.get(row, []))[:_MOST_PLACES]

    def is_telling(self, row: int) -> bool:
        """Whether the line has words, and only one place."""
        return self.words[row] > 0 and len(self.places(row)) == 1

    def rows_after(self, row: int, way: Way) -> range:
        return range(row + 1, len(self.lines)) if way == Way.DOWN else range(row - 1, -1, -1)

    def line_after(self, number: int, way: Way) -> int | None:
        if way == Way.UP:
            return line_before(self.source, number, self._within.start)
        return line_from(self.source, number + 1, self._within.stop)

    def run(self, start: Pair, way: Way) -> list[Pair]:
        """The start, and the lines from there on that are equal, blank ones aside."""
        run = [start]
        for row in filter(self._keys.__contains__, self.rows_after(start.row, way)):
            number = self.line_after(run[-1].number, way)
            if number is None or self.source.index.squeezed(number) != self._keys[row]:
                break
            run.append(Pair(row, number))
        return run

    def sure_end(self, way: Way) -> list[Pair]:
        """The run at that end of the stretch, outward, if it is long and stands in one place."""
        row, inward = self.rows[0 if way == Way.UP else -1], Way(-way)
        places = self._equal[self._keys[row]][:_MOST_PLACES]
        runs = sorted((self.run(Pair(row, number), inward) for number in places), key=len)
        if not runs or (len(runs) > 1 and len(runs[-2]) == len(runs[-1])):
            return []
        run = runs[-1]
        following = self.rows_after(run[-1].row, inward)[:1]
        extent = abs(run[-1].row - row) + 1 + any(n not in self._keys for n in following)
        has_header = any(pair.row in self.namesakes for pair in run)
        return run[::-1] if extent >= _SURE_RUN or has_header else []

    def _inside_new_definitions(self) -> set[int]:
        """Their lines are new, however much they look like another definition's."""
        inside: set[int] = set()
        level: int | None = None
        for row in self.rows:
            line = self.lines[row]
            is_under = level is not None and depth(line) + continues(line) > level
            if is_under or (level is not None and is_directive(line, self.source.syntax.language)):
                inside.add(row)
            else:
                level = depth(line) if self.namesakes.get(row) == [] else None
        return inside
