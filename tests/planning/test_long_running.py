"""What a server needs of the planner: a plan can be stopped, and leaves nothing behind."""

import gc
import sys
import weakref
from threading import Event

import pytest

import regraft
from regraft.alignment import aligner
from regraft.cancelling import CancelledError, cancelled_by
from regraft.planning.planner import plan_reply
from regraft.planning.request import Request
from regraft.source import Source
from regraft.workspace import Texts
from replies import block

TEXT = "".join(f"def step_{n}(rows):\n    return weigh(rows, {n})\n\n\n" for n in range(200))
MISQUOTED = TEXT.replace("rows, 7)", "row, 7)")


@pytest.mark.parametrize(
    "reply",
    [
        block("a.py", MISQUOTED, MISQUOTED.replace("rows, 99)", "rows, 0)")),
        block(
            "a.py",
            "def step_5(lines):\n    return count(lines)\n",
            "def step_5(lines, n):\n    return count(lines)\n",
        ),
    ],
    ids=["misquote", "near miss"],
)
def test_a_plan_stops_inside_the_alignment_of_its_only_block(reply, monkeypatch):
    stop, finished, pairings = Event(), [], aligner._Aligner.pairings

    def cancelling(*arguments, **options):
        stop.set()
        finished.append(result := pairings(*arguments, **options))
        return result

    monkeypatch.setattr(aligner._Aligner, "pairings", cancelling)
    with cancelled_by(stop), pytest.raises(CancelledError):
        regraft.plan(reply, {"a.py": TEXT})
    assert finished == []
    assert regraft.plan(reply, {"a.py": TEXT}).blocks


def test_a_parse_stops_and_is_not_remembered_as_failed():
    source, stop = Source("a.py", TEXT), Event()
    stop.set()
    with cancelled_by(stop), pytest.raises(CancelledError):
        _ = source.syntax.parsed
    assert source.syntax.is_sound


def test_memory_levels_off_however_many_new_lines_are_planned():
    def objects_after(plans):
        for plan in plans:
            quote = "  first(rows)\n  second(rows)\n"
            new = "".join(f"  extra_{plan}_{n} = {n}\n" for n in range(40))
            assert regraft.plan(
                block("a.txt", quote, quote + new), {"a.txt": "first(rows)\nsecond(rows)\n"}
            ).ok
        gc.collect()
        return sys.getallocatedblocks()

    settled = objects_after(range(100, 150))
    assert objects_after(range(150, 200)) - settled < 500


@pytest.mark.parametrize(
    "reply",
    [
        block("a.py", "    return weigh(rows, 7)\n", "    return 7\n"),
        block("a.py", "def elsewhere(rows):\n    pass\n", "def elsewhere():\n    pass\n"),
        "In a.py:\n\n```python\ndef step_7(rows):\n    return weigh(rows, 7) + 1\n```\n",
    ],
    ids=["lands", "searches other files", "snippet"],
)
def test_a_plan_lets_go_of_its_workspace_without_a_collection(reply):
    workspace = Texts({"a.py": TEXT, "b.py": "def elsewhere(rows):\n    pass\n"})
    held = weakref.ref(workspace)
    gc.disable()
    try:
        assert plan_reply(Request(reply=reply), workspace).blocks
        del workspace
        assert held() is None
    finally:
        gc.enable()
