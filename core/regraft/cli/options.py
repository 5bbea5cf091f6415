"""Options that several subcommands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])


def root_option(meaning: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--root",
        default=".",
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
        help=f"{meaning} Default: the current one.",
    )
