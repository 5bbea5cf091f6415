"""Whether a code fence is meant as an edit, or only illustrates something."""

from regraft.blocks import Snippet
from regraft.snippets.anchoring import anchorings
from regraft.snippets.declarations import as_declarations
from regraft.snippets.outline import statements
from regraft.snippets.stretches import stretches_of
from regraft.source import Source
from regraft.syntax.languages import fence_fits
from regraft.text.lines import split_lines


def is_an_edit(snippet: Snippet, source: Source) -> bool:
    """`source` is empty for a file that is absent, and nameless too where no file is known."""
    if not fence_fits(snippet.language, source.name):
        return False
    if not snippet.tentative or snippet.before or stretches_of(snippet.text, source) is not None:
        return True
    return bool(source.text) and (
        _defines(snippet.text, source) or _is_framed(snippet.text, source)
    )


def _defines(text: str, source: Source) -> bool:
    shown = Source(source.name, text)
    found = statements(shown, range(len(shown.lines)))
    return any(s.is_definition for s in found) or as_declarations(found, shown, source) is not None


def _is_framed(text: str, source: Source) -> bool:
    """Whether its first and its last line are the file's."""
    lines = split_lines(text.strip("\n"))
    found = anchorings(lines, source, range(len(source.lines))) if text.strip() else []
    return any((x.pairs[0].row, x.pairs[-1].row) == (0, len(lines) - 1) for x in found)
