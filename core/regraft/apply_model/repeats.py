"""Answers that set the snippet down beside the code that it was meant to change."""

from collections import Counter

from regraft.apply_model import ApplyModelError
from regraft.apply_model.tracing import Line, Passage, keys, names
from regraft.merging.conflict import excerpt
from regraft.snippets.headers import definition_name
from regraft.source import Source
from regraft.text.tokens import WORD


def refuse_copies(passage: Passage, region: list[Line], old: list[Line], source: Source) -> None:
    """A passage that quotes the file stands on those lines, unless all it defines is new."""
    own = set(keys(old))
    quotes = [line for line in passage.lines if line.key in own and WORD.search(line.text)]
    if quotes and set(keys(quotes)).isdisjoint(keys(region)):
        defined = names(passage.lines, source)
        if not defined or defined & names(old, source):
            raise ApplyModelError(f"made a copy of {excerpt(quotes[0].text)}")


def refuse_redefinitions(result: Source, source: Source) -> None:
    """In data, the items of a list rightly have the same keys."""
    if source.syntax.language.is_data:
        return
    before = _definitions(source)
    for scope, name in _definitions(result) - before:
        if (scope, name) in before:
            raise ApplyModelError(f"defined {excerpt(name)} twice")


def _definitions(source: Source) -> Counter[tuple[str | None, str]]:
    lines, syntax = source.lines, source.syntax
    return Counter(
        (syntax.symbol(lines.span(range(number, number + 1)).stripped(source.text)), name)
        for number, line in enumerate(lines.all)
        if (name := definition_name(line, syntax.language))
    )
