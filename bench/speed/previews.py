"""Whole previews, checks included, against one `ast.parse` of the same file."""

import ast
from functools import partial
from pathlib import Path
from statistics import median
from time import sleep

from bench.figures import against_bar, milliseconds, table
from bench.speed.client import connected
from bench.speed.document import QUOTES, SNIPPET, OpenDocument
from bench.speed.limit import Limit
from bench.timing import Stopwatch, interleaved_medians

SHARE_AT_MOST = 0.15
SNIPPET_SHARE_AT_MOST = 0.3
FIRST_RATIO_AT_MOST = 2
READING_SECONDS = 2
"""From opening a file to its first preview."""
BAR_FROM_LINES = 10_000
ROUNDS_BY_LINES = {1_000: 15, 10_000: 15, 100_000: 7}

_PARSE = "One `ast.parse`"
_SNIPPET = SNIPPET.capitalize()


def preview_table(root: Path) -> str:
    times = {lines: _measure(root, lines, rounds) for lines, rounds in ROUNDS_BY_LINES.items()}

    def cell(name: str, lines: int) -> str:
        seconds = times[lines][name]
        if name == _PARSE or lines < BAR_FROM_LINES:
            return milliseconds(seconds)
        share = seconds / times[lines][_PARSE]
        bar = SNIPPET_SHARE_AT_MOST if name == _SNIPPET else SHARE_AT_MOST
        return against_bar(f"{milliseconds(seconds)} ({share:.2f})", share <= bar)

    rows = ([name, *(cell(name, lines) for lines in times)] for name in times[BAR_FROM_LINES])
    return table(["Preview", *(f"{lines:,} lines" for lines in times)], rows)


def first_preview_limit(root: Path) -> Limit:
    def first_and_later() -> tuple[float, float]:
        with connected(root) as client:
            document = OpenDocument(client, root, BAR_FROM_LINES)
            sleep(READING_SECONDS)
            first, *later = (document.preview("misquoted") for _ in range(6))
        return first, median(later)

    first, later = map(median, zip(*(first_and_later() for _ in range(5)), strict=True))
    return Limit(
        f"A new server's first preview, {READING_SECONDS} s after {BAR_FROM_LINES:,} lines open",
        f"{milliseconds(first)} ({first / later:.2f})",
        f"at most {FIRST_RATIO_AT_MOST} of a later one ({milliseconds(later)})",
        first / later <= FIRST_RATIO_AT_MOST,
    )


def _measure(root: Path, lines: int, rounds: int) -> dict[str, float]:
    with connected(root) as client:
        document = OpenDocument(client, root, lines)

        def parse() -> float:
            with Stopwatch() as watch:
                ast.parse(document.text)
            return watch.seconds

        def after_keystroke(quote: str) -> float:
            document.keystroke()
            return document.preview(quote)

        measurements = {
            _PARSE: parse,
            **{quote.capitalize(): partial(document.preview, quote) for quote in QUOTES},
            _SNIPPET: partial(document.preview, SNIPPET),
            "Exact, just after a keystroke": partial(after_keystroke, "exact"),
            "Misquoted, just after a keystroke": partial(after_keystroke, "misquoted"),
        }
        return interleaved_medians(measurements, rounds)
