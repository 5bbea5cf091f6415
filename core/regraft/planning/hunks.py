"""A placement as hunks, each of which the user can switch off."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from xxhash import xxh32_hexdigest

from regraft.planning.diff import changed_lines
from regraft.planning.draft import Draft
from regraft.planning.resolution import Placement
from regraft.results import Hunk, Outcome
from regraft.text.hunks import Shifts, in_hunks
from regraft.text.lines import Lines
from regraft.text.spans import Position, Range, Span

_MOST_HUNKS = 1000


def with_hunks(
    placement: Placement, draft: Draft, block: int, skipped: Collection[str]
) -> tuple[Placement, tuple[Hunk, ...]]:
    """The placement without the skipped hunks, and all of them. Call it before `draft.add`."""
    source = placement.source
    groups = in_hunks(source.lines, placement.edits)
    if len(groups) > _MOST_HUNKS:
        return placement, ()
    hunks, seen = [], Counter[str]()
    for numbers, edits in groups:
        span = source.lines.span(numbers)
        diff = changed_lines(span, edits, source)
        seen[diff] += 1
        # By content, so that a switch elsewhere cannot make the id mean another hunk.
        facts = f"{draft.path.name}\0{seen[diff]}\0{diff}".encode(errors="surrogatepass")
        name = f"{block}.{xxh32_hexdigest(facts)}"
        where = _whole_lines(draft.in_original(span, source), draft.original.lines)
        hunks.append(
            Hunk(id=name, range=where, after_range=where, skipped=name in skipped, diff=diff)
        )
    if any(hunk.skipped for hunk in hunks):
        taken = (group for group, hunk in zip(groups, hunks, strict=True) if not hunk.skipped)
        is_end_left = hunks[-1].skipped and groups[-1].numbers.stop == len(source.lines)
        placement = replace(
            placement,
            edits=tuple(edit for group in taken for edit in group.edits),
            final_newline=None if is_end_left else placement.final_newline,
        )
    return placement, tuple(hunks)


def with_after_ranges(outcomes: list[Outcome], drafts: dict[int, Draft]) -> Iterator[Outcome]:
    """Once every block is in. `drafts` has the file of each block with hunks."""
    shifts = {
        draft: Shifts(draft.original.lines, draft.edits, draft.current.text)
        for draft in set(drafts.values())
    }

    def moved(hunk: Hunk, draft: Draft) -> Hunk:
        lines = shifts[draft](draft.original.lines.span_of(hunk.range))
        return replace(hunk, after_range=Range(Position(lines.start, 0), Position(lines.stop, 0)))

    for outcome in outcomes:
        yield replace(outcome, hunks=tuple(moved(x, drafts[outcome.index]) for x in outcome.hunks))


def _whole_lines(span: Span, lines: Lines) -> Range:
    start, end = lines.range_of(span)
    return Range(Position(start.line, 0), Position(end.line + bool(end.character), 0))
