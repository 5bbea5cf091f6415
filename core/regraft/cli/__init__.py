"""The `regraft` command. Each subcommand has a file, and loads the planner only when it runs."""

import click

from regraft.cli.apply import apply


@click.group(commands=[apply], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="regraft", message="regraft %(version)s")
def main() -> None:
    """Apply a language model's edits to your files, even when it misquotes them."""
