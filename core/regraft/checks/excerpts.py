"""The changed statements of a long Python module, as a short module that has their faults."""

from collections.abc import Iterator

from regraft.checks.flush_lines import IMPORT, flush_lines
from regraft.checks.revision import Revision
from regraft.languages.definitions import Definition, Kind
from regraft.source import Source
from regraft.text.patterns import lazy
from regraft.text.spans import Span, apply_edits
from regraft.text.tokens import WORD

_LONG_MODULE = 30_000
_MOST_EDITS = 200
_REACHES_OUT = lazy(r"\b(?:global|__future__)\b")


def changed_statements(revision: Revision) -> Source | None:
    """None unless the edits lie within functions and classes."""
    before = revision.before
    is_long = len(before.text) > _LONG_MODULE and 0 < len(revision.edits) <= _MOST_EDITS
    if not is_long or not before.syntax.is_sound:
        return None
    holders = {_definition_around(edit.span, before) for edit in revision.edits}
    if None in holders:
        return None
    parts, names = [], set()
    for span, name in filter(None, holders):
        edits = (edit.shifted(-span.start) for edit in revision.edits if span.contains(edit.span))
        old = span.of(before.text)
        new = apply_edits(old, edits)
        if not new.endswith("\n") or _REACHES_OUT.search(old + new):
            return None
        # `pass` cannot finish what the edits leave open, and the name is a fault if it is gone.
        parts.append((span.start, f"{new}pass\n{name}\n"))
        names.add(name)
    wanted = {word for _, text in parts for word in WORD.findall(text)} - names
    # In the module's order, since a class body or a default cannot use a name from below.
    statements = sorted([*parts, *_bindings(before, wanted)])
    return Source(before.name, "".join(text for _, text in statements))


def _bindings(source: Source, wanted: set[str]) -> Iterator[tuple[int, str]]:
    """Imports and stubs, by offset. To miss one only costs a check of the whole file."""
    unseen = set(wanted)
    for start, name in flush_lines(source.text):
        if name == IMPORT:
            line = source.text[start : source.text.index("\n", start)]
            may_bind = line.endswith(("(", "\\", "*")) or not wanted.isdisjoint(WORD.findall(line))
            if may_bind and (found := _outermost(source, start)) and found.kind is Kind.IMPORT:
                yield start, found.span.of(source.text) + "\n"
        elif name in unseen:
            unseen.remove(name)
            found = _outermost(source, start)
            if found and found.name == name and _binds(found, source):
                yield start, f"{name} = ...\n"


def _binds(found: Definition, source: Source) -> bool:
    """An annotation without a value does not."""
    is_assignment = found.kind is Kind.VARIABLE and " = " in found.span.of(source.text)
    return is_assignment or found.kind in (Kind.FUNCTION, Kind.TYPE)


def _definition_around(span: Span, source: Source) -> tuple[Span, str] | None:
    """The lines and name of the function or class that holds the edit, or ends where it starts."""
    for at in (span.start, max(0, span.start - 2)):
        if (found := _outermost(source, at)) and found.kind in (Kind.FUNCTION, Kind.TYPE):
            lines = source.lines.span(source.lines.numbers(found.span))
            if lines.contains(span):
                return lines, found.name
    return None


def _outermost(source: Source, at: int) -> Definition | None:
    """The definition at the module's top level that holds the offset."""
    found = next(iter(source.syntax.definitions(Span(at, at + 1))), None)
    return found if found and source.lines.position(found.span.start).character == 0 else None
