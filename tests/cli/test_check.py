"""`--check`. The check's shell knows Regraft's process as $PPID."""

import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cli.running import apply, regraft, run
from disk.trees import tree
from replies import block

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

REPLY = block("b.py", "size = 1\n", "size = 2\n") + block("new/c.py", "", "c = 1\n")
FORMATTER = r"printf 'size=2 # \377\n' > b.py"


def here():
    return tree(Path.cwd())


def test_it_sees_the_change_from_the_root_and_leaves_stdout_to_the_json(tmp_path):
    arguments = ["--root", str(tmp_path), "--json", "--check", "cat b.py"]
    result = regraft("apply", *arguments, input=REPLY.encode(), cwd=tmp_path.parent)
    assert (result.returncode, result.stderr) == (0, b"size = 2\n")
    assert json.loads(result.stdout)["written"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("exit 3", "failed with exit code 3"),
        ("./no-such-program", "failed with exit code 127"),
        ("kill -9 $$", "ended by signal 9"),
        *[
            (f"kill -{name} $PPID; sleep 600", "was interrupted")
            for name in ("INT", "TERM", "HUP", "QUIT")
        ],
        ("trap '' TERM; kill -INT $PPID; sleep 600", "was interrupted"),
    ],
)
def test_anything_but_a_pass_rolls_back(command, cause):
    def heed_signals():
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
            signal.signal(number, signal.SIG_DFL)

    before = here()
    # A `sleep` that outlived the run would hold its pipes open, and this would time out.
    result = regraft(
        "apply", "--json", "--check", command, input=REPLY.encode(), preexec_fn=heed_signals
    )
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["reason"], answer["written"]) == (1, "check_failed", False)
    assert (cause in answer["message"], here()) == (True, before)
    assert "no change" in run("history").stdout


def test_a_check_that_cannot_start_rolls_back():
    before = here()
    result = apply(REPLY, "--check", "x" * 3_000_000)
    assert (result.exit_code, here()) == (1, before)
    assert "The check cannot start: argument list too long" in result.stderr


def test_undo_takes_back_a_formatters_work_too():
    before = here()
    assert apply(REPLY, "--check", FORMATTER).stdout.endswith("and the check passed.\n")
    assert here()["b.py"] == "size=2 # \udcff\n"
    assert (run("undo").exit_code, here()) == (0, before)


def test_what_was_saved_during_a_failed_check_can_be_brought_back():
    before = here()
    result = apply(REPLY, "--check", f"{FORMATTER}; false")
    assert (result.exit_code, here()) == (1, before)
    run(*re.search("`regraft (undo .)`", result.stderr)[1].split())
    assert here()["b.py"] == "size=2 # \udcff\n"


def test_a_rollback_that_is_impossible_says_so():
    answer = json.loads(apply(REPLY, "--json", "--check", "rm b.py; mkdir b.py; false").stdout)
    assert (answer["written"], "The change stays" in answer["message"]) == (True, True)


def test_after_a_kill_only_a_writing_command_recovers_and_undo_goes_no_further():
    apply(block("a.py", "def one():\n", "def uno():\n"))
    before = here()
    assert regraft("apply", "--check", "kill -9 $PPID", input=REPLY.encode()).returncode == -9
    for result in (apply(REPLY, "--dry-run"), run("history")):
        assert "unfinished" in result.stderr
    assert here()["b.py"] == "size = 2\n"
    assert "during its check, and is now rolled back" in run("undo").stderr
    assert here() == before


@pytest.mark.parametrize(("folder", "refused"), [(".", True), ("new", True), ("../other", False)])
def test_meanwhile_only_other_projects_can_be_written(tmp_path, folder, refused):
    Path("other").mkdir()
    Path("project").mkdir()
    Path("b.py").rename("project/b.py")
    Path("second.md").write_text(block("second.py", "", "d = 1\n"))
    second = [sys.executable, "-m", "regraft", "apply", f"{tmp_path}/second.md", "--root", folder]
    result = regraft("apply", "--check", shlex.join(second), input=REPLY.encode(), cwd="project")
    assert (result.returncode, b"Another run is checking" in result.stderr) == (refused, refused)
    assert any(Path().rglob("second.py")) != refused


def test_runs_at_once_with_nested_roots_all_land():
    Path("sub").mkdir()
    Path("sub/n.txt").write_text("".join(f"line {n} old\n" for n in range(4)))
    runs = []
    for n, (root, path) in enumerate([(".", "sub/n.txt"), ("sub", "n.txt")] * 2):
        Path(f"{n}.md").write_text(block(path, f"line {n} old\n", f"line {n} new\n"))
        command = [sys.executable, "-m", "regraft", "apply", f"{n}.md", "--root", root]
        runs.append(subprocess.Popen(command, stdout=subprocess.DEVNULL))
    assert [process.wait(60) for process in runs] == [0] * 4
    assert Path("sub/n.txt").read_text().count("new") == 4
