"""A statement of a snippet in the place of the file's."""

import re

from regraft.snippets.omissions import keeping_or_deleting, omissions
from regraft.snippets.outline import (
    Statement,
)
from regraft.snippets.proposal import Proposal, margins_from
from regraft.source import Source
from regraft.text.lines import margin

_EXPORT = re.compile(r"\s*(export (?:default )?)")


def new_version(new: Statement, old: Statement, snippet: Source, source: Source) -> list[Proposal]:
    """Comments, decorators and an `export` that the snippet does not show stay."""
    if (export := _EXPORT.match(source.lines[old.header])) and "export" not in snippet.text:
        at = snippet.lines.start(new.header) + len(margin(snippet.lines[new.header]))
        snippet = Source(snippet.name, snippet.text[:at] + export[1] + snippet.text[at:])
    above = snippet.lines.all[new.numbers.start : new.header]
    is_comment = source.syntax.language.is_comment
    start = old.header
    if any(map(is_comment, above)):
        start = old.numbers.start
    while above and start > old.numbers.start and not is_comment(source.lines[start - 1]):
        start -= 1
    margins = margins_from([(new.header, old.header)], snippet.lines.all, source)
    own = range(start, old.numbers.stop)
    omitted = omissions(
        range(new.header, new.numbers.stop), range(old.header, own.stop), snippet, source
    )
    return keeping_or_deleting(new.numbers, own, omitted, margins, snippet, source)
