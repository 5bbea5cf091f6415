"""`regraft format`: which edit format to ask a model for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from regraft.cli.terminal import show, visible


@click.group("format")
def format_group() -> None:
    """Choose the edit format that suits a model."""


@format_group.command()
def detect() -> None:
    """Print the model that the environment names. Exits 1 if it names none."""
    from regraft.prompting.models import MODEL_VARIABLES, detected_model

    if (model := detected_model()) is None:
        raise click.ClickException(f"No model is named. Set one of {', '.join(MODEL_VARIABLES)}.")
    show([visible(model)])


@format_group.command()
@click.argument("model", required=False)
def recommend(model: str | None) -> None:
    """Print the format for MODEL, by default the detected one, and why."""
    from regraft.prompting import models

    model = model or models.detected_model()
    with explained():
        advice = models.recommend(model)
    rows = (
        ("model", model or "unknown"),
        ("format", advice.format.name),
        ("confidence", f"{advice.confidence:g}"),
        ("reason", advice.reason),
        ("fallback", advice.format.fallback),
    )
    show(_columns(rows))


@format_group.command()
@click.argument("model")
@click.argument("format")
def add(model: str, format: str) -> None:
    """Use FORMAT for the models whose name has MODEL in it."""
    from regraft.prompting.adding import add_model
    from regraft.prompting.formats import format_named
    from regraft.prompting.table import table_path

    with explained():
        name = add_model(model, format_named(format))
    show([visible(f"{name} now uses {format}. The table is {table_path()}.")])


@format_group.command("list")
def list_all() -> None:
    """List the formats, and the models that have one."""
    from regraft.prompting.formats import FORMATS
    from regraft.prompting.models import entries

    with explained():
        models = [
            (name, entry.format.name, f"{entry.confidence:g}", entry.origin)
            for name, entry in sorted(entries().items())
        ]
    formats = [(format.name, format.summary) for format in FORMATS.values()]
    show(
        [
            *_columns([("FORMAT", "THE MODEL WRITES"), *formats]),
            "",
            *_columns([("MODEL", "FORMAT", "CONFIDENCE", "FROM"), *models]),
        ]
    )


@contextmanager
def explained() -> Iterator[None]:
    """An unknown format, or a bad table, is a wrong call."""
    from regraft.prompting.formats import PromptError

    try:
        yield
    except PromptError as error:
        raise click.UsageError(visible(str(error))) from error


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [list(map(visible, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
