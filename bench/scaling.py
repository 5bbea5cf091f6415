"""How time and memory grow with the input. Each size runs in a process of its own."""

import json
import sys
from collections.abc import Callable

from bench.figures import Row, against_bar, table
from bench.stress import EXACT, MISQUOTED, Input, Run, many_blocks, run_apart, run_here

TIME_RATIO_AT_MOST = 6
"""For four times the input."""
MEMORY_RATIO_AT_MOST = 25
"""To the size of the file, at ten times the usual one."""
SCALES = (1, 4, 10)

_LONG_REPLIES: dict[str, Callable[[int], Input]] = {
    "125 blocks in 5,000 lines": lambda n: many_blocks(EXACT, 125 * n, 5000 * n),
    "The same, misquoted": lambda n: many_blocks(MISQUOTED, 125 * n, 5000 * n),
}
_LARGE_FILES: dict[str, Callable[[int], Input]] = {
    "One block in 1.8 MB of Python": lambda n: many_blocks(EXACT, 1, 115_000 * n),
    "One misquoted block in it": lambda n: many_blocks(MISQUOTED, 1, 115_000 * n),
}
_INPUTS = _LONG_REPLIES | _LARGE_FILES


def tables() -> dict[str, str]:
    header = ["Input", *(f"Times {scale}" for scale in SCALES), "Measured", "Bar"]
    return {"scaling": table(header, map(_row, _INPUTS))}


def _row(name: str) -> Row:
    runs = {scale: run_apart("bench.scaling", name, str(scale)) for scale in SCALES}
    if name in _LONG_REPLIES:
        ratio, bar = runs[4].seconds / runs[1].seconds, TIME_RATIO_AT_MOST
        measured = f"{ratio:.1f} times the time, at 4"
    else:
        megabytes = len(_INPUTS[name](10).before) / 2**20
        ratio, bar = runs[10].megabytes / megabytes, MEMORY_RATIO_AT_MOST
        measured = f"{ratio:.0f} times the file in memory, at 10"
    return [name, *map(_cell, runs.values()), against_bar(measured, ratio <= bar), str(bar)]


def _cell(run: Run) -> str:
    return f"{run.seconds:.2f} s, {run.megabytes:.0f} MB"


if __name__ == "__main__":
    run_here(many_blocks(MISQUOTED, 1, 5))  # Loading the planner would hide the growth.
    print(json.dumps(run_here(_INPUTS[sys.argv[1]](int(sys.argv[2])))))
