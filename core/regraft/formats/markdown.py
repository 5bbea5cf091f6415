"""The Markdown that chats put around code: margins and fences."""

import re
from dataclasses import dataclass

from regraft.text.spans import Span

MARGIN = r"(?:[ \t]*+>{1,2}+(?=[ \n]))*+[ \t\xa0]*+"
"""A pattern for what list items and quotes put before a line."""

_TAG = "(?:source|sourcecode|code|codeblock|pre)"
FENCE = (
    r"(?:[-*+] ++|\d{1,3}[.)] ++)?"
    rf"(?P<mark>`{{3,}}+|~{{3,}}+|(?:</?{_TAG}(?: [^<>\n]*+)?>)++)(?P<info>[^`<\n]*+)$"
)
"""A pattern for a line, after its margin, that opens or closes a fence."""
FENCE_LINE = re.compile(rf"^{MARGIN}{FENCE}", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Fence:
    """A line that opens or closes a fence."""

    mark: str
    info: str
    span: Span

    @classmethod
    def of(cls, line: re.Match[str]) -> "Fence":
        return cls(line["mark"], line["info"].strip(), Span(*line.span()))

    @property
    def can_open(self) -> bool:
        return not self.mark.startswith("</")

    def closes(self, opening: "Fence") -> bool:
        if opening.mark.startswith("<"):
            return not self.can_open
        return not self.info and self.mark.startswith(opening.mark)


def closing_fence(text: str, opening: Fence, within: Span) -> Fence | None:
    """The line that closes a fence, passing over inner fences that name a language."""
    inner = False
    for line in FENCE_LINE.finditer(text, *within):
        if line["info"].strip():
            inner = True
        elif inner:
            inner = False
        elif (fence := Fence.of(line)).closes(opening):
            return fence
    return None


def without_margin(lines: str, margin: str) -> str:
    """Whole lines without the margin of their list item or quote.

    Indentation that some line lacks is the code's own, and stays.
    """
    if not margin:
        return lines
    quote = margin.rstrip()
    split = lines.split("\n")
    if not quote and not all(line.startswith(margin) or not line.strip() for line in split):
        return lines
    return "\n".join(
        line.removeprefix(margin if line.startswith(margin) else quote) for line in split
    )
