"""`regraft apply`: plan a reply, write it, and say what happened."""

import json
import sys
from pathlib import Path

import click

from regraft.cli.reply import read_reply
from regraft.cli.report import report
from regraft.cli.terminal import show, visible
from regraft.planning.request import OptionError, Request
from regraft.results import Plan
from regraft.wire import plan_as_json

_FLAGS = {"skip": "--skip", "choices": "--choose"}


def _parse_choices(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[int, int]:
    choices: dict[int, int] = {}
    for choice in given:
        try:
            block, candidate = map(int, choice.split("="))
        except ValueError:
            raise click.BadParameter(f"{choice!r} is not two numbers, as in 2=1.") from None
        if choices.setdefault(block, candidate) != candidate:
            raise click.BadParameter(f"block {block} has two different choices.")
    return choices


@click.command()
@click.argument("reply", default="-", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option(
    "--root",
    default=".",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="The folder that the reply's paths start from. Default: the current one.",
)
@click.option(
    "--file",
    "active",
    metavar="PATH",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    help="The file for blocks that name none.",
)
@click.option("--dry-run", is_flag=True, help="Show the change and write nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--strict", is_flag=True, help="Accept only text that is there exactly, and once.")
@click.option("--partial", is_flag=True, help="Write the blocks that resolve, even if others fail.")
@click.option(
    "--choose",
    "choices",
    multiple=True,
    metavar="BLOCK=CANDIDATE",
    callback=_parse_choices,
    help="Settle a block with one of its candidates. Repeatable.",
)
@click.option(
    "--skip", multiple=True, metavar="BLOCK", type=int, help="Leave a block out. Repeatable."
)
def apply(
    *,
    reply: str,
    root: Path,
    active: Path | None,
    dry_run: bool,
    as_json: bool,
    strict: bool,
    partial: bool,
    choices: dict[int, int],
    skip: tuple[int, ...],
) -> None:
    """Apply the edits in a model's reply: all of them, or none.

    REPLY is a file that holds the reply, prose and all. Without it, or with -, the reply is read
    from standard input.

    Exits 0 when applied, 1 when refused, and 2 for a wrong call.
    """
    request = Request(
        reply=read_reply(reply),
        reply_path=None if reply == "-" else Path(reply).resolve(),
        active=active,
        strict=strict,
        skip=frozenset(skip),
        choices=choices,
    )
    plan = _plan(request, root)
    writes = not dry_run and (plan.ok or partial)
    # Writing comes first, so that a pager or a closed pipe cannot come between plan and write.
    if writes:
        _write(plan, root)
    show([json.dumps(plan_as_json(plan), indent=2)] if as_json else report(plan, written=writes))
    sys.exit(0 if plan.ok else 1)


def _plan(request: Request, root: Path) -> Plan:
    from regraft.disk.reading import Folders
    from regraft.planning.planner import plan_reply

    try:
        return plan_reply(request, Folders([root]))
    except OptionError as error:
        raise click.BadParameter(error.detail, param_hint=[_FLAGS[error.option]]) from error


def _write(plan: Plan, root: Path) -> None:
    from regraft.disk.writing import WriteError, write_changes

    try:
        write_changes(root, plan.files)
    except WriteError as error:
        raise click.ClickException(visible(str(error))) from error
