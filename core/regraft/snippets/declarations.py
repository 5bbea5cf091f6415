"""Imports and top-level variables, which their names place."""

from regraft.snippets.headers import is_import
from regraft.snippets.loose import adding_imports
from regraft.snippets.new_version import new_version
from regraft.snippets.outline import (
    Statement,
    statements,
)
from regraft.snippets.proposal import Proposal, combinations
from regraft.source import Source
from regraft.text.lines import join_lines
from regraft.text.tokens import WORD


def as_declarations(
    shown: list[Statement], snippet: Source, source: Source
) -> list[Proposal] | None:
    """None unless each statement is an import, or a variable that the file sets once at its top."""
    if not shown or not all(s.name or is_import(snippet.lines[s.header]) for s in shown):
        return None
    top = statements(source, range(len(source.lines)))
    forks = []
    for new in shown:
        if is_import(snippet.lines[new.header]):
            forks.append(importing(new, top, snippet, source))
        elif len(namesakes := [old for old in top if old.name == new.name]) == 1:
            forks.append(new_version(new, namesakes[0], snippet, source))
        else:
            return None
    return combinations(forks)


def importing(
    new: Statement, top: list[Statement], snippet: Source, source: Source
) -> list[Proposal]:
    """An import that lists more than one of the file's is its new version."""
    lines = new.lines_in(snippet)
    imports = [old for old in top if is_import(source.lines[old.header])]
    wanted = set(WORD.findall(join_lines(snippet.lines.all[new.header : new.numbers.stop])))
    for old in imports:
        own = source.lines.all[old.header : old.numbers.stop]
        has = set(WORD.findall(join_lines(own)))
        if has == wanted:
            return [Proposal()]
        if has < wanted and "," in join_lines(lines):
            return new_version(new, old, snippet, source)
    return [Proposal((adding_imports(lines, source),))]
