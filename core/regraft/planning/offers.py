"""Candidates for a block whose quote is too far from the file to be applied unasked."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, pairwise, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import Indel

from regraft.blocks import Replace
from regraft.matching.match import Match, Part
from regraft.matching.placeholders import placeholder_lines
from regraft.matching.variants import numbered
from regraft.merging.conflict import ConflictError
from regraft.merging.fragments import merge_fragment
from regraft.merging.merge import edits_for, merge, paste
from regraft.planning.draft import Draft
from regraft.planning.replacing import breaks_syntax
from regraft.planning.resolution import MOST_CANDIDATES, Placement, Refusal, Resolution, options_of
from regraft.planning.sequence import without_overlap
from regraft.reasons import Code
from regraft.results import Matcher, Status
from regraft.source import Source
from regraft.text.spans import Edit, Span, apply_edits
from regraft.text.tokens import loose_tokens

if TYPE_CHECKING:
    from regraft.matching.near.spots import Split

_MISSES = (Code.QUOTE_NOT_FOUND, Code.QUOTE_NOT_UNDER_ANCHOR, Code.ANCHOR_NOT_FOUND)
_MOST_OFFERS = 4
_SMALL_CHANGE = 0.5
"""With fewer of its tokens left than this, a change is a rewrite, and does not mix with another."""


class _Version(NamedTuple):
    span: Span
    edits: list[Edit]
    overwrites: bool = False
    """The file's own differences from the changed lines are lost."""


def with_offers(refusal: Resolution, action: Replace, draft: Draft) -> Resolution:
    """A refusal gets the places that the block's changes point at as its first candidates."""
    if isinstance(refusal, Placement) or action.every or not _is_near(refusal):
        return refusal
    from regraft.matching.near.spots import find_spots  # A reply that lands never loads it.

    source, reading = refusal.source or draft.original, action.readings[0]
    reading = bare.reading if (bare := numbered(reading)) else reading
    possible = (offer for split in find_spots(reading, source) for offer in _offers(split, source))
    offers = list(islice(_distinct(possible), _MOST_OFFERS))
    if len(offers) > 1:
        offers.sort(key=breaks_syntax)
    free = options_of(without_overlap(replace(refusal, options=tuple(offers)), draft))
    if not free:
        return refusal
    # Where an offer comes to the same as a candidate, it only decides that one's turn.
    known = {_result(option): option for option in refusal.options}
    options = _distinct([*(known.get(_result(x), x) for x in free), *refusal.options])
    return replace(
        refusal,
        reason=refusal.reason.with_facts(can_choose=True),
        options=tuple(islice(options, MOST_CANDIDATES)),
    )


def _is_near(refusal: Refusal) -> bool:
    """Whether the quote has no place, or one at which its change does not fit."""
    if refusal.reason.code is Code.SEVERAL_PLACES:
        return any(option.label for option in refusal.options)
    return refusal.reason.code in _MISSES or refusal.status is Status.CONFLICT


def _offers(split: "Split", source: Source) -> Iterator[Placement]:
    """The best version of every change, then the second best of those that have one, and so on."""
    choices = [
        (x for part in parts[:_MOST_OFFERS] for x in _versions(part, source)) for parts in split
    ]
    best = [first for versions in choices for first in islice(versions, 1)]
    if len(best) < len(choices):
        return
    for row in chain([best], zip_longest(*choices)):
        picked = sorted(version or first for version, first in zip(row, best, strict=True))
        edits = sorted((edit for version in picked for edit in version.edits), key=lambda x: x.span)
        if any(a.span.end > b.span.start for a, b in pairwise(edits)):
            continue
        spans = tuple(version.span for version in picked if version.span.start < version.span.end)
        overwrites = any(version.overwrites for version in picked)
        label = "Take the model's version" if overwrites else "Make only the change"
        if spans:
            yield Placement(
                source, spans, tuple(edits), Matcher.FUZZY, label=label if edits else ""
            )


def _versions(part: Part, source: Source) -> Iterator[_Version]:
    match = Match((part,), Matcher.FUZZY)
    try:
        merged = merge(match, source)
    except ConflictError:
        if (pasted := paste(match, source)) is not None:
            yield from _overruled(part, source)
            yield _Version(part.span, pasted, overwrites=True)
    else:
        yield _Version(part.span, merged)


def _overruled(part: Part, source: Source) -> Iterator[_Version]:
    """The merge in which the model wins each token that is in dispute, and no other."""
    reading, span = part.reading, part.span.stripped(source.text)
    kept = Indel.normalized_similarity(loose_tokens(reading.search), loose_tokens(reading.replace))
    if kept >= _SMALL_CHANGE and not placeholder_lines(reading.search, source):
        with suppress(ConflictError):
            merged = merge_fragment(reading, source, span, overrule=True)
            yield _Version(part.span, edits_for(span, merged, source))


def _distinct(options: Iterable[Placement]) -> Iterator[Placement]:
    seen = set()
    for option in options:
        if (result := _result(option)) not in seen:
            seen.add(result)
            yield option


def _result(option: Placement) -> int:
    return hash(apply_edits(option.source.text, option.edits))
