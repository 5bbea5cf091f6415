"""A snippet that is a new version of the whole file."""

from itertools import takewhile

from regraft.snippets.omissions import counterparts, keeping_or_deleting, omissions
from regraft.snippets.outline import Statement, statements
from regraft.snippets.proposal import Proposal, margins_from
from regraft.source import Source
from regraft.text.diffing import shared_runs
from regraft.text.lines import depth
from regraft.text.tokens import squeeze

_MOST = 0.5
_NEARLY_ALL = 0.8
_SURE_END = 3
"""Lines. The last one or two are often brackets, which any excerpt ends with."""


def as_whole_file(snippet: Source, source: Source) -> list[Proposal]:
    """None unless the snippet starts as the file does, and has most of it."""
    shown, own = range(len(snippet.lines)), range(len(source.lines))
    as_it_is = margins_from([], [], source)
    if _has_both_ends(snippet, source) and _share_quoted(snippet, source) >= _NEARLY_ALL:
        omitted = omissions(shown, own, snippet, source)
        return keeping_or_deleting(shown, own, omitted, as_it_is, snippet, source)
    theirs, ours = _code(snippet), _code(source)
    # A lone definition says nothing of the rest of the file.
    is_lone = len(theirs) == 1 and theirs[0].is_definition
    if not theirs or not ours or is_lone or depth(snippet.lines[theirs[0].header]):
        return []
    old_of = counterparts(theirs, ours, snippet, source)
    known = set(old_of.values())
    opening = list(takewhile(lambda statement: not statement.is_definition, ours)) or ours[:1]
    quoted = _share_quoted(snippet, source)
    redefined = sum(len(s.numbers) for s in known if s.is_definition) / len(source.lines)
    if known.isdisjoint(opening) or max(quoted, redefined) < _MOST:
        return []
    omitted = omissions(shown, own, snippet, source)
    # Only what has a name can be offered for keeping. If more is left out, this is an excerpt.
    stops_early = theirs[-1] in old_of and ours[-1] not in known and not ours[-1].name
    if stops_early or (omitted and not known.issuperset(opening) and quoted < _NEARLY_ALL):
        return []
    return keeping_or_deleting(shown, own, omitted, as_it_is, snippet, source)


def _has_both_ends(snippet: Source, source: Source) -> bool:
    old, new = (text.text.strip("\n").split("\n") for text in (source, snippet))
    return old[0] == new[0] and old[-_SURE_END:] == new[-_SURE_END:]


def _code(text: Source) -> list[Statement]:
    found = statements(text, range(len(text.lines)))
    return [s for s in found if not text.syntax.language.is_comment(text.lines[s.header])]


def _share_quoted(snippet: Source, source: Source) -> float:
    old, new = (squeeze(text.text).split() for text in (source, snippet))
    return sum(run.size for run in shared_runs(old, new)) / max(1, len(old))
