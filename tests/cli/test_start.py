"""An agent pays for the command's start on each edit, so a small one loads only what it uses."""

import re
import subprocess
import sys

from cli.running import apply
from replies import block

UNUSED = (
    *("regraft.snippets.placing", "regraft.snippets.anchored", "regraft.matching.near"),
    *("regraft.apply_model.client", "regraft.config", "regraft.mcp", "regraft.setup"),
    *("regraft.hosts", "regraft_lsp", "pygls", "mcp", "httpx", "pydantic", "ruamel", "asyncio"),
    *("importlib.metadata", "pathspec", "regraft.cli.setup", "regraft.reply.fences"),
    *("regraft.reply.dialects.unified_diff", "regraft.reply.dialects.edit_calls"),
    *("regraft.snippets.intent", "regraft.merging.three_way", "regraft.checks.grammar"),
    *(() if sys.platform == "win32" else ("filelock", "hashlib")),
)


def test_a_misquoted_block_loads_nothing_that_it_does_not_use(tmp_path):
    text = "def f(rows):\n    rows = list(rows)\n    rows.sort()\n    return sum(rows)\n"
    (tmp_path / "a.py").write_text("pass\n")
    apply(block("a.py", "pass\n", text), "--root", str(tmp_path))  # A first run makes the lock.
    quote = text.replace("list", "lists")
    run = subprocess.run(
        [sys.executable, "-v", "-m", "regraft", "apply"],
        input="Here is the fix.\n\n" + block("a.py", quote, quote.replace("sum", "max")),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    assert (tmp_path / "a.py").read_text() == text.replace("sum", "max")
    assert run.stdout.endswith("Applied.\n")
    loaded = set(re.findall(r"^import '(\S+)'", run.stderr, re.MULTILINE))
    assert "regraft.planning.planner" in loaded
    assert loaded.isdisjoint(UNUSED), loaded.intersection(UNUSED)
