"""Resolves a block that gives a file's whole text."""

from dataclasses import replace

from regraft.merging.merge import edits_for
from regraft.planning.resolution import Placement, Refusal, Resolution
from regraft.results import Status
from regraft.source import Source
from regraft.text.spans import Edit, Span


def resolve_write(text: str, source: Source) -> Resolution:
    """`source` is empty for a file that does not exist yet."""
    overwrite = whole_text(text, source)
    if not source.text.strip() or not overwrite.edits:
        return overwrite
    end = Span(len(source.text), len(source.text))
    added = Source(source.name, text).text
    if added and source.text.endswith("\n" + added):
        return Placement(source, (Span(end.start - len(added), end.end),), ())
    append = Placement(source, (end,), (Edit(end, added),), label="Append to the file")
    return Refusal(
        Status.EXISTS,
        "The block writes a whole file, but the file exists. Choose to overwrite or to append.",
        (replace(overwrite, label="Overwrite the file"), *([append] if added else [])),
    )


def whole_text(text: str, source: Source) -> Placement:
    """A file with text keeps its own way of ending."""
    new, whole = Source(source.name, text), Span(0, len(source.text))
    final_newline = None if source.text or not new.text else not new.lacks_final_newline
    edits = tuple(edits_for(whole, new.text, source))
    return Placement(source, (whole,), edits, final_newline=final_newline)
