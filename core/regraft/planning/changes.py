"""A draft as the change to the real file, with its own BOM, line endings and end."""

from dataclasses import replace
from itertools import accumulate

from regraft.planning.draft import BY_USER, Draft, Piece
from regraft.planning.files import Files
from regraft.results import FileChange, Operation, TextEdit
from regraft.source import Source, changed_cells
from regraft.text.diffing import common_ends
from regraft.text.lines import BOM, LINE_ENDING
from regraft.text.spans import Edit, Position, Range, Span, apply_edits


def file_change(draft: Draft, files: Files) -> FileChange | None:
    """None where the blocks cancel each other out."""
    before = draft.original.raw if draft.origin else None
    edits, after = _in_own_form(draft) if draft.present else ((), None)
    renamed_from = draft.origin if draft.present and str(draft.origin) != str(draft.path) else None
    # Typing that takes the proposal back must stay listed, or the client would forget it.
    if before == after and not renamed_from and draft.proposed in (None, after):
        return None
    if before is None or after is None:
        operation = Operation.CREATE if before is None else Operation.DELETE
    else:
        operation = Operation.RENAME if renamed_from else Operation.EDIT
    cells = changed_cells(draft.original, draft.current) if operation is Operation.EDIT else []
    return FileChange(
        path=files.name(draft.path if draft.present else draft.origin or draft.path),
        operation=operation,
        old_path=files.name(renamed_from) if renamed_from else None,
        before=before,
        after=after,
        edits=edits,
        blocks=tuple(block for block in draft.blocks if block != BY_USER),
        proposed=None if draft.proposed == after else draft.proposed,
        cells=tuple(cell.number for cell, _ in cells),
    )


def one_for_each_path(changes: list[FileChange]) -> tuple[FileChange, ...]:
    """A rename, and a new file under the old name, are a copy and an edit to any client."""
    by_path = {change.path: change for change in changes}
    for rename in changes:
        if rename.old_path and (successor := by_path.get(rename.old_path)):
            by_path[rename.path] = _rewritten(rename, None, Operation.CREATE)
            by_path[successor.path] = _rewritten(successor, rename.before, Operation.EDIT)
    return tuple(by_path.values())


def _rewritten(change: FileChange, before: str | None, operation: Operation) -> FileChange:
    old = Source(change.path, before or "")
    end = old.lines.position(len(old.text) - old.lacks_final_newline)
    bom = BOM * old.raw.startswith(BOM)
    text = (change.after or "").removeprefix(bom)
    edit = TextEdit(range=Range(Position(0, 0), end), new_text=text, block=change.blocks[-1])
    return replace(
        change, operation=operation, old_path=None, before=before, after=bom + text, edits=(edit,)
    )


def true_pieces(draft: Draft) -> list[Piece]:
    """The pieces, without the final newline that a source pretends to have."""
    source = draft.original
    keeps_newline = (
        not source.lacks_final_newline if draft.final_newline is None else draft.final_newline
    )
    if keeps_newline and not source.lacks_final_newline:
        return draft.pieces
    pieces, start = list(draft.pieces), max(0, len(source.text) - 1)
    last = []
    while pieces and pieces[-1].span.end >= start:
        last.append(pieces.pop())
        start = max(0, min(start, last[-1].span.start - 1))
    old = source.text[start : len(source.text) - source.lacks_final_newline]
    new = apply_edits(source.text[start:], (x.edit.shifted(-start) for x in reversed(last)))
    new = new if keeps_newline else new.removesuffix("\n")
    prefix, suffix = common_ends(old, new)
    span = Span(start + prefix, start + len(old) - suffix)
    block = last[0].block if last else draft.blocks[-1]
    return pieces if old == new else [*pieces, Piece(span, new[prefix : len(new) - suffix], block)]


def _in_own_form(draft: Draft) -> tuple[tuple[TextEdit, ...], str]:
    raw, lines = draft.original.raw, draft.original.lines
    endings = LINE_ENDING.findall(raw) if "\r" in raw else ["\n"] if "\n" in raw else []
    surplus = list(accumulate((len(ending) - 1 for ending in endings), initial=raw.startswith(BOM)))

    def raw_offset(offset: int) -> int:
        return offset + surplus[min(lines.number_at(offset), len(endings))]

    edits, raw_edits = [], []
    for span, text, block in true_pieces(draft):
        line = min(lines.number_at(span.start), len(endings) - 1)
        new = text.replace("\n", endings[line] if endings else draft.newline or "\n")
        edits.append(TextEdit(range=lines.range_of(span), new_text=new, block=block))
        raw_edits.append(Edit(Span(*map(raw_offset, span)), new))
    return tuple(edits), apply_edits(raw, raw_edits)
