"""Merges the lines that a block adds or deletes with those that it did not quote."""

from itertools import takewhile

from regraft.alignment.line import Line, comments_of
from regraft.merging.conflict import ConflictError
from regraft.merging.statements import Gap, Statement
from regraft.reasons import Code, Reason
from regraft.text.lines import depth
from regraft.text.margins import moved
from regraft.values import frozen


@frozen()
class GapText:
    base: list[str]
    ours: list[str]
    theirs: list[str]
    """Both halves are without the lines that they share and the file lacks."""
    added: list[str]
    """`theirs` at the file's margins."""
    unquoted: list[Line]


def merge_gap(gap: Gap, text: GapText, move: tuple[str, str] | None) -> list[str]:
    """`move` is how the margin changes on both sides of the gap, if it does so alike."""
    deleted = [x for x in gap.statements if not x.theirs]
    _require_changed_lines_match(gap)
    if text.base == text.theirs:
        if move is None and (code := _code(text.unquoted)):
            raise ConflictError(Reason(Code.REINDENTS_AROUND_UNQUOTED, line=code[0].text))
        return [moved(line, *move) for line in text.ours] if move else text.ours
    if _trimmed(text.theirs):
        _require_matching_neighbour(gap, deleted)
    return _replacement(gap, text, deleted) if deleted else _insertion(gap, text)


def _require_changed_lines_match(gap: Gap) -> None:
    for statement in (x for x in gap.statements if x.is_changed):
        quoted = statement.base[0].text
        if not statement.ours:
            raise ConflictError(Reason(Code.CHANGED_LINE_MISSING, quoted=quoted))
        comment_differs = comments_of(statement.base) not in ((), comments_of(statement.ours))
        if not statement.is_quoted_correctly or comment_differs:
            real = statement.ours[0].text
            raise ConflictError(Reason(Code.CHANGED_LINE_DIFFERS, quoted=quoted, real=real))


def _require_matching_neighbour(gap: Gap, deleted: list[Statement]) -> None:
    """Refuse new lines unless the file has a line that the quote puts next to them."""
    for statement in gap.statements:
        if not statement.ours and not statement.is_remark:
            raise ConflictError(Reason(Code.NEIGHBOUR_MISSING, quoted=statement.base[0].text))
    neighbours = [x for x in (gap.before, gap.after) if x]
    sure = [x for x in neighbours if x.is_quoted_correctly or x.is_remark]
    if not deleted and not sure and neighbours:
        quoted, real = neighbours[0].base[0].text, neighbours[0].ours[0].text
        raise ConflictError(Reason(Code.NEIGHBOUR_DIFFERS, quoted=quoted, real=real))


def _replacement(gap: Gap, text: GapText, deleted: list[Statement]) -> list[str]:
    gone = [line for statement in deleted for line in statement.ours]
    first, last = gone[0].number, gone[-1].number
    for line in _code(text.unquoted):
        is_inside = first < line.number < last
        was_under = line.number > last and depth(line.text) > min(depth(x.text) for x in gone)
        was_over = line.number == first - 1 and (
            depth(line.text) < depth(gone[0].text) or line.text.lstrip().startswith("@")
        )
        if is_inside or was_under or was_over:
            raise ConflictError(Reason(Code.DELETES_AROUND_UNQUOTED, line=line.text))

    head, tail = text.ours[: first - gap.ours.start], text.ours[last + 1 - gap.ours.start :]
    above, below = _blank_ends(text.base)
    if trimmed := _trimmed(text.added):
        new_above, new_below = _blank_ends(text.added)
        head = head if new_above == above else _without_trailing_blanks(head) + new_above
        tail = tail if new_below == below else new_below + _without_leading_blanks(tail)
        return head + trimmed + tail
    if text.theirs == above + below:
        return head + tail
    if text.theirs == below and (_trimmed(tail) or text.theirs != above):
        return _without_trailing_blanks(head) + tail
    if text.theirs == above:
        return head + _without_leading_blanks(tail)
    return _without_trailing_blanks(head) + text.added + _without_leading_blanks(tail)


def _insertion(gap: Gap, text: GapText) -> list[str]:
    trimmed = _trimmed(text.added)
    if not trimmed:
        return text.ours if text.unquoted else text.added
    if text.unquoted and _is_subsequence(_trimmed(text.ours), trimmed):
        same = _words_by_line(text.ours) == _words_by_line(trimmed)
        return text.ours if same else text.added
    if code := _code(text.unquoted):
        raise ConflictError(Reason(Code.INSERTS_AT_UNQUOTED, line=code[0].text))

    # What the file has here takes the place of the blank lines on one side of the new ones.
    above, below = _blank_ends(text.added)
    if text.ours == text.base:
        return text.added
    if _belongs_above(gap, text, trimmed) if above == below else above == text.base:
        return text.ours + trimmed + below if text.unquoted or above == text.base else text.added
    if above == below == text.base and text.ours and not text.unquoted and above:
        return text.ours + trimmed + text.ours
    return above + trimmed + text.ours if text.unquoted or below == text.base else text.added


def _belongs_above(gap: Gap, text: GapText, added: list[str]) -> bool:
    """Whether the file's lines in the gap go with what precedes it, as a docstring does."""
    if text.unquoted:
        first = text.unquoted[0]
        return first.tokens[:1] == ('"',) or depth(first.text) > depth(added[0])
    return not text.base and bool(gap.before and depth(gap.before.ours[-1].text) > depth(added[0]))


def _is_subsequence(some: list[str], lines: list[str]) -> bool:
    remaining = iter(_words_by_line(lines))
    return all(line in remaining for line in _words_by_line(some))


def _words_by_line(lines: list[str]) -> list[list[str]]:
    return [line.split() for line in lines if line.strip()]


def _code(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.is_remark]


def _blank_ends(lines: list[str]) -> tuple[list[str], list[str]]:
    """The blank lines at the start, and those at the end."""
    return lines[: len(lines) - len(_without_leading_blanks(lines))], lines[
        len(_without_trailing_blanks(lines)) :
    ]


def _trimmed(lines: list[str]) -> list[str]:
    return _without_leading_blanks(_without_trailing_blanks(lines))


def _without_leading_blanks(lines: list[str]) -> list[str]:
    return lines[len(list(takewhile(lambda line: not line.strip(), lines))) :]


def _without_trailing_blanks(lines: list[str]) -> list[str]:
    return _without_leading_blanks(lines[::-1])[::-1]
