"""Edits at the end of a file, in a form that every client applies alike.

Neovim keeps lines and not their endings. It takes a final newline in the new text for the start
of one more, blank line, unless the edit begins on one of its lines and ends after the last.
"""

from collections.abc import Container, Sequence

from regraft.results import FileChange, TextEdit
from regraft.text.lines import BOM, Lines
from regraft.text.spans import Position, Range


def portable_edits(
    change: FileChange, lines: Lines, doubtful: Container[int]
) -> Sequence[TextEdit]:
    """The change's edits, to the same effect. `lines` are those of the file as it is now."""
    before = (change.before or "").removeprefix(BOM)
    ending = _final_ending(before)
    last_line_end = Position(len(lines) - 1, len(lines[-1])) if lines.all else Position(0, 0)
    next_line = Position(last_line_end.line + 1, 0)
    end = next_line if ending else last_line_end

    tail = [edit for edit in change.edits if edit.range.end == end]
    if not tail or not _final_ending(change.after or ""):
        return change.edits

    start, text = tail[0].range.start, "".join(edit.new_text for edit in tail)
    if start == next_line:
        start, text = last_line_end, ending + text
    # Only one edit can end there. If it joins several blocks, it is as doubtful as any of them.
    block = next((edit.block for edit in tail if edit.block in doubtful), tail[0].block)
    joined = TextEdit(range=Range(start, next_line), new_text=text, block=block)
    return [*change.edits[: -len(tail)], joined]


def _final_ending(text: str) -> str:
    return next((ending for ending in ("\r\n", "\n", "\r") if text.endswith(ending)), "")
