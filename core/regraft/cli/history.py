"""`regraft history` and `regraft undo`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from regraft.cli.options import root_option
from regraft.cli.terminal import show, visible, warn

if TYPE_CHECKING:
    from regraft.disk.history import Entry


@click.command()
@root_option("The folder whose changes to list.")
def history(root: Path) -> None:
    """List the changes that Regraft has written here, from the newest."""
    from regraft.disk.errors import WriteError
    from regraft.disk.history import Entry, History
    from regraft.disk.state import State

    warn_if_unfinished(root)
    state, lines = State(), list[str]()
    try:
        with state.explained():
            for entry in History(state).entries(root):
                if isinstance(entry, Entry):
                    lines += [_heading(entry), *_files(entry, root)]
                else:
                    warn(entry.reason)
    except WriteError as error:
        raise click.ClickException(visible(error.cause)) from error
    show(lines or [visible(f"The history has no change in {root}.")])


@click.command()
@click.argument("number", required=False, type=click.IntRange(min=1))
@root_option("The folder whose change to undo.")
def undo(number: int | None, root: Path) -> None:
    """Take back the last change here, unless its files have changed since.

    NUMBER picks another change from `regraft history`. Undoing an undo brings the change back.

    Exits 0 when undone, 1 when refused, and 2 for a wrong call.
    """
    from regraft.cli.check import signals_noted
    from regraft.disk.errors import WriteError
    from regraft.disk.writing import writer_for

    try:
        with writer_for(root, warn) as writer, signals_noted():
            if writer.recovered and number is None:
                # The interrupted write is probably the one that the user wants gone.
                raise WriteError("Recovery came first.", "Run undo again to undo the last change.")
            undone, entry = writer.undo(number)
    except WriteError as error:
        raise click.ClickException(visible(str(error))) from error
    summary = click.style(f"Undid change {undone.number}.", bold=True)
    show([f"{summary} `regraft undo {entry.number}` reverses that.", *_files(entry, root)])


def warn_if_unfinished(root: Path) -> None:
    """For commands that write nothing, and so do not recover."""
    from regraft.disk.recovery import is_unfinished
    from regraft.disk.state import State

    if is_unfinished(State(), root):
        warn("A write here is unfinished. If it was killed, the next apply or undo recovers it.")


def _heading(entry: "Entry") -> str:
    record = entry.record
    parts = (
        click.style(f"Change {entry.number}", bold=True),
        f"{record.time.astimezone():%Y-%m-%d %H:%M:%S}",
        "apply" if record.undoes is None else f"undo of {record.undoes}",
        click.style("undone", fg="cyan") if entry.undone else "",
    )
    return "  ".join(filter(None, parts))


def _files(entry: "Entry", root: Path) -> Iterator[str]:
    from regraft.workspace import path_name

    for path, before, after in entry.record.steps:
        verb = "edited " if before and after else "created" if after else "deleted"
        yield f"    {verb}  {visible(path_name([root], path))}"
