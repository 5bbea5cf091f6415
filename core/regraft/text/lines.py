"""Lines as LSP counts them: only LF, CRLF and CR end one."""

from collections.abc import Iterable

from regraft.text.patterns import lazy
from regraft.text.spans import Position, Range, Span
from regraft.text.starts import Starts

BOM = "\ufeff"
LINE_ENDING = lazy(r"\r\n|\r|\n")


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def split_lines(text: str) -> list[str]:
    """The lines of an LF text, without their endings."""
    return text.removesuffix("\n").split("\n") if text else []


def join_lines(lines: list[str]) -> str:
    return "\n".join(lines) + "\n" if lines else ""


def filled(lines: Iterable[str]) -> list[str]:
    """The lines that are not blank."""
    return [line for line in lines if line.strip()]


def margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def depth(line: str) -> int:
    return len(margin(line).expandtabs(4))


class Lines:
    """An LF text as lines, with conversions between offsets and positions."""

    def __init__(self, text: str, earlier: "Lines | None" = None) -> None:
        """What an earlier version shares is not split again. Then both texts must end a line."""
        self.text = text
        if earlier is None:
            self.all = split_lines(text)
            self._starts = Starts.of([len(line) + 1 for line in self.all])
            return
        replaced, span = earlier.replaced_in(text)
        new = split_lines(span.of(text))
        self.all = earlier.all.copy()
        self.all[replaced.start : replaced.stop] = new
        self._starts = earlier._starts.replaced(replaced, [len(line) + 1 for line in new])

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, number: int) -> str:
        return self.all[number]

    def start(self, number: int) -> int:
        """The offset of a line. The one after the last starts where the text ends."""
        return min(self._starts[number], len(self.text))

    def number_at(self, offset: int) -> int:
        return self._starts.number_at(offset)

    def span(self, numbers: range) -> Span:
        """The text of whole lines, with their endings."""
        return Span(self.start(numbers.start), self.start(numbers.stop))

    def numbers(self, span: Span) -> range:
        """The lines that hold any of the span."""
        last = self.number_at(max(span.start, span.end - 1))
        return range(self.number_at(span.start), min(last + 1, len(self)))

    def replaced_in(self, text: str) -> tuple[range, Span]:
        """The lines from the first to the last that a later version changes, and their new text."""
        from regraft.text.diffing import common_ends  # The server starts without rapidfuzz.

        prefix, suffix = common_ends(self.text, text)
        stop = min(len(self), self.number_at(len(self.text) - suffix) + 1)
        numbers = range(self.number_at(prefix), stop)
        start, end = self.span(numbers)
        return numbers, Span(start, end + len(text) - len(self.text))

    def are_whole(self, span: Span) -> bool:
        return self.span(self.numbers(span)) == span

    def position(self, offset: int) -> Position:
        number = self.number_at(offset)
        return Position(number, offset - self._starts[number])

    def span_of(self, where: Range) -> Span:
        """As in LSP, a position past the end of its line, or of the text, means that end."""
        start, end = (
            self.start(line) + min(character, len(self[line]))
            if line < len(self)
            else len(self.text)
            for line, character in where
        )
        return Span(start, end)

    def range_of(self, span: Span) -> Range:
        return Range(self.position(span.start), self.position(span.end))
