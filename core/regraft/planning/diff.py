"""A draft as a unified diff. The pieces say where to look, so the file's size does not matter."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from regraft.planning.changes import true_pieces
from regraft.planning.draft import Draft, Piece
from regraft.planning.files import Files
from regraft.planning.resolution import Placement
from regraft.results import FileChange
from regraft.source import Source, changed_cells
from regraft.text.diffing import differences, small_edits, with_endings
from regraft.text.lines import join_lines
from regraft.text.notebooks import Cell
from regraft.text.spans import Edit, Span, apply_edits

_CONTEXT = 3


class _Hunk(NamedTuple):
    numbers: range
    pieces: list[Piece]


def unified_diff(draft: Draft, change: FileChange) -> str:
    old_path = None if change.before is None else change.old_path or change.path
    return _diff(draft, old_path, None if change.after is None else change.path)


def placement_diff(placement: Placement, draft: Draft, files: Files) -> str:
    """What one placement alone does to the text that it was found in."""
    if placement.is_already_applied:
        return ""
    alone = Draft(draft.path, draft.origin, placement.source, present=True)
    alone.add(placement, block=0, newline=None)
    old_path = None if placement.creates else files.name(draft.path)
    new_path = None if placement.deletes else files.name(placement.moves_to or draft.path)
    return _diff(alone, old_path, new_path)


def changed_lines(span: Span, edits: list[Edit], source: Source) -> str:
    """The lines of the span that the edits remove and add, each with its sign."""
    after = source.notebook and Source(source.name, apply_edits(source.text, edits))
    if cells := after and changed_cells(source, after):
        bodies = (_body(old.lines.all, new.lines.all) for old, new in cells)
        return join_lines([line for body in bodies for line in body if line[0] != " "])
    old = span.of(source.text)
    new = apply_edits(old, (edit.shifted(-span.start) for edit in edits))
    return "".join(map(_ended, _body(with_endings(old), with_endings(new))))


def _diff(draft: Draft, old_path: str | None, new_path: str | None) -> str:
    source = draft.original
    if cells := changed_cells(source, draft.current):
        return "".join(
            _diff(_cell_draft(old, new), *(f"{x}, cell {old.number}" for x in (old_path, new_path)))
            for old, new in cells
        )
    text = source.text[: len(source.text) - source.lacks_final_newline]
    pieces = true_pieces(draft) if draft.present else [Piece(Span(0, len(text)), "", 0)]
    lines = [
        f"--- a/{old_path}\n" if old_path else "--- /dev/null\n",
        f"+++ b/{new_path}\n" if new_path else "+++ /dev/null\n",
    ]
    growth = 0
    for numbers, hunk_pieces in _hunks(pieces, draft):
        span = source.lines.span(numbers)
        edits = (piece.edit.shifted(-span.start) for piece in hunk_pieces)
        old, new = with_endings(span.of(text)), with_endings(apply_edits(span.of(text), edits))
        if old != new:
            ranges = _range(numbers.start, len(old)), _range(numbers.start + growth, len(new))
            lines += "@@ -{} +{} @@\n".format(*ranges), *map(_ended, _body(old, new))
        growth += len(new) - len(old)
    return "".join(lines)


def _cell_draft(old: Cell, new: Cell) -> Draft:
    before, after = Source("", old.text + "\n"), new.text + "\n"
    pieces = [Piece(span, text, 0) for span, text in small_edits(before.text, after)]
    return Draft(Path(), Path(), before, present=True, pieces=pieces)


def _hunks(pieces: list[Piece], draft: Draft) -> list[_Hunk]:
    lines = draft.original.lines
    hunks: list[_Hunk] = []
    for piece in pieces:
        start = max(0, lines.number_at(piece.span.start) - _CONTEXT)
        end = lines.position(piece.span.end)
        ends_line = end.character == 0 and piece.text[-1:] in ("", "\n")
        stop = min(len(lines), end.line + (not ends_line) + _CONTEXT)
        if hunks and start <= hunks[-1].numbers.stop:
            hunks[-1].pieces.append(piece)
            hunks[-1] = _Hunk(range(hunks[-1].numbers.start, stop), hunks[-1].pieces)
        else:
            hunks.append(_Hunk(range(start, stop), [piece]))
    return hunks


def _body(old: list[str], new: list[str]) -> Iterator[str]:
    done = 0
    for removed, added in differences(old, new):
        yield from (" " + line for line in old[done : removed.start])
        yield from ("-" + old[n] for n in removed)
        yield from ("+" + new[n] for n in added)
        done = removed.stop
    yield from (" " + line for line in old[done:])


def _ended(line: str) -> str:
    return line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"


def _range(start: int, count: int) -> str:
    return f"{start + bool(count)},{count}"
