"""The lines of a Python module that have no margin, by the name that they may bind."""

from regraft.text.diffing import common_ends
from regraft.text.patterns import lazy

IMPORT = "import"
_WORDS = lazy(r"\n(\w[\w .]*+)")

_Found = list[tuple[int, str]]
_latest: tuple[str, _Found] = ("", [])
"""The next text is mostly this one, with a keystroke."""


def flush_lines(text: str) -> _Found:
    """Where each starts, with the name or `IMPORT`. It is a guess from the line's first words."""
    global _latest
    old, known = _latest
    prefix, suffix = common_ends(old, text)
    start = text.rfind("\n", 0, prefix) + 1
    end = text.find("\n", len(text) - suffix) + 1 or len(text)
    growth = len(text) - len(old)
    changed = ((start + x.start(), x[1].split()) for x in _WORDS.finditer("\n" + text[start:end]))
    found = [
        *(entry for entry in known if entry[0] < start),
        *((at, IMPORT if IMPORT in words else words[-1]) for at, words in changed),
        *((at + growth, name) for at, name in known if at + growth >= end),
    ]
    _latest = text, found
    return found
