"""Where it is worth aligning a quote: rare lines vote, or failing them, rare words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from regraft.alignment.line import Line, describe_in_file
from regraft.source import Source
from regraft.text.tokens import is_word, plain, squeeze

_PLACES_PER_VOTER = 20
_VOTING_WORDS = 6
_MOST_STARTS = 100
_ENOUGH_VOTING_LINES = 2
_LEAST_VOTE_SHARE = 0.1
"""A place with less than this share of the best one's votes is no rival."""
_SAMPLED_WORDS = 40
_LEAST_WORD_SHARE = 0.3
_SLACK = 80
_MINIFIED_LENGTH = 5000
_MOST_COMMENT_LINES = 300


class _Voter(NamedTuple):
    """A line of the block: its number in its half, and the characters before and after it."""

    number: int
    above: int
    below: int


class _Vote(NamedTuple):
    line: int
    voter: _Voter
    weight: float


class Windows:
    """Runs of lines, the likeliest first. No window overlaps lines that were claimed."""

    def __init__(self, halves: Sequence[Sequence[Line]], source: Source, within: range) -> None:
        self._source, self._within = source, within
        self._claimed: list[range] = []
        # The file may hold either half of the block, or some of each.
        sizes = [sum(len(line.flat) for line in half) for half in halves]
        self._growth = max(sizes) - min(sizes)
        self._words = [_sample_words(half) for half in halves if half]
        self._length = max(map(len, halves))
        voters = [pair for half in reversed(halves) for pair in _voters(half)]
        self._votes = self._line_votes(voters)
        if len({vote.voter for vote in self._votes}) < _ENOUGH_VOTING_LINES:
            self._votes += self._word_votes(voters)

    def __iter__(self) -> Iterator[list[Line]]:
        by_start: dict[int, list[_Vote]] = defaultdict(list)
        for vote in self._votes:
            by_start[vote.line - vote.voter.number].append(vote)
        ranked = sorted(by_start.values(), key=_total, reverse=True)
        for votes in ranked[:_MOST_STARTS]:
            free = [vote for vote in votes if not self._is_claimed(vote.line)]
            if free and _total(free) >= _LEAST_VOTE_SHARE * _total(ranked[0]):
                line, voter, _ = max(free, key=lambda vote: vote.weight)
                if not self._has_words_near(line):
                    continue
                above = self._take_lines(range(line - 1, self._within.start - 1, -1), voter.above)
                yield above[::-1] + self._take_lines(range(line, self._within.stop), voter.below)

    def claim(self, numbers: range) -> None:
        self._claimed.append(numbers)

    def _is_claimed(self, number: int) -> bool:
        return any(number in numbers for numbers in self._claimed)

    def _has_words_near(self, number: int) -> bool:
        """A cheap test that spares most misses the alignment."""
        lines, reach = self._source.lines, 2 * self._length + _SLACK
        near = lines.span(range(max(0, number - reach), min(len(lines), number + reach)))
        text = plain(near.of(lines.text))
        held = set(filter(text.__contains__, set().union(*self._words)))
        return any(len(held & words) >= _LEAST_WORD_SHARE * len(words) for words in self._words)

    def _line_votes(self, voters: list[tuple[Line, _Voter]]) -> list[_Vote]:
        wanted = {squeeze(line.text): voter for line, voter in voters if line.words}
        places = {line: self._source.index.numbers_of(line, self._within) for line in wanted}
        return [
            _Vote(number, wanted[squeezed], len(squeezed) / len(numbers))
            for squeezed, numbers in places.items()
            for number in numbers[:_PLACES_PER_VOTER]
        ]

    def _word_votes(self, voters: list[tuple[Line, _Voter]]) -> list[_Vote]:
        words = {word: voter for line, voter in voters for word in line.tokens if is_word(word)}
        votes: list[_Vote] = []
        for word in sorted(words, key=len, reverse=True)[:_VOTING_WORDS]:
            found = self._source.index.find(word, self._within, whole_lines=False)
            places = list(islice(found, _PLACES_PER_VOTER))
            votes += (_Vote(at.start, words[word], len(word) / len(places)) for at in places)
        return votes

    def _take_lines(self, numbers: range, quoted_size: int) -> list[Line]:
        """Enough lines to hold that much of the quote, with slack. Comments do not count."""
        lines: list[Line] = []
        budget, comments = 1.5 * quoted_size + self._growth + _SLACK, 0
        for number in numbers:
            if budget < 0 or comments > _MOST_COMMENT_LINES or self._is_claimed(number):
                break
            if len(self._source.lines[number]) > _MINIFIED_LENGTH + 4 * budget:
                break
            if line := describe_in_file(self._source, number):
                lines.append(line)
                budget -= 0 if line.is_remark else len(line.flat)
                comments = comments + 1 if line.is_remark else 0
        return lines


def _voters(half: Sequence[Line]) -> Iterator[tuple[Line, _Voter]]:
    above = [0, *accumulate(len(line.flat) for line in half)]
    for line, size in zip(half, above, strict=False):
        yield line, _Voter(line.number, size, above[-1] - size)


def _sample_words(half: Sequence[Line]) -> set[str]:
    words = list(dict.fromkeys(token for line in half for token in line.tokens if is_word(token)))
    return set(words[:: 1 + len(words) // _SAMPLED_WORDS])


def _total(votes: list[_Vote]) -> float:
    return sum(vote.weight for vote in votes)
