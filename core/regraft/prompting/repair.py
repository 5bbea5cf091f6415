"""The text that asks a model to send its failed blocks again, and only those."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regraft.results import Outcome, Problem, Status
from regraft.source import Source
from regraft.text.spans import Span

_CONTEXT = 3
_MOST_CONTEXT = 30
_MOST_PLACES = 5
_LONGEST_QUOTE = 6000

_ADVICE = {
    Status.AMBIGUOUS: "Quote enough lines to tell the places apart.",
    Status.EXISTS: "Quote the lines to change instead.",
}


class Failure(NamedTuple):
    outcome: Outcome
    sent: str
    """The block as the reply has it."""
    places: Sequence[tuple[Source, Span]]
    """Where it fits, or what comes nearest."""


def repair_prompt(
    outcomes: Sequence[Outcome], failures: Sequence[Failure], problems: Sequence[Problem]
) -> str | None:
    if not failures and not problems:
        return None
    sections = [*_opening(outcomes, failures), *map(_failure, failures)]
    if problems:
        listed = (f"- {p.path}, line {p.range.start.line + 1}: {p.message}" for p in problems)
        sections.append("## New problems\n\nAfter your edits:\n\n" + "\n".join(listed))
    return "\n\n".join(sections) + "\n"


def fenced(text: str) -> str:
    """In a fence that nothing in the text can close."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}\n{text.removesuffix(chr(10))}\n{fence}"


def _opening(outcomes: Sequence[Outcome], failures: Sequence[Failure]) -> Iterator[str]:
    done = [str(o.index) for o in outcomes if o.status in (Status.RESOLVED, Status.ALREADY_APPLIED)]
    if failures:
        yield (
            "Some of your edits could not be applied. Send only those again, in the same format. "
            "Copy the old text exactly from the file's current text, which is quoted below."
        )
    else:
        yield "Your edits apply, but cause new problems. Send further edits that fix them."
    if done:
        yield f"These blocks went in; do not send them again: {', '.join(done)}."


def _failure(failure: Failure) -> str:
    outcome, places = failure.outcome, failure.places[:_MOST_PLACES]
    # The message's first sentence is the cause; the rest is advice for a person.
    cause = re.split(r"(?<=\.) (?=[A-Z][^`]*$)", outcome.message.partition("\n")[0], maxsplit=1)[0]
    parts = [
        f"## Block {outcome.index}" + (f", for {outcome.path}" if outcome.path else ""),
        f"{cause} {_ADVICE.get(outcome.status, '')}".strip() + " You sent:",
        fenced(_shortened(failure.sent)),
    ]
    if outcome.status == Status.AMBIGUOUS:
        context = _context_that_differs(places)
        for candidate, (source, span) in zip(outcome.candidates, places, strict=False):
            parts += f"{candidate.label}:", fenced(_shortened(_quote(source, span, context)))
    else:
        for source, span in places[:1]:
            parts += "The file now has:", fenced(_shortened(_quote(source, span, _CONTEXT)))
    return "\n\n".join(parts)


def _context_that_differs(places: Sequence[tuple[Source, Span]]) -> int:
    for context in range(1, _MOST_CONTEXT):
        if len({_quote(source, span, context).strip() for source, span in places}) == len(places):
            return context
    return _CONTEXT


def _quote(source: Source, span: Span, context: int) -> str:
    lines = source.lines
    numbers = lines.numbers(span)
    around = range(max(0, numbers.start - context), min(len(lines), numbers.stop + context))
    return lines.span(around).of(source.text)


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_QUOTE:
        return text
    return text[: text.rfind("\n", 0, _LONGEST_QUOTE) + 1 or _LONGEST_QUOTE]
