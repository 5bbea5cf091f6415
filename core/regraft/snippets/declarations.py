"""Imports and top-level variables, which their names place."""

from regraft.snippets.headers import is_import
from regraft.snippets.loose import adding_imports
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
    wanted = _words(new, snippet)
    is_list = len(new.body) > 0 or "," in snippet.lines[new.header]
    for old in (old for old in top if is_import(source.lines[old.header])):
        has, header = _words(old, source), source.lines[old.header]
        lead = 2 if has[0] == "from" else 1
        if has[:lead] != wanted[:lead]:
            continue
        if set(has) == set(wanted):
            return [Proposal()]
        if is_list and set(has) < set(wanted):
            return new_version(new, old, snippet, source)
        if header == snippet.lines[new.header] and header.endswith("("):
            dropping = Proposal((), ("drop the imports that the snippet leaves out",))
            return [dropping + x for x in new_version(new, old, snippet, source)]
    return [Proposal((adding_imports(new.lines_in(snippet), source),))]


def _words(statement: Statement, text: Source) -> list[str]:
    return WORD.findall(join_lines(text.lines.all[statement.header : statement.numbers.stop]))
