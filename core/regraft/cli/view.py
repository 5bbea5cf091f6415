"""`regraft view`: a file with the tags that hashline edits use."""

import os
import sys
from pathlib import Path

import click

from regraft.cli.terminal import show, visible
from regraft.text.lines import split_lines, with_lf

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=FILE)
def view(file: Path) -> None:
    """Print a file with each line's hashline tag."""
    from regraft.prompting.quoting import with_tags

    print_text(with_tags(text_of(file)))


def text_of(file: Path) -> str:
    from regraft.disk.reading import read_text
    from regraft.workspace import UnreadableError

    try:
        if (text := read_text(file)) is None:
            raise UnreadableError("it does not exist")
    except UnreadableError as error:
        raise click.ClickException(visible(f"Cannot read {file}: {error}.")) from error
    return text


def print_text(text: str) -> None:
    """To a terminal with its control characters spelled out, and to anything else exactly."""
    if sys.stdout and sys.stdout.isatty():
        show(map(visible, split_lines(with_lf(text))))
        return
    try:
        click.echo(text.encode(errors="surrogateescape"), nl=False)
    except BrokenPipeError:
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise click.ClickException(f"Cannot print the text: {error.strerror}.") from error
