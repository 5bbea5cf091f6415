"""Valid text that a grammar rejects, spelled so that it reads it. Every offset stays the same."""

import re
from typing import NamedTuple

from regraft.source import Source


class _Gap(NamedTuple):
    pattern: str
    """Its only group, where that takes part, is overwritten."""
    filler: str = " "


_TEMPLATE_TAG = r"\{\{[^{}]*+\}\}|\{%[^{}]*+\}|\{#[^{}]*+\}|<[%?](?:[^<>]|(?<![%?])>)*+>"
_HTML_TAG = r"""<(?:[A-Za-z/]|![A-Za-z])(?:"[^"]*+"|'[^']*+'|[^<>"'])*+>"""
# JSX text may hold a bare `&`, and code may have `|` wherever it has `&`.
_AMPERSAND = _Gap("(&)", "|")
_TYPE_MODIFIERS = (
    _Gap(r"\bexport (type) \*"),
    _Gap(r"(?m)(?:[<,]|^)[ \t]*+(in out|in(?= [A-Z])|out) (?!extends\b|as\b|in\b)\w"),
)
_GAPS = {
    "javascript": (_AMPERSAND,),
    "typescript": _TYPE_MODIFIERS,
    "tsx": (_AMPERSAND, *_TYPE_MODIFIERS),
    "json": (_Gap(r"\d[eE](\+)\d", "0"),),
    "yaml": (
        _Gap(rf"(?m)^ *+((?:{_TEMPLATE_TAG})++) *+$"),
        _Gap(f"({_TEMPLATE_TAG})", "x"),
    ),
    "html": (
        _Gap(f"({_TEMPLATE_TAG}|&)"),
        _Gap(rf"{_HTML_TAG}|<!--|-->|(>|<(?![A-Za-z/]))"),
    ),
}
_TRAILING_COMMA = _Gap(r"(?<=[^\s,\[{])\s*+(,)(?:\s|//[^\n,]*+|/\*[^*,]*+\*/)*+[]}]")
_LENIENT_JSON = (
    r".*\.jsonc|(?:[tj]sconfig|\.\w+rc|\.?devcontainer|deno|settings|launch|tasks|keybindings"
    r"|extensions)(?:\..*)?\.json"
)


def respelled(source: Source) -> Source:
    gaps = _GAPS.get(source.syntax.language.name, ())
    if re.fullmatch(_LENIENT_JSON, source.name):
        gaps = (*gaps, _TRAILING_COMMA)
    text = source.text
    for gap in gaps:
        text = _filled(gap, text)
    return source if text == source.text else Source(source.name, text, source)


def _filled(gap: _Gap, text: str) -> str:
    def fill(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        start, end = found.span(1)
        filling = re.sub(".", gap.filler, found[1])
        return text[found.start() : start] + filling + text[end : found.end()]

    return re.sub(gap.pattern, fill, text)
