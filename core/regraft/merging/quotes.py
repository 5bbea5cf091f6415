"""String literals in the file's style of quotes.

Quotes come in pairs, so they cannot be merged one by one as other tokens are.
"""

import re

from regraft.text.tokens import STRING

_OTHER = {"'": '"', '"': "'"}
_INTERPRETED = re.compile(r"[$`\\]|#\{")
"""What many languages expand between double quotes, and not between single ones."""


def requoted(base: str, theirs: str, ours: str) -> tuple[str, str]:
    """`base` and `theirs` with the quotes that `ours` uses, wherever that is harmless."""
    real, quoted = set(STRING.findall(ours)), set(STRING.findall(base))
    misquoted = {literal for literal in quoted - real if _swapped(literal) in real}
    styles = {literal[0] for literal in misquoted} - {literal[0] for literal in quoted & real}

    def restyle(found: re.Match[str]) -> str:
        literal = found[0]
        # Where the block itself changes the quotes of a literal, that is the edit.
        is_new = literal not in quoted and _swapped(literal) not in quoted
        follows_style = is_new and literal[0] in styles and not _INTERPRETED.search(literal)
        return _swapped(literal) if literal in misquoted or follows_style else literal

    return (STRING.sub(restyle, base), STRING.sub(restyle, theirs)) if misquoted else (base, theirs)


def _swapped(literal: str) -> str:
    content, quote = literal[1:-1], _OTHER[literal[0]]
    return literal if "'" in content or '"' in content else quote + content + quote
