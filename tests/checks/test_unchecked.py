"""A check that could not run says so."""

import sys

import pytest

import regraft
from regraft.checks import ruff
from regraft.languages import parsing, syntax
from replies import block
from small_changes import codes, plan_with


@pytest.fixture
def without_ruff(monkeypatch, tmp_path):
    monkeypatch.setattr(ruff, "_program", lambda: str(tmp_path / "ruff"))


def test_a_missing_ruff_is_named_but_stops_nothing_and_is_not_for_the_model(without_ruff):
    plan = plan_with("a.py", "k = gone")
    assert [(x.code, x.message, x.breaks_file) for x in plan.problems] == [
        ("unchecked", "The file was not fully checked: ruff could not be started.", False)
    ]
    assert plan.repair_prompt is None


def test_a_ruff_that_fails_is_named(monkeypatch):
    monkeypatch.setattr(ruff, "RULES", ("NO_SUCH_RULE",))
    (problem,) = plan_with("a.py", "k = 1").problems
    assert problem.message == "The file was not fully checked: ruff failed."


def test_the_grammar_stands_in_for_ruff(without_ruff):
    assert codes("a.py", "k = (1") == {"unchecked", "syntax"}


@pytest.mark.skipif(sys.platform == "win32", reason="A working folder cannot be removed there.")
def test_ruff_runs_though_the_working_folder_is_gone(tmp_path, monkeypatch):
    (folder := tmp_path / "gone").mkdir()
    monkeypatch.chdir(folder)
    folder.rmdir()
    assert codes("a.py", "k = gone") == {"undefined_name"}


def test_data_that_is_too_deep_for_its_parser():
    deep = "[" * 200_000 + "]" * 200_000 + "\n"
    plan = regraft.plan(block("a.json", "", deep), {})
    assert [problem.code for problem in plan.problems] == ["unchecked"]


def test_without_its_grammar_a_file_gets_the_plain_checks(monkeypatch):
    monkeypatch.setitem(sys.modules, "tree_sitter_dart", None)
    parsing.load_grammar.cache_clear()
    assert codes("a.dart", "var b = f(1;") == {"unchecked", "brackets"}


def test_a_huge_file_is_edited_without_a_parse_or_a_check(monkeypatch):
    monkeypatch.setattr(syntax, "parse", None)
    text = f"# {'x' * 1000}\n" * 4200 + "def f():\n    return 1\n"
    plan = regraft.plan(block("a.py", "return 1\n", "return (\n"), {"a.py": text})
    assert plan.files[0].after == text.replace("return 1", "return (")
    assert [x.message for x in plan.problems] == [
        "The file was not fully checked: it is over 4 MB."
    ]
