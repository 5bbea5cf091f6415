"""A line with text, reduced to what alignment compares."""

from collections.abc import Sequence
from dataclasses import dataclass

from regraft.source import Source
from regraft.syntax.languages import Language
from regraft.text.spans import Span
from regraft.text.tokens import SEPARATORS, is_word, loose_tokens


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    tokens: tuple[str, ...]
    """Loose tokens, without separators and without a comment that follows code."""
    comment: tuple[str, ...]
    flat: str
    words: int
    is_comment: bool
    is_remark: bool
    """A comment or, where a syntax tree can tell, any line of a block comment or docstring."""

    @property
    def is_substantial(self) -> bool:
        return self.words > 0 and not self.is_remark


def describe(lines: Sequence[str], language: Language) -> list[Line]:
    """The lines that are not blank."""
    return [_line(number, text, language) for number, text in enumerate(lines) if text.strip()]


def describe_in_file(source: Source, number: int) -> Line | None:
    """None for a blank line."""
    text, start = source.lines[number], source.lines.start(number)
    if not text.strip():
        return None
    span = Span(start, start + len(text)).stripped(source.text)
    return _line(number, text, source.syntax.language, in_remark=source.syntax.is_remark(span))


def tokens_of(lines: Sequence[Line]) -> list[str]:
    return [token for line in lines for token in line.tokens]


def comments_of(lines: Sequence[Line]) -> list[str]:
    return [token for line in lines for token in line.comment]


def _line(number: int, text: str, language: Language, *, in_remark: bool = False) -> Line:
    is_comment = language.is_comment(text)
    cut = len(text) if is_comment else language.comment_start(text.rstrip())
    code = loose_tokens(text[:cut])
    tokens = tuple([token for token in code if token not in SEPARATORS] or code)
    comment = tuple(loose_tokens(text[cut:]))
    flat, words = "".join(tokens), sum(map(is_word, tokens))
    return Line(number, text, tokens, comment, flat, words, is_comment, is_comment or in_remark)
