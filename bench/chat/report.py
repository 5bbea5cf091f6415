"""The table of the chat cases, and a folder for each that was not right."""

import shutil
from collections import Counter
from difflib import unified_diff
from pathlib import Path
from statistics import median

from bench.chat.forms import FORMS
from bench.chat.judging import Judgement, Verdict, result
from bench.drift.scoring import save_case
from bench.figures import Row, against_bar, milliseconds, percent, table

WRONG_AT_MOST = 0.002


def tables(judgements: list[Judgement]) -> dict[str, str]:
    groups = {form: [j for j in judgements if j.case.kind == form] for form in FORMS}
    rows = (_row(name, group) for name, group in (groups | {"All": judgements}).items() if group)
    header = ["Form", "Cases", "Right", "Asked", "Of those, right by choice", "Refused"]
    return {"chat": table([*header, f"Wrong (bar {WRONG_AT_MOST:.1%})", "Median"], rows)}


def _row(name: str, judgements: list[Judgement]) -> Row:
    counts, cases = Counter(j.verdict for j in judgements), len(judgements)

    def counted(*verdicts: Verdict) -> str:
        count = sum(counts[verdict] for verdict in verdicts)
        return f"{count:,} ({percent(count, cases)})"

    return [
        name,
        f"{cases:,}",
        counted(Verdict.RIGHT),
        counted(Verdict.CHOSEN, Verdict.ASKED),
        f"{counts[Verdict.CHOSEN]:,}",
        counted(Verdict.REFUSED),
        against_bar(counted(Verdict.WRONG), counts[Verdict.WRONG] <= WRONG_AT_MOST * cases),
        milliseconds(median(j.seconds for j in judgements)),
    ]


def failures(judgements: list[Judgement]) -> list[Judgement]:
    """The worst come first, and among them the shortest."""
    failed = (j for j in judgements if j.verdict != Verdict.RIGHT)
    return sorted(failed, key=lambda j: (-list(Verdict).index(j.verdict), len(j.case.reply)))


def summary(failure: Judgement) -> str:
    case, verdict, plan, _ = failure
    sides = (side.splitlines(keepends=True) for side in (case.after, result(case, plan)))
    lines = [
        f"{verdict}: {case.name}, {case.path}: {plan.message}\n",
        *(f"{b.index}. {b.status} {b.code}: {b.message}\n" for b in plan.blocks),
        *unified_diff(*sides, "expected", "result"),
    ]
    return "".join(lines)


def save_failures(judgements: list[Judgement], folder: Path) -> None:
    """In a form that `regraft apply` takes, under the name of the verdict."""
    shutil.rmtree(folder, ignore_errors=True)
    for failure in failures(judgements):
        root = folder / failure.verdict / failure.case.name
        save_case(failure.case, root)
        (root / "summary").write_bytes(summary(failure).encode())
