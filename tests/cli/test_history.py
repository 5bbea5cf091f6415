import re
from pathlib import Path

from cli.running import apply, run
from disk.trees import state
from regraft.disk import locks
from regraft.disk.writing import writer_for
from replies import block

REPLY = block("b.py", "size = 1\n", "size = 2\n") + block("c.py", "", "c = 1\n")


def test_undo_and_history():
    apply(REPLY)
    assert run("undo").stdout.splitlines() == [
        "Undid change 1. `regraft undo 2` reverses that.",
        "    edited   b.py",
        "    deleted  c.py",
    ]
    assert re.sub(r"\d{4}-\S+ \S+", "TIME", run("history").stdout).splitlines() == [
        "Change 2  TIME  undo of 1",
        "    edited   b.py",
        "    deleted  c.py",
        "Change 1  TIME  apply  undone",
        "    edited   b.py",
        "    created  c.py",
    ]


def test_an_empty_history_is_listed_without_being_made():
    assert ("no change" in run("history").stdout, state().exists()) == (True, False)


def test_a_refused_undo_exits_1():
    apply(REPLY)
    Path("c.py").write_text("mine")
    result = run("undo")
    assert (result.exit_code, "later changes to c.py" in result.stderr) == (1, True)


def test_history_names_what_it_cannot_read_and_lists_the_rest():
    apply(REPLY)
    (state() / "history/2.json").write_text("{")
    result = run("history")
    assert "2.json is damaged" in result.stderr
    assert result.stdout.startswith("Change 1")


def test_a_run_gives_up_on_one_that_never_ends(monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 0)
    with writer_for(Path.cwd(), print):
        result = apply(REPLY)
    assert (result.exit_code, Path("b.py").read_text()) == (1, "size = 1\n")
    assert "Another run" in result.stderr
