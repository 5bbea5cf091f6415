"""The server's one ruff finds what a new one would, or leaves the text to a new one."""

import pytest

from regraft.checks import ruff
from regraft.source import Source
from regraft_lsp.resident_ruff import ResidentRuff
from small_changes import codes

UNDEFINED = Source("a.py", "k = gone\n")


@pytest.fixture
def resident():
    yield (resident := ResidentRuff())
    resident.close()


@pytest.mark.parametrize(
    "text",
    [
        "k = gone\n",
        'é = "😀\u2028" + gone\n',
        'k = "\ud800" + gone\n',
        "k = (\n",
        "def f():\n    await k\n  k = 1\n",
        "match k:\n    case a:\n        pass\n    case b:\n        pass\n",
        'import os\n__all__ = ["gone"]\n',
    ],
    ids=["name", "wide", "surrogate", "open end", "compiler", "order", "export"],
)
def test_the_findings_are_those_of_a_new_process(resident, text):
    source = Source("a.py", text)
    assert resident(source) == ruff.lint(source) != []


def test_checks_start_no_other_process(resident, monkeypatch):
    monkeypatch.setattr(ruff, "_resident", resident)
    assert codes("a.py", "k = 1") == set()
    monkeypatch.setattr(ruff, "start", None)
    assert codes("a.py", "k = gone") == {"undefined_name"}


def test_one_that_died_loses_no_check_and_is_replaced(resident, monkeypatch):
    monkeypatch.setattr(ruff, "_resident", resident)
    resident(UNDEFINED)
    resident._process.kill()
    resident._process.wait()
    assert codes("a.py", "k = gone") == {"undefined_name"}
    assert len(resident(UNDEFINED)) == 1


def test_one_that_hangs_is_stopped(resident, monkeypatch):
    resident(UNDEFINED)
    monkeypatch.setattr(ruff, "SECONDS", 0.01)
    monkeypatch.setattr(resident, "_send", lambda *_: None)
    assert resident(UNDEFINED) is None


def test_one_that_does_not_heed_its_settings_is_given_up(resident, monkeypatch):
    monkeypatch.setattr(ruff, "RULES", ("F821",))
    assert resident(UNDEFINED) is None
    monkeypatch.setattr(ruff, "start", None)
    assert resident(UNDEFINED) is None
