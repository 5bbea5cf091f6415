"""How much of an alignment agrees. A word counts 1, punctuation a quarter, comments little."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from regraft.alignment.aligner import Link
from regraft.alignment.line import comments_of, tokens_of
from regraft.text.diffing import differences
from regraft.text.tokens import CLOSERS, is_word
from regraft.values import frozen

_TYPO_COST = 0.5
_MARK_WEIGHT = 0.25
_SHARED_COMMENT_WEIGHT = 0.5
_DIFFERENT_COMMENT_WEIGHT = 0.15
_UNQUOTED_COMMENT_WEIGHT = 0.01


@frozen()
class Score:
    shared: float = 0.0
    cost: float = 0.0
    """What only one side has."""
    code_differs: bool = False
    """In more than the spelling of a word, or a slip of a mark."""
    contradicts: bool = False
    """In more than words that one side leaves out."""

    @property
    def similarity(self) -> float:
        return 2 * self.shared / (2 * self.shared + self.cost) if self.shared else 0.0

    def __add__(self, other: "Score") -> "Score":
        differs = self.code_differs or other.code_differs
        contradicts = self.contradicts or other.contradicts
        return Score(self.shared + other.shared, self.cost + other.cost, differs, contradicts)


def score(links: Sequence[Link]) -> Score:
    """Score links from a quote to the file. In a quote of comments alone, they count as code."""
    discount = _has_code(links)
    return sum((_score_link(link, discount=discount) for link in links), Score())


def essential(links: Sequence[Link]) -> list[Link]:
    """The links of the quote's code. In a quote of comments alone, all of its links."""
    has_code = _has_code(links)
    return [link for link in links if link.old and not (has_code and link.is_remark)]


def is_typo(quoted: str, real: str) -> bool:
    """Whether one word is a misspelling of the other. Digits are never misspelt."""
    if [c for c in quoted if c.isdigit()] != [c for c in real if c.isdigit()]:
        return False
    quoted, real = (word.replace("_", "").lower() for word in (quoted, real))
    longest = max(len(quoted), len(real))
    return OSA.distance(quoted, real, score_cutoff=2) <= (longest >= 4) + (longest >= 12)


def _has_code(links: Sequence[Link]) -> bool:
    return any(link.old[0].words and not link.is_remark for link in links if link.old)


def _score_link(link: Link, *, discount: bool) -> Score:
    if link.is_copy and not link.is_remark and not (line := link.old[0]).comment:
        return Score(line.words + _MARK_WEIGHT * (len(line.tokens) - line.words))  # Most are.
    code = _compare(tokens_of(link.old), tokens_of(link.new))
    if link.is_remark and discount:
        rate = _DIFFERENT_COMMENT_WEIGHT if link.old else _UNQUOTED_COMMENT_WEIGHT
        return Score(code.shared * _SHARED_COMMENT_WEIGHT, code.cost * rate)
    comment = _compare(comments_of(link.old), comments_of(link.new))
    return code + Score(
        comment.shared * _SHARED_COMMENT_WEIGHT, comment.cost * _DIFFERENT_COMMENT_WEIGHT
    )


def _compare(quoted: tuple[str, ...], real: tuple[str, ...]) -> Score:
    total = Score(shared=_weight(quoted))
    for i, j in differences(quoted, real) if quoted != real else ():
        ours, theirs = quoted[i.start : i.stop], real[j.start : j.stop]
        if len(ours) == len(theirs) == 1 and is_typo(ours[0], theirs[0]):
            total += Score(cost=_TYPO_COST)
        elif _is_slip(ours, theirs, at_start=i.start == j.start == 0):
            total += Score(-_weight(ours), _TYPO_COST)
        else:
            contradicts = bool(ours and theirs) or not any(map(is_word, ours + theirs))
            total += Score(-_weight(ours), _weight(ours) + _weight(theirs), True, contradicts)
    return total


def _is_slip(quoted: Sequence[str], real: Sequence[str], *, at_start: bool) -> bool:
    """A backslash too many, or the wrong bracket for closing what the line before opened."""
    are_closers = len(quoted) == len(real) == 1 and {*quoted, *real} <= {*CLOSERS, ">"}
    return (at_start and are_closers) or (set(quoted) == {"\\"} and not real)


def _weight(tokens: Sequence[str]) -> float:
    return sum(1.0 if is_word(token) else _MARK_WEIGHT for token in tokens)
