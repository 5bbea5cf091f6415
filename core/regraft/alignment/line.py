"""A line with text, reduced to what alignment compares."""

from collections.abc import Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

from regraft.cancelling import checkpoint
from regraft.languages.table import Language
from regraft.source import Source
from regraft.text.lines import depth
from regraft.text.patterns import lazy
from regraft.text.spans import Span
from regraft.text.tokens import SEPARATORS, is_word, loose_tokens
from regraft.values import frozen

_Tokens = tuple[str, ...]
_LONG_LINE = 400
_MOST_KEPT = 1024
"""Each line takes about 1 kB, and a server keeps them for as long as it runs."""
_SECTION = lazy(r"\[+[^\[\],]+\]+")


@frozen(slots=True)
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
    is_wildcard: bool = False

    @property
    def key(self) -> tuple[_Tokens, _Tokens]:
        """Equal for lines that differ only in what a formatter may change."""
        return self.tokens, self.comment

    @property
    def shape(self) -> tuple[int, _Tokens]:
        return depth(self.text), self.tokens

    @property
    def is_substantial(self) -> bool:
        return self.words > 0 and not self.is_remark

    def holds(self, below: "Line") -> bool:
        """Whether a line that follows is under this one: indented, or in its `[section]`."""
        if _SECTION.fullmatch(self.text.rstrip()):
            return not _SECTION.fullmatch(below.text.rstrip())
        return depth(below.text) > depth(self.text)


def describe(lines: Sequence[str], language: Language) -> list[Line]:
    """The lines that are not blank."""
    comments = language.comment_lines(lines)
    return [_line(n, text, language, comments[n]) for n, text in enumerate(lines) if text.strip()]


def wildcard(number: int = -1) -> Line:
    """On the old side of an alignment, it stands for any run of new lines, even none."""
    return Line(number, "", (), (), "", 0, is_comment=False, is_remark=False, is_wildcard=True)


_described: WeakKeyDictionary[Source, dict[int, Line]] = WeakKeyDictionary()


def describe_in_file(source: Source, number: int) -> Line | None:
    """None for a blank line."""
    known = _described.setdefault(source, {})
    if (line := known.get(number)) is None and source.lines[number].strip():
        if len(known) >= _MOST_KEPT:
            known.clear()
        line = known[number] = _line_in_file(source, number)
    return line


def _line_in_file(source: Source, number: int) -> Line:
    text, start = source.lines[number], source.lines.start(number)
    span = Span(start, start + len(text)).stripped(source.text)
    is_comment = source.syntax.is_comment_line(text, start)
    return _line(number, text, source.language, is_comment, source.syntax.is_remark(span))


def tokens_of(lines: Sequence[Line]) -> _Tokens:
    return lines[0].tokens if len(lines) == 1 else tuple(x for line in lines for x in line.tokens)


def comments_of(lines: Sequence[Line]) -> _Tokens:
    return lines[0].comment if len(lines) == 1 else tuple(x for line in lines for x in line.comment)


def _line(
    number: int, text: str, language: Language, is_comment: bool, in_remark: bool = False
) -> Line:
    checkpoint()
    # A line is described for each window and again for the merge. Long ones are not kept.
    reduce = _reduced if len(text) < _LONG_LINE else _reduced.__wrapped__
    tokens, comment, flat, words = reduce(text, language, is_comment)
    return Line(number, text, tokens, comment, flat, words, is_comment, is_comment or in_remark)


@lru_cache(maxsize=_MOST_KEPT)
def _reduced(text: str, language: Language, is_comment: bool) -> tuple[_Tokens, _Tokens, str, int]:
    cut = len(text) if is_comment else language.comment_start(text.rstrip())
    code = loose_tokens(text[:cut])
    tokens = tuple([token for token in code if token not in SEPARATORS] or code)
    comment = tuple(loose_tokens(text[cut:]))
    return tokens, comment, "".join(tokens), sum(map(is_word, tokens))
