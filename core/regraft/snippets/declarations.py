"""A snippet of imports and top-level variables, which their names place."""

import re

from regraft.snippets.headers import is_import
from regraft.snippets.imports import importing
from regraft.snippets.new_version import new_version
from regraft.snippets.outline import Statement, statements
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
        namesakes = [old for old in top if old.name == new.name]
        if is_import(snippet.lines[new.header]):
            forks.append(importing(new, snippet, source, alone=True))
        elif len(namesakes) == 1 and _supersedes(new, namesakes[0], snippet, source):
            forks.append(new_version(new, namesakes[0], snippet, source))
        else:
            return None
    return combinations(forks)


def _supersedes(new: Statement, old: Statement, snippet: Source, source: Source) -> bool:
    """Not if it builds on the old value, or lacks most of a list."""
    theirs, ours = _value(new, snippet), _value(old, source)
    wanted, has = set(WORD.findall(theirs)), set(WORD.findall(ours))
    loses_members = "," in ours and 2 * len(has & wanted) < len(has)
    builds_on_it = re.search(rf"""(?<![\w.$"']){re.escape(new.name or "")}\b""", theirs)
    return not (loses_members or builds_on_it)


def _value(statement: Statement, text: Source) -> str:
    return join_lines(text.lines.all[statement.header : statement.numbers.stop]).partition("=")[2]
