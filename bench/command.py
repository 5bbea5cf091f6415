"""Measures Regraft and its peers. With no argument but --clones, it rewrites docs/benchmarks.md."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import machine, scaling, speed, stress
from bench.chat import report as chat
from bench.chat.changes import real_changes
from bench.chat.forms import FORMS, write_cases
from bench.chat.judging import judge
from bench.drift import accuracy, cascade
from bench.drift.chart import chart
from bench.drift.kinds import generate
from bench.drift.releases import real_hunks
from bench.drift.scoring import Score, save_failures, score
from bench.figures import WrongAnswerError
from bench.page import filled
from bench.peers.installing import AIDER_VERSION, GEMINI_VERSION, aider_command, gemini_command
from bench.places import DOCS, TOOLS
from bench.real import report as real

SECTIONS = ("speed", "stress", "scaling", "accuracy", "cascade", "chat", "real")
_ONLY_PRINTED = {"kinds-to-apply", "kinds-to-leave", "each-stress"}


def main() -> None:
    arguments = _arguments()
    with TemporaryDirectory() as user:
        os.environ.update(XDG_CONFIG_HOME=f"{user}/config", XDG_STATE_HOME=f"{user}/state")
        try:
            _run(arguments, writes_page=arguments.is_whole)
        except WrongAnswerError as error:
            sys.exit(f"Wrong answer. {error}")


def _arguments() -> Namespace:
    parser = ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--seed", type=int, default=7, help="picks the drift and chat cases")
    parser.add_argument("--per-kind", type=int, default=100, help="drift cases of each kind")
    parser.add_argument("--peers-per-kind", type=int, default=15, help="those the peers get too")
    parser.add_argument("--per-form", type=int, default=1000, help="chat cases of each form")
    parser.add_argument("--form", choices=FORMS, action="append", help="only this chat form")
    parser.add_argument("--show", type=int, default=0, help="chat and real failures to print")
    parser.add_argument("--clones", type=Path, help="a folder of git clones, named owner+name")
    parser.add_argument("--no-peers", action="store_true", help="score Regraft alone")
    arguments = parser.parse_args()
    arguments.is_whole = arguments == parser.parse_args([], Namespace(clones=arguments.clones))
    if "real" in arguments.sections and not arguments.clones:
        parser.error("the real replies need --clones")
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if min(arguments.per_kind, arguments.peers_per_kind, arguments.per_form) < 1:
        parser.error("each kind needs at least one case")
    return arguments


def _run(arguments: Namespace, *, writes_page: bool) -> None:
    sections = arguments.sections or SECTIONS
    with_peers = not arguments.no_peers
    figures: dict[str, str] = {}

    def report(tables: dict[str, str]) -> None:
        print(*tables.values(), sep="\n\n", end="\n\n", flush=True)
        figures.update((name, x) for name, x in tables.items() if name not in _ONLY_PRINTED)

    # Speed goes first: with the drift set in memory, `ast.parse` would pay for collecting it.
    if "speed" in sections:
        report(speed.tables())
    if "stress" in sections:
        report(stress.tables())
    if "real" in sections and arguments.clones:
        report(real.tables(arguments.clones, with_peers=with_peers, show=arguments.show))
    if "scaling" in sections:
        report(scaling.tables())
    if "chat" in sections:
        changes = real_changes(arguments.seed)
        cases = write_cases(changes, arguments.form or FORMS, arguments.per_form)
        judgements = [judge(case) for case in cases]
        for failure in chat.failures(judgements)[: arguments.show]:
            print(failure.case.reply, chat.summary(failure), sep="\n")
        report(chat.tables(judgements))
        chat.save_failures(judgements, TOOLS / "chat-failures")
    if not {"accuracy", "cascade"} & set(sections):
        return

    scores = list(_drift_scores(arguments, with_peers=with_peers and "accuracy" in sections))
    if "accuracy" in sections:
        report(accuracy.tables(scores))
    if "cascade" in sections:
        report(cascade.tables(scores))
    if writes_page:
        report({"run": _circumstances(arguments)})
        page = DOCS / "benchmarks.md"
        page.write_text(filled(page.read_text("utf-8"), figures, dated={"real"}), "utf-8")
        (DOCS / "images" / "benchmark.svg").write_text(chart(scores), "utf-8")
    _report_failures(scores)


def _drift_scores(arguments: Namespace, *, with_peers: bool) -> Iterator[Score]:
    peers = {
        f"aider {AIDER_VERSION}": aider_command,
        f"Gemini CLI {GEMINI_VERSION}": gemini_command,
    }
    commands = {name: command() for name, command in peers.items() if with_peers}
    cases = generate(real_hunks(), arguments.per_kind, arguments.seed)
    return score(cases, commands, arguments.peers_per_kind)


def _circumstances(arguments: Namespace) -> str:
    return (
        f"Measured on {date.today()}: {machine.description()}.\n"
        f"Seed {arguments.seed}. The whole drift set has up to {arguments.per_kind} cases of each "
        f"kind, and the comparison takes the first {arguments.peers_per_kind}."
    )


def _report_failures(scores: list[Score]) -> None:
    folder = TOOLS / "failures"
    failures = save_failures(scores, folder)
    for failure in failures:
        print(f"{failure.verdict.name.lower()}: {folder / failure.case.name}")
    if wrong := sum(failure.verdict.is_wrong for failure in failures):
        raise WrongAnswerError(f"Regraft got {wrong} of the drift cases wrong.")
