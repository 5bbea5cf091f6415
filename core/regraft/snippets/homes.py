"""Which of the file's definitions a snippet's definitions are new versions of."""

import re
from collections import Counter
from itertools import islice, product

from regraft.snippets.outline import Statement, definitions_named, parent_of, statement_at
from regraft.snippets.proposal import MOST_PROPOSALS
from regraft.source import Source
from regraft.text.tokens import squeeze

Homes = dict[Statement, Statement]
"""The file's statement for each of the snippet's that has one."""


def find_homes(shown: list[Statement], snippet: Source, source: Source) -> list[Homes]:
    """Each way to house them, in the blocks that have the most of their names."""
    namesakes = {s: found for s in shown if (found := _namesakes(s, snippet, source))}
    parents = {n: parent_of(source, n) for numbers in namesakes.values() for n in numbers}
    votes = Counter(
        parent
        for numbers in namesakes.values()
        for parent in dict.fromkeys(map(parents.get, numbers))
    )
    ways: list[Homes] = []
    for block in (parent for parent, count in votes.items() if count == max(votes.values())):
        options = (
            [n for n in found if parents[n] == block] or found for found in namesakes.values()
        )
        for headers in islice(product(*options), MOST_PROPOSALS):
            ways.append(_housed(dict(zip(namesakes, headers, strict=True)), snippet, source))
    return ways


def is_companion(new: Statement, old: Statement, snippet: Source, source: Source) -> bool:
    """Whether a namesake may be meant to stand beside the file's, as a setter or overload does."""
    differs = squeeze(snippet.lines[new.header]) != source.index.squeezed(old.header)
    return differs and _uses_its_name(new, snippet) and not _uses_its_name(old, source)


def _uses_its_name(statement: Statement, text: Source) -> bool:
    if not statement.is_definition or not statement.name:
        return False
    name = re.escape(statement.name)
    use = re.compile(rf"@{name}\.|(?<![.\w])(?:this\.)?{name}\(")
    return any(use.search(text.lines[n]) for n in statement.numbers if n != statement.header)


def _housed(headers: dict[Statement, int], snippet: Source, source: Source) -> Homes:
    """Of overloads with one namesake, the one with its signature is it, and the others are new."""

    def differs(new: Statement) -> bool:
        return squeeze(snippet.lines[new.header]) != source.index.squeezed(headers[new])

    owners: dict[int, Statement] = {}
    for new in sorted(headers, key=differs):
        owners.setdefault(headers[new], new)
    return {new: statement_at(source, header) for header, new in owners.items()}


def _namesakes(statement: Statement, snippet: Source, source: Source) -> list[int]:
    """Of several with the name, only those with the same first line and decorators, if any."""
    if not statement.is_definition or statement.name is None:
        return []
    numbers = definitions_named(statement.name, source, range(len(source.lines)))
    for start in (statement.numbers.start, statement.header):
        wanted = [squeeze(line) for line in snippet.lines.all[start : statement.header + 1]]
        if same := [n for n in numbers if _ending_at(n, len(wanted), source) == wanted]:
            return same
    return numbers[:MOST_PROPOSALS]


def _ending_at(last: int, count: int, source: Source) -> list[bytes]:
    return [source.index.squeezed(n) for n in range(max(0, last + 1 - count), last + 1)]
