"""Which of a block's changes a place already has.

SEARCH with those changes made is a truer quote of the file, and leaves only the others to merge.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from regraft.matching.alignment import Link, align, align_within
from regraft.matching.line import Line, tokens_of
from regraft.source import Source
from regraft.text.tokens import is_word

_COMMON_WORDS = frozenset(
    """None True False await break const continue def else false fn for from func function if
    import in let new nil null pass return self this true var while""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Change:
    """A stretch in which the halves differ, as indexes into their lines with text."""

    old: range
    new: range


class Progress:
    def __init__(self, search: Sequence[Line], replace: Sequence[Line]) -> None:
        self.search, self.replace = search, replace
        self.changes: list[Change] = []
        i = j = 0
        for same, links in _stretches(align(search, replace)):
            old = range(i, i := i + sum(len(link.old) for link in links))
            new = range(j, j := j + sum(len(link.new) for link in links))
            if not same:
                self.changes.append(Change(old, new))

    def made(self, links: list[Link], window: Sequence[Line], source: Source) -> list[Change]:
        """The changes that the window has, given the links from SEARCH to it."""
        before = _Standing(links)
        open_changes = [change for change in self.changes if not before.holds(change.old)]
        if not open_changes:
            return []
        after = _Standing(align_within(self.replace, window))
        made = [
            change
            for change in open_changes
            if after.holds(change.new)
            and before.file_lines(change.old) <= after.file_lines(range(len(self.replace)))
            and not self._only_out_of_sight(change, source)
        ]
        return made if made and self._is_evident(made, after) else []

    def search_after(self, made: list[Change], search: list[str], replace: list[str]) -> list[str]:
        """The lines of SEARCH with these changes made, blank lines and all."""
        lines = list(search)
        for change in reversed(made):
            new = replace[_with_blanks(self.replace, change.new)]
            lines[_with_blanks(self.search, change.old)] = new
        return lines

    def _only_out_of_sight(self, change: Change, source: Source) -> bool:
        """At the edge of a quote, nothing shows that a deleted line is not just further away."""
        at_edge = change.new.start == 0 or change.new.stop == len(self.replace)
        everywhere = range(len(source.lines))
        return (
            at_edge
            and not change.new
            and any(
                any(source.index.find(self.search[i].text, everywhere, whole_lines=True))
                for i in change.old
                if self.search[i].is_substantial
            )
        )

    def _is_evident(self, made: list[Change], after: "_Standing") -> bool:
        """Whether the new text stands in the old one's place, and not just somewhere."""
        new = {j for change in self.changes for j in change.new}
        context = (line for j, line in enumerate(self.replace) if j not in new and after.is_same(j))
        written = [self.replace[j] for change in made for j in change.new]
        removed = [self.search[i] for change in made for i in change.old]
        kept_names = set(filter(is_word, tokens_of(written))) & set(tokens_of(removed))
        return (
            sum(line.words for line in context) >= 2
            or sum(line.words for line in written) >= 5
            or not kept_names <= _COMMON_WORDS
        )


class _Standing:
    """How each line of one half of the block stands in the file."""

    def __init__(self, links: list[Link]) -> None:
        self._links = links
        self._link_of = [n for n, link in enumerate(links) for _ in link.old]

    def is_same(self, index: int) -> bool:
        return self._links[self._link_of[index]].same

    def holds(self, lines: range) -> bool:
        """Whether the file has these lines, and no code between them and their neighbours."""
        around = range(max(lines.start - 1, 0), min(lines.stop + 1, len(self._link_of)))
        if not around or not all(map(self.is_same, lines)):
            return False
        links = self._links[self._link_of[around[0]] : self._link_of[around[-1]] + 1]
        adjacent = all(link.old or (lines and link.is_remark) for link in links)
        return adjacent and (bool(lines) or all(link.is_paired for link in links))

    def file_lines(self, lines: range) -> set[int]:
        links = (self._links[self._link_of[index]] for index in lines)
        return {line.number for link in links for line in link.new if line.words}


def _stretches(links: list[Link]) -> Iterator[tuple[bool, list[Link]]]:
    """Runs of changed links and of unchanged ones. A blank line in SEARCH ends a run too."""
    paragraph, last = 0, -1

    def stretch(link: Link) -> tuple[bool, int]:
        nonlocal paragraph, last
        if link.old:
            paragraph += link.old[0].number > last + 1
            last = link.old[-1].number
        return link.same, paragraph

    return ((same, list(group)) for (same, _), group in groupby(links, key=stretch))


def _with_blanks(lines: Sequence[Line], indexes: range) -> slice:
    """From just after the line before to just before the line after."""
    start = lines[indexes.start - 1].number + 1 if indexes.start else 0
    return slice(start, lines[indexes.stop].number if indexes.stop < len(lines) else None)
