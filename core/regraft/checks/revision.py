"""A file before and after its edits, and what a check can say about that."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from regraft.source import Source
from regraft.text.spans import Edit, Span

SUSPECT = "syntax_suspect"
"""The code of a syntax error that only warns."""


class Finding(NamedTuple):
    span: Span
    """In the text after the edits."""
    code: str
    message: str


@dataclass(frozen=True)
class Revision:
    before: Source
    after: Source
    edits: list[Edit]

    @cached_property
    def written(self) -> list[Span]:
        """Where the text of each edit stands afterwards."""
        spans, growth = [], 0
        for (start, end), text in self.edits:
            spans.append(Span(start + growth, start + growth + len(text)))
            growth += len(text) - (end - start)
        return spans

    def distance(self, span: Span) -> int:
        """How far a place in the new text is from the nearest edit."""
        return min(max(edit.start - span.end, span.start - edit.end, 0) for edit in self.written)

    def syntax_code(self, *, parsed_before: bool) -> str:
        """A new file may be a template or a fixture, so only a sound one can be broken."""
        return "syntax" if parsed_before and self.before.text.strip() else SUSPECT
