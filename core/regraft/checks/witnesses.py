"""A second opinion for the grammars that reject much valid code, from the text alone."""

import re
from typing import NamedTuple

from regraft.checks.plain import bare_code
from regraft.checks.revision import Revision
from regraft.source import Source
from regraft.text.spans import Span


class _Pair(NamedTuple):
    """Patterns that valid code has equally often."""

    opener: str
    closer: str
    closes_alone: bool = False


_BRACES, _ROUND, _SQUARE = _Pair(r"\{", r"\}"), _Pair(r"\(", r"\)"), _Pair(r"\[", r"\]")
_BRACKETS = (_BRACES, _ROUND, _SQUARE)
_C = (*_BRACKETS, _Pair(r"^[ \t]*+#[ \t]*+if", r"^[ \t]*+#[ \t]*+endif"))
_WORD = r"(?<![^\s;&|(]){}(?![^\s;&|)<>])"
_SHELL = (
    _BRACES,
    _ROUND._replace(closes_alone=True),  # as after each pattern of a `case`
    *(
        _Pair(_WORD.format(opener), _WORD.format(closer))
        for opener, closer in (("if", "fi"), ("do", "done"), ("case", "esac"))
    ),
)
_WEAK_GRAMMARS = {
    "c": _C,
    "cpp": _C,
    "css": _BRACKETS,
    "bash": _SHELL,
    "html": (_Pair("<[A-Za-z/!]", ">", closes_alone=True),),
}
_SHELL_TEXT = (
    r"""\\.|(?<![^\s;])#[^\n]*+|'[^']*+'?|"(?:[^"\\]|\\.)*+"?"""
    r"""|(?<!<)<<-? ?['"\\]?([A-Za-z_]\w*+).*?(?:^\t*+\1$|\Z)"""
)
"""Escapes, comments, strings and here-documents, of which the last two may span lines."""
_OTHER_BRANCH = r"^[ \t]*+#[ \t]*+el(?:se|if).*+(?:\n(?![ \t]*+#[ \t]*+(?:if|el|endif)).*+)*+"
"""Each branch of an `#if` may open the same brace."""
_NEEDS_SEMICOLON = r"\s*+(?:(?:return|break|continue)\b|[^=(#]*+(?<![!<>])=(?!=))"


def needs_witness(source: Source) -> bool:
    return _pairs(source) is not None


def breaks_a_pair(revision: Revision) -> bool:
    """Whether brackets, or words that act as such, paired up before and no longer do."""
    old, new = _countable(revision.before), _countable(revision.after)
    pairs = _pairs(revision.after) or ()
    return any(_is_even(pair, old) and not _is_even(pair, new) for pair in pairs)


def lacks_semicolon(place: Span, source: Source) -> bool:
    """Whether a line ends there that assigns or jumps, which a macro's line does not."""
    lines = source.lines
    number = lines.number_at(place.start)
    line = lines[number]
    code = line[: source.syntax.language.comment_start(line)].rstrip()
    is_last = place.start >= lines.start(number) + len(code)
    return is_last and bool(re.match(_NEEDS_SEMICOLON, code))


def _pairs(source: Source) -> tuple[_Pair, ...] | None:
    # Declaration files are all types, where TypeScript's grammar lags most.
    is_declarations = source.name.endswith((".d.ts", ".d.mts", ".d.cts"))
    return _BRACKETS if is_declarations else _WEAK_GRAMMARS.get(source.syntax.language.name)


def _countable(source: Source) -> str:
    if _pairs(source) is _SHELL:
        return re.sub(_SHELL_TEXT, "_", source.text, flags=re.MULTILINE | re.DOTALL)
    code = bare_code(source)
    return re.sub(_OTHER_BRANCH, "", code, flags=re.MULTILINE) if _pairs(source) is _C else code


def _is_even(pair: _Pair, code: str) -> bool:
    opened, closed = (len(re.findall(x, code, re.MULTILINE)) for x in (pair.opener, pair.closer))
    return opened == closed or (pair.closes_alone and opened < closed)
