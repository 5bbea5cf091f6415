import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import regraft
from regraft.cli import main
from regraft.prompting.formats import FORMATS
from regraft.prompting.models import MODEL_VARIABLES, recommend
from regraft.prompting.table import table_path

CONTROLS = b"a\x1b[31m\x07\xc2\x9b\r\nb\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in MODEL_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    table_path().parent.mkdir(parents=True)


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def test_a_tag_from_view_makes_an_edit():
    Path("a.txt").write_bytes(b"\xef\xbb\xbfone\r\nform\x0cfeed\r\nthree")
    tags = [line.partition("|")[0] for line in run("view", "a.txt").stdout.split("\n")]
    edits = [{"set_line": {"anchor": tags[n], "new_text": "new"}} for n in (0, 2)]
    assert run("apply", input=json.dumps({"path": "a.txt", "edits": edits})).exit_code == 0
    assert Path("a.txt").read_bytes() == b"\xef\xbb\xbfnew\r\nform\x0cfeed\r\nnew"


def test_prompt_prints_the_instructions_then_each_file_once(tmp_path):
    Path("a.txt").write_bytes(CONTROLS)
    printed = run("prompt", "./a.txt", str(tmp_path / "a.txt"), "--format", "udiff").stdout_bytes
    assert printed.startswith(regraft.instructions(format="udiff").encode())
    assert printed.count(b"## a.txt\n") == printed.count(CONTROLS) == 1


@pytest.mark.parametrize("command", ["prompt", "view"])
def test_a_terminal_gets_no_control_characters(command):
    pty = pytest.importorskip("pty")
    Path("a.txt").write_bytes(CONTROLS)
    screen, terminal = pty.openpty()
    subprocess.run([sys.executable, "-m", "regraft", command, "a.txt"], stdout=terminal, check=True)
    os.close(terminal)
    with open(screen, "rb") as output:  # noqa: PTH123
        assert rb"a\x1b[31m\x07\x9b" in output.read1()


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (("prompt", "--model", "gpt", "--format", "udiff"), 2, "not both"),
        (("prompt", "--format", "diff"), 2, "no format 'diff'"),
        (("prompt", "absent.py"), 2, "does not exist"),
        (("view", "latin.txt"), 1, "not UTF-8"),
        (("format", "add", "qwen", "diff"), 2, "no format 'diff'"),
        (("format", "add", "ollama/", "udiff"), 2, "not a model's name"),
        (("format", "detect"), 1, "LLM_MODEL"),
    ],
)
def test_a_bad_call_is_explained(arguments, code, message):
    Path("latin.txt").write_bytes(b"caf\xe9")
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr


def test_the_first_variable_that_is_set_names_the_model():
    env = {"LLM_MODEL": " ", "XAI_MODEL": "Grok-4", "OPENCODE_MODEL": "gpt-5"}
    assert run("format", "detect", env=env).stdout == "Grok-4\n"
    assert run("prompt", env=env).stdout == regraft.instructions(format="hashline")
    assert run("format", "recommend", env=env).stdout == (
        "model       Grok-4\n"
        "format      hashline\n"
        "confidence  0.9\n"
        "reason      The name matches `grok` in the defaults.\n"
        "fallback    search_replace\n"
    )


@pytest.mark.parametrize(
    ("model", "format"),
    {
        "us.anthropic.claude-sonnet-4-v1:0": "str_replace",
        "mistral:7b": "str_replace",
        "openrouter/google/Gemini-2.5-Pro": "str_replace_fuzzy",
        "openai:gpt-5": "apply_patch",
        "chatgpt-4o-latest": "apply_patch",
        "z-ai/glm-4.6": "hashline",
        "claude-proxy/llama3": "search_replace",
        "deepseek": "search_replace",
    }.items(),
)
def test_defaults(model, format):
    assert recommend(model).format.name == format


def test_the_longest_name_wins_and_the_users_beats_a_default():
    table_path().write_text(
        "Claude: {format: whole}\nphi: {format: whole}\n"
        "models:\n  openai/gpt-4o: {format: udiff, confidence: 0.7}\n"
    )
    formats = [recommend(m).format.name for m in ("claude-4", "gpt-4o-mini", "gpt-5", "dolphin")]
    assert formats == ["whole", "udiff", "apply_patch", "search_replace"]
    assert recommend("gpt-4o").confidence == 0.7
    listed = [line.split() for line in run("format", "list").stdout.splitlines() if line]
    assert ["gpt-4o", "udiff", "0.7", "your", "table"] in listed
    assert {row[0] for row in listed} > set(FORMATS)


@pytest.mark.parametrize(
    ("table", "cause"),
    {
        "a: [": "not valid YAML",
        "- a": "expected names",
        "version: 2": "version:",
        "models: [a]": "models:",
        "4.1: {format: udiff}": "4.1:",
        "qwen: udiff": "qwen:",
        "models: {qwen: {format: [diff]}}": "models.qwen.format:",
        "qwen: {fromat: udiff}": "qwen.fromat:",
        "qwen: {format: udiff, confidence: 90}": "qwen.confidence:",
        "qwen: {format: udiff, confidence: true}": "qwen.confidence:",
    }.items(),
)
def test_a_bad_table_names_its_key_and_is_left_alone(table, cause):
    table_path().write_text(table)
    for arguments in (("recommend", "gpt"), ("list",), ("add", "gpt", "udiff")):
        result = run("format", *arguments)
        assert result.exit_code == 2
        assert f"formats.yaml: {cause}" in result.stderr
    assert table_path().read_text() == table


ADDED = "models:\n  qwen:\n    format: udiff\n"


@pytest.mark.parametrize(
    ("before", "after"),
    {
        "": f"version: 1\n{ADDED}",
        "# Mine\n": f"# Mine\nversion: 1\n{ADDED}",
        "version: 1\nmodels: # Mine\n": "version: 1\nmodels: # Mine\n  qwen:\n    format: udiff\n",
        "# Mine\nyi: {format: whole} # small\n": (
            f"# Mine\nversion: 1\nyi: {{format: whole}} # small\n{ADDED}"
        ),
        "version: 1\nQwen:\n  format: whole # tried\n  confidence: 0.6\n": (
            "version: 1\nQwen:\n  format: udiff # tried\n  confidence: 0.6\n"
        ),
    }.items(),
)
def test_add_keeps_what_was_there(before, after):
    table_path().write_text(before)
    assert run("format", "add", "ollama/Qwen", "udiff").exit_code == 0
    assert table_path().read_text() == after


def test_add_changes_only_one_of_the_models_that_share_an_entry():
    table_path().write_text("qwen: &small {format: whole}\nyi: *small\n")
    run("format", "add", "qwen", "udiff")
    assert [recommend(name).format.name for name in ("qwen", "yi")] == ["udiff", "whole"]


def test_add_writes_through_a_link(tmp_path):
    table_path().symlink_to(tmp_path / "dotfile.yaml")
    run("format", "add", "qwen", "udiff")
    assert Path("dotfile.yaml").read_text() == f"version: 1\n{ADDED}"
