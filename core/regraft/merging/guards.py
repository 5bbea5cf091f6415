"""Refuses merges that would succeed token by token, and still be wrong."""

import re
from collections.abc import Sequence
from itertools import takewhile

from regraft.alignment.aligner import Link
from regraft.alignment.line import Line, tokens_of
from regraft.matching.scoring import is_typo, score
from regraft.merging.conflict import ConflictError
from regraft.merging.statements import Gap, Statement
from regraft.reasons import Code, Reason
from regraft.source import Source
from regraft.text.tokens import CLOSERS, OPENERS, STRING, WORD, is_word, loose_tokens, plain

_SAME_STATEMENT = 0.6


def require_same_target(statement: Statement) -> None:
    """Refuse to change a line that assigns to or calls something other than the quote does."""
    quoted, real, new = map(_target, (statement.base, statement.ours, statement.theirs))
    same = statement.is_remark or real in (quoted, new) or is_typo(quoted, real)
    alike = max(
        score([Link(side, statement.ours)]).similarity
        for side in (statement.base, statement.theirs)
    )
    if not same or (alike < _SAME_STATEMENT and not statement.is_remark):
        raise ConflictError(
            Reason(Code.OTHER_STATEMENT, quoted=statement.base[0].text, real=statement.ours[0].text)
        )


def require_one_counterpart(statements: list[Statement], to_theirs: list[Link]) -> None:
    """Refuse to change a misquoted line that REPLACE also adds: then it is that new line."""
    added = {line.tokens for link in to_theirs if not link.old for line in link.new}
    for x in statements:
        is_merged = x.ours and x.theirs and x.is_changed and not x.is_quoted_correctly
        if is_merged and tokens_of(x.ours) in added:
            quoted, real = x.base[0].text, x.ours[0].text
            raise ConflictError(Reason(Code.CHANGED_LINE_DIFFERS, quoted=quoted, real=real))


def require_known_names(to_ours: list[Link], to_theirs: list[Link], source: Source) -> None:
    """Refuse new code that uses a name which the quote has and the file does not."""
    invented = {
        name
        for link in to_ours
        if not link.same_code
        for name in _names(link.old) - _names(link.new)
    }
    for link in (x for x in to_theirs if not invented.isdisjoint(tokens_of(x.new))):
        for name in sorted(invented & (_names(link.new) - _names(link.old))):
            if not re.search(rf"{re.escape(name)}\b(?<!\w.{{{len(name)}}})", source.text):
                raise ConflictError(Reason(Code.INVENTED_NAME, name=name))


def require_same_nesting(to_ours: list[Link]) -> None:
    """Refuse a match where lines that only one side has leave a bracket open, or close one."""
    paired = [n for n, link in enumerate(to_ours) if link.is_paired]
    inner = to_ours[paired[0] : paired[-1]] if paired else []
    unpaired = [link for link in inner if not link.is_paired and not link.is_remark]
    if sum(_bracket_balance(link.old) - _bracket_balance(link.new) for link in unpaired):
        line = next(x for link in unpaired for x in (*link.old, *link.new) if _bracket_balance([x]))
        raise ConflictError(Reason(Code.OTHER_NESTING, line=line.text))


def require_same_ending(gap: Gap) -> None:
    """Refuse to add or delete lines at one whose `;` is misquoted, and so its being a value."""
    for statement in [x for x in (gap.before, *gap.statements) if x and x.ours][-1:]:
        quoted, real = statement.base[-1], statement.ours[-1]
        if _is_closed(quoted) != _is_closed(real):
            raise ConflictError(Reason(Code.OTHER_ENDING, quoted=quoted.text, real=real.text))


def _is_closed(line: Line) -> bool:
    return not line.is_remark and loose_tokens(line.text)[-1 - len(line.comment)] == ";"


def _bracket_balance(lines: Sequence[Line]) -> int:
    code = "".join(STRING.sub("", line.flat) for line in lines)
    return sum(map(code.count, OPENERS)) - sum(map(code.count, CLOSERS))


def _target(lines: Sequence[Line]) -> str:
    head = takewhile(lambda token: token not in ("=", "(", ":"), tokens_of(lines))
    words = [token for token in head if is_word(token)]
    has_target = not {"=", "(", ":"}.isdisjoint(tokens_of(lines))
    return words[-1] if words and has_target else ""


def _names(lines: Sequence[Line]) -> set[str]:
    in_code = (
        word
        for line in lines
        if not line.is_remark
        for word in WORD.findall(plain(STRING.sub("", line.text)))
        if word in line.tokens
    )
    return {word for word in in_code if not word[0].isdigit()}
