"""Words and marks, and the forms under which two spellings count as the same."""

import re
import unicodedata
from itertools import pairwise

from regraft.text.patterns import lazy, lazy_by_script

# Scripts that are written without spaces: each of their characters is a token of its own.
_UNSPACED = "\u0e00-\u0e7f\u2e80-\u9fff"
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f])"
_DOTTED_NUMBER = r"\d++(?:\.\d++)++\w*+"
_WORD = rf"{_DOTTED_NUMBER}|(?:[^\W{_UNSPACED}]++|[\u0300-\u036f])++"

WORD = lazy_by_script(rf"{_DOTTED_NUMBER}|\w++", rf"{_WORD}|\w")
TOKEN = lazy_by_script(rf"{_DOTTED_NUMBER}|\w++|\S", rf"{_WORD}|[^\s\u200b-\u200d\u2060\ufeff]")
STRING = lazy(r""""(?:[^"\\\n]|\\.)*+"|(?<!\w\w\w)'(?:[^'\\\n]|\\.)*+'""")
SEPARATORS = (",", ";")
OPENERS = ("(", "[", "{")
CLOSERS = (")", "]", "}")

_INSIDE_NUMBER = r"(?<=\d)\.\d|(?<=\d\.)\d"
_INSIDE_WORD = lazy_by_script(
    rf".(?<=\w\w)|{_INSIDE_NUMBER}", rf".(?<={_LETTER}{{2}})|{_INSIDE_NUMBER}"
)
_NON_ASCII = lazy(r"[^\x00-\x7f]+")
_LOOKALIKES = {
    **dict.fromkeys(range(0x2010, 0x2016), "-"),
    **dict.fromkeys(range(0x2018, 0x201C), "'"),
    **dict.fromkeys(range(0x201C, 0x2020), '"'),
    **dict.fromkeys([0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([0x85, 0x2028, 0x2029], " "),
    0x2212: "-",
}
_ONE_QUOTE = bytes.maketrans(b"'", b'"')


def plain(text: str) -> str:
    """The text with Unicode lookalikes in their plain form."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKD", _NON_ASCII.sub(_without_lookalikes, text))


def squeeze(text: str) -> bytes:
    """Drop all that a formatter may change, except the line breaks. Fast on whole files."""
    return plain(text).encode(errors="replace").translate(_ONE_QUOTE, b" \t\f\v,;")


def loose_tokens(text: str) -> list[str]:
    """The tokens, blind to lookalikes and quote style."""
    return TOKEN.findall(plain(text).replace("'", '"'))


def token_pairs(text: str) -> set[tuple[str, str]]:
    """Each loose token with the next, which tells texts apart that have the same words."""
    return set(pairwise(loose_tokens(text)))


def essential_tokens(text: str) -> list[str]:
    """The loose tokens, without the commas and semicolons that only trail."""
    tokens = [t for line in text.split("\n") for t in loose_tokens(line.rstrip().rstrip(";"))]
    return [
        token
        for token, following in zip(tokens, [*tokens[1:], ")"], strict=False)
        if token not in SEPARATORS or following not in CLOSERS
    ]


def is_word(token: str) -> bool:
    return token[0].isalnum() or token[0] == "_"


def cuts_word(text: str, offset: int) -> bool:
    """Whether the offset lies inside a name or a number."""
    return _INSIDE_WORD.match(text, offset) is not None


def _without_lookalikes(found: re.Match[str]) -> str:
    return found[0].translate(_LOOKALIKES)
