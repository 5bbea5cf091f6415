"""Reading a block line by line, without the margin of its list item or quote."""

import re
from dataclasses import dataclass, field

from regraft.formats.markdown import MARGIN

_MARGIN = re.compile(MARGIN)


@dataclass(slots=True)
class Cursor:
    """Stands on a line, which is None once the text has ended."""

    text: str
    start: int
    margin: str
    line: str | None = field(init=False)
    end: int = field(init=False)

    @classmethod
    def at(cls, text: str, start: int) -> "Cursor":
        """On the first line of a block, whose margin all its lines share."""
        margin = _MARGIN.match(text, start)
        return cls(text, start, margin[0] if margin else "")

    def __post_init__(self) -> None:
        end = self.text.find("\n", self.start)
        self.end = len(self.text) if end < 0 else end
        line = self.text[self.start : self.end]
        if self.start >= len(self.text):
            self.line = None
        elif line.startswith(self.margin):
            self.line = line[len(self.margin) :]
        else:
            self.line = "" if line.rstrip() == self.margin.rstrip() else line

    def next(self) -> "Cursor":
        return Cursor(self.text, self.end + 1, self.margin)

    def past_blanks(self) -> "Cursor":
        cursor = self
        while cursor.line is not None and not cursor.line.strip():
            cursor = cursor.next()
        return cursor

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return None if self.line is None else pattern.match(self.line)

    def starts_with(self, prefix: str | tuple[str, ...]) -> bool:
        return self.line is not None and self.line.startswith(prefix)
