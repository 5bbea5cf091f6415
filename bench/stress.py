"""Inputs that make a quadratic applier crawl. Each runs in a process of its own."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

import regraft
from bench.figures import Row, WrongAnswerError, against_bar, table
from bench.machine import peak_megabytes
from bench.places import ROOT
from bench.replies import block
from bench.timing import Stopwatch, cpu_seconds
from regraft.text.hashline import file_hash

SECONDS_AT_MOST = 2
MEGABYTES_AT_MOST = 1024
ROUNDS = 3
SLOWEST_SHOWN = 4

EXACT = "    total = weigh(rows, {0})\n    return total + {0}\n"
MISQUOTED = "def step_{0}(rows):\n    total = wiegh(rows, {0})\n    return total + {0}\n"


class Input(NamedTuple):
    reply: str
    before: str
    after: str | None = None
    """None where the reply must be refused."""
    path: str = "a.py"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    answer: str
    is_right: bool


def functions(count: int, name: str = "step") -> str:
    """Five lines each."""
    body = "def {0}_{1}(rows):\n    total = weigh(rows, {1})\n    return total + {1}\n\n\n"
    return "".join(body.format(name, n) for n in range(count))


def one_long_line() -> Input:
    text = "".join(f"var v{n}=f({n},'x');" for n in range(48_000)) + "\n"
    reply = block("a.js", 'v40000 = f(40000, "x")\n', 'v40000 = f(1, "x")\n')
    return Input(reply, text, text.replace("f(40000,", "f(1,"), path="a.js")


def one_long_line_missed() -> Input:
    reply = block("a.js", "var v40000=g(40000,'y');\n", "var v40000=g(1,'y');\n")
    return one_long_line()._replace(reply=reply, after=None)


def identical_lines() -> Input:
    return Input(block("a.py", "tick()\n" * 20, "tock()\n"), "tick()\n" * 50_000)


def identical_lines_misquoted() -> Input:
    search = "  tick()\n" * 500 + "  tack()\n" + "  tick()\n" * 500
    return Input(block("a.py", search, search + "  tock()\n"), "tick()\n" * 50_000)


def long_search_missed() -> Input:
    search = functions(400, name="stage").replace("weigh", "count")
    return Input(block("a.py", search, search + "x = 1\n"), functions(2000))


def long_search_nearly_there() -> Input:
    text, change = functions(2000), ("rows, 200)", "rows, 0)")
    search = functions(400).replace("return total + 7", "return total - 7")
    return Input(block("a.py", search, search.replace(*change)), text, text.replace(*change))


def many_blocks(quote: str, blocks: int = 500, lines: int = 10_000) -> Input:
    reply, after = "", functions(lines // 5)
    for n in range(0, lines // 5, lines // 5 // blocks):
        search = quote.format(n)
        change = f"return total + {n}\n", f"return abs(total) * {n}\n"
        reply += block("a.py", search, search.replace(*change))
        after = after.replace(*change)
    return Input(reply, functions(lines // 5), after)


def unclosed_markers() -> Input:
    return Input("a.py\n<<<<<<< SEARCH\nx = 1\n" * 200_000, "x = 1\n")


def snippet_among_identical_lines() -> Input:
    reply = "a.py\n```\n# ...\n" + "tick()\n" * 200 + "tock()\ntick()\n# ...\n```\n"
    return Input(reply, "tick()\n" * 50_000)


def whole_file_snippet() -> Input:
    after = functions(2000).replace("rows, 77)", "rows, 0)")
    return Input(f"a.py\n```\n{after}```\n", functions(2000), after)


def long_lazy_snippet() -> Input:
    shown, after = (functions(count).replace("rows, 77)", "rows, 0)") for count in (400, 2000))
    return Input(f"a.py\n```\n{shown}# ... existing code ...\n```\n", functions(2000), after)


def many_leaked_calls() -> Input:
    call = (
        '<invoke name="edit"><parameter name="path">a.py</parameter>'
        '<parameter name="oldText">rows, {0})</parameter>'
        '<parameter name="newText">rows, -{0})</parameter></invoke>\n'
    )
    numbers, after = range(1, 2000, 4), functions(2000)
    for n in numbers:
        after = after.replace(f"rows, {n})", f"rows, -{n})")
    return Input("".join(map(call.format, numbers)), functions(2000), after)


def repeated(opening: str) -> Input:
    return Input(opening * (5_000_000 // len(opening)), "x = 1\n")


def whole_file_with_debris() -> Input:
    code = functions(2000)
    lines = enumerate(code.replace("    ", "\xa0" * 4).splitlines(), 1)
    copied = "".join(f"{number} | {line} [cite: 1]\n" for number, line in lines)
    return Input(f'<file path="a.py">\n{copied}</file>\n', "", code)


def many_tagged_lines() -> Input:
    text = functions(2000)
    puts = "".join(f"PUT {5 * n + 3}.={5 * n + 3}:\n+    return 0\n" for n in range(0, 2000, 4))
    after = re.sub(r"total \+ (\d+)", lambda x: x[0] if int(x[1]) % 4 else "0", text)
    return Input(f"[a.py#{file_hash(text)[-4:]}]\n{puts}", text, after)


INPUTS: dict[str, Callable[[], Input]] = {
    "1 MB single line, part of it reformatted": one_long_line,
    "1 MB single line, missed": one_long_line_missed,
    "50,000 identical lines": identical_lines,
    "50,000 identical lines, a misquote of 1,000": identical_lines_misquoted,
    "2,000-line SEARCH that misses in 10,000 lines": long_search_missed,
    "2,000-line SEARCH that nearly fits": long_search_nearly_there,
    "500 blocks": partial(many_blocks, EXACT),
    "500 misquoted blocks": partial(many_blocks, MISQUOTED),
    "5 MB of unclosed markers": unclosed_markers,
    "Snippet among 50,000 identical lines": snippet_among_identical_lines,
    "10,000-line whole file": whole_file_snippet,
    "2,000-line lazy snippet": long_lazy_snippet,
    "500 tool calls as text": many_leaked_calls,
    "500 operations in a tagged section": many_tagged_lines,
    "10,000 lines in a tag, with all debris": whole_file_with_debris,
    "5 MB of unclosed calls as text": partial(repeated, "<function=edit><parameter=path>"),
    "5 MB of unclosed Python calls": partial(repeated, "default_api.edit(path=\n"),
    "5 MB of unclosed file tags": partial(repeated, '<file path="a.py">\n'),
    "5 MB of unclosed here-documents": partial(repeated, "cat > a.py <<EOF\n"),
}


def tables() -> dict[str, str]:
    rounds = [{name: run_apart(__name__, name) for name in INPUTS} for _ in range(ROUNDS)]
    return tables_of({name: _typical([runs[name] for runs in rounds]) for name in INPUTS})


def tables_of(runs: dict[str, Run]) -> dict[str, str]:
    names = sorted(runs, key=lambda name: -runs[name].seconds)
    rows = [_row(name, runs[name]) for name in names]
    others = [runs[name] for name in names[SLOWEST_SHOWN:]]
    worst = others[0]._replace(answer="", megabytes=max(run.megabytes for run in others))
    summary = [*rows[:SLOWEST_SHOWN], _row(f"The other {len(others)}, at most", worst)]
    bars = f"Time (bar {SECONDS_AT_MOST} s)", f"Peak memory (bar {MEGABYTES_AT_MOST // 1024} GB)"
    header = ["Input", "Answer", *bars]
    return {"each-stress": table(header, rows), "stress": table(header, summary)}


def _typical(runs: list[Run]) -> Run:
    seconds, megabytes = median(run.seconds for run in runs), max(run.megabytes for run in runs)
    return runs[0]._replace(seconds=seconds, megabytes=megabytes)


def _row(name: str, run: Run) -> Row:
    return [
        name,
        run.answer,
        against_bar(f"{run.seconds:.2f} s", run.seconds <= SECONDS_AT_MOST),
        against_bar(f"{run.megabytes:.0f} MB", run.megabytes <= MEGABYTES_AT_MOST),
    ]


def run_apart(module: str, name: str, *arguments: str) -> Run:
    """The module prints what `run_here` returns."""
    output = subprocess.check_output([sys.executable, "-m", module, name, *arguments], cwd=ROOT)
    run = Run(*json.loads(output))
    if not run.is_right:
        raise WrongAnswerError(f"{name}: wrongly {run.answer}")
    return run


def run_here(given: Input) -> Run:
    reply, before, after, path = given
    with Stopwatch(cpu_seconds) as watch:
        plan = regraft.plan(reply, {path: before})
    changed = [change.after for change in plan.files] if plan.ok else None
    answer = f"`{plan.reason.removeprefix('block_1_')}`" if plan.reason else "applied"
    return Run(watch.seconds, peak_megabytes(os.getpid()), answer, changed == (after and [after]))


if __name__ == "__main__":
    print(json.dumps(run_here(INPUTS[sys.argv[1]]())))
