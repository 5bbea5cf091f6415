"""Where the time of a preview goes."""

import sys
from pathlib import Path
from statistics import median

from bench.figures import milliseconds, table
from bench.speed.client import Client, connected
from bench.speed.document import QUOTES, OpenDocument

LINES = 10_000
ROUNDS = 15

_PARTS = ("Matching", "ruff", "Rest of planning", "Server and LSP")


def split_table(root: Path) -> str:
    with connected(root, [sys.executable, Path(__file__).with_name("clocked_server.py")]) as client:
        document = OpenDocument(client, root, LINES)
        _, *rounds = (
            {quote: _parts(client, document, quote) for quote in QUOTES} for _ in range(ROUNDS + 1)
        )

    def medians(quote: str) -> list[str]:
        samples_by_part = zip(*(taken[quote] for taken in rounds), strict=True)
        return [milliseconds(median(samples)) for samples in samples_by_part]

    rows = ([quote.capitalize(), *medians(quote)] for quote in QUOTES)
    return table([f"At {LINES:,} lines", *_PARTS], rows)


def _parts(client: Client, document: OpenDocument, quote: str) -> tuple[float, ...]:
    whole = document.preview(quote)
    spent = client.request("bench/spent", {})
    matching, ruff, planning = spent["matching"], spent["ruff"], spent["planning"]
    return matching, ruff, planning - matching - ruff, whole - planning
