"""`regraft prompt`: instructions and files, to paste into a chat."""

from os.path import normpath
from pathlib import Path

import click

from regraft.cli.format import explained
from regraft.cli.view import FILE, print_text, text_of


@click.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--model", metavar="NAME", help="Ask for the format that suits this model.")
@click.option("--format", metavar="FORMAT", help="Ask for this format. See `regraft format list`.")
def prompt(files: tuple[Path, ...], model: str | None, format: str | None) -> None:
    """Print instructions for a model, then the files.

    Without an option, the format is the one for the model that the environment names, if any.
    Paths are shown from the current folder, so run `regraft apply` there too.
    """
    from regraft.prompting.models import detected_model
    from regraft.prompting.prompt import Excerpt, build_prompt
    from regraft.workspace import path_name

    if model is not None and format is not None:
        raise click.UsageError("Give --model or --format, not both.")
    here = Path.cwd()
    named = {path_name([here], Path(normpath(here / file))): file for file in files}
    excerpts = [Excerpt(name, text_of(file)) for name, file in named.items()]
    with explained():
        text = build_prompt(excerpts, model or detected_model(), format)
    print_text(text)
