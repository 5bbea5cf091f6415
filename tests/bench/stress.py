"""Inputs that make a quadratic applier crawl. Each runs in a process of its own."""

import json
import resource
import subprocess
import sys
import time

import regraft

SECONDS_AT_MOST = 2
MEGABYTES_AT_MOST = 1024


def block(path, search, replace):
    return f"{path}\n<<<<<<< SEARCH\n{search}=======\n{replace}>>>>>>> REPLACE\n"


def functions(count, name="step"):
    """Five lines each."""
    body = "def {0}_{1}(rows):\n    total = weigh(rows, {1})\n    return total + {1}\n\n\n"
    return "".join(body.format(name, n) for n in range(count))


def one_long_line():
    text = "".join(f"var v{n}=f({n},'x');" for n in range(48_000)) + "\n"
    return block("a.js", 'v40000 = f(40000, "x")\n', 'v40000 = f(1, "x")\n'), {"a.js": text}


def one_long_line_missed():
    _, files = one_long_line()
    return block("a.js", "var v40000=g(40000,'y');\n", "var v40000=g(1,'y');\n"), files


def identical_lines():
    return block("a.py", "tick()\n" * 20, "tock()\n"), {"a.py": "tick()\n" * 50_000}


def identical_lines_misquoted():
    search = "  tick()\n" * 500 + "  tack()\n" + "  tick()\n" * 500
    return block("a.py", search, search + "  tock()\n"), {"a.py": "tick()\n" * 50_000}


def long_search_missed():
    search = functions(400, name="stage").replace("weigh", "count")
    return block("a.py", search, search + "x = 1\n"), {"a.py": functions(2000)}


def long_search_nearly_there():
    search = functions(400).replace("return total + 7", "return total - 7")
    return block("a.py", search, search.replace("rows, 200", "rows, 0")), {"a.py": functions(2000)}


def many_blocks(quote="    total = weigh(rows, {0})\n    return total + {0}\n"):
    searches = (quote.format(n) for n in range(0, 2000, 4))
    reply = "".join(block("a.py", old, old.replace("total +", "total *")) for old in searches)
    return reply, {"a.py": functions(2000)}


def many_blocks_misquoted():
    return many_blocks(
        "def step_{0}(rows):\n    total = wiegh(rows, {0})\n    return total + {0}\n"
    )


def unclosed_markers():
    return "a.py\n<<<<<<< SEARCH\nx = 1\n" * 200_000, {"a.py": "x = 1\n"}


def snippet_among_identical_lines():
    reply = "a.py\n```\n# ...\n" + "tick()\n" * 200 + "tock()\ntick()\n# ...\n```\n"
    return reply, {"a.py": "tick()\n" * 50_000}


def whole_file_snippet():
    text = functions(2000)
    return f"a.py\n```\n{text.replace('rows, 77)', 'rows, 0)')}```\n", {"a.py": text}


def long_lazy_snippet():
    shown = functions(400).replace("rows, 77)", "rows, 0)")
    return f"a.py\n```\n{shown}# ... existing code ...\n```\n", {"a.py": functions(2000)}


INPUTS = {
    "1 MB single line, part of it reformatted": one_long_line,
    "1 MB single line, missed": one_long_line_missed,
    "50,000 identical lines": identical_lines,
    "50,000 identical lines, a misquote of 1,000": identical_lines_misquoted,
    "2,000-line SEARCH that misses in 10,000 lines": long_search_missed,
    "2,000-line SEARCH that nearly fits": long_search_nearly_there,
    "500 blocks": many_blocks,
    "500 misquoted blocks": many_blocks_misquoted,
    "5 MB of unclosed markers": unclosed_markers,
    "Snippet among 50,000 identical lines": snippet_among_identical_lines,
    "10,000-line whole file": whole_file_snippet,
    "2,000-line lazy snippet": long_lazy_snippet,
}


def measure(name):
    reply, files = INPUTS[name]()
    started = time.perf_counter()
    plan = regraft.plan(reply, files)
    seconds = time.perf_counter() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"seconds": seconds, "megabytes": megabytes, "result": plan.reason or "ok"}


def run():
    """A row for each input."""
    for name in INPUTS:
        child = subprocess.run([sys.executable, __file__, name], capture_output=True, check=True)
        yield {"input": name, **json.loads(child.stdout)}


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1])))
