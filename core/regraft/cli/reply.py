"""Getting a reply's text from a file or from standard input."""

import sys

import click

from regraft import limits


def read_reply(name: str) -> str:
    """The text with its BOM and line endings. The name `-` means standard input."""
    try:
        with click.open_file(name, "rb") as file:
            if file.isatty():
                end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
                click.echo(f"Paste the reply, then press {end} on an empty line.", err=True)
            data: bytes = file.read(limits.REPLY_BYTES + 1)
    except OSError as error:
        raise click.UsageError(f"Cannot read the reply: {error.strerror}.") from error
    if len(data) > limits.REPLY_BYTES:
        # The planner refuses it for its size. The cut may have split a character.
        return data.decode(errors="replace")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        raise _not_text(error.start) from error
    if "\0" in text:
        raise _not_text(data.index(0))
    return text


def _not_text(offset: int) -> click.UsageError:
    return click.UsageError(f"The reply is not UTF-8 text (see byte {offset}). Save it as UTF-8.")
