import pytest

import regraft
from regraft.checks import python
from replies import block

MODULE = """\
import os


def thumb(image_size):
    half = image_size // 2
    return os.fspath(half)
"""
PADDING = "".join(f"\n\ndef pad_{n}(x):\n    return thumb(x) + {n}\n" for n in range(1000))


def problems(name, text, old, new):
    plan = regraft.plan(block(name, old, new), {name: text})
    assert plan.ok
    return [(problem.code, problem.range.start.line) for problem in plan.problems]


@pytest.mark.parametrize("padding", ["", PADDING], ids=["short", "long"])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("    half = image_size // 2\n", "    half = image_size // len(os.sep)\n", []),
        ("def thumb(image_size):\n", "def thumb[T](image_size: T):\n", []),
        ("    half = image_size // 2\n", "    half = imag_size // 2\n", [("undefined_name", 4)]),
        ("def thumb(image_size):\n", "def thumb(imag_size):\n", [("undefined_name", 4)]),
        ("    half = image_size // 2\n", "    half //= 2\n", [("undefined_name", 4)]),
        ("import os\n", "import sys\n", [("undefined_name", 5)]),
        ("    half = image_size // 2\n", "      half = image_size // 2\n", [("syntax", 5)]),
        ("    half = image_size // 2\n", "    half = await image_size\n", [("syntax", 4)]),
        ("    half = image_size // 2\n", "    nonlocal half\n", [("syntax", 4)]),
        ("    half = image_size // 2\n", "    *half, *rest = image_size\n", [("syntax", 4)]),
        ("    half = image_size // 2\n", "    half = (await x for x in image_size)\n", []),
        ("    return os.fspath(half)\n", "return os.fspath(half)\n", [("syntax", 5)]),
    ],
)
def test_python(padding, old, new, expected):
    found = problems("a.py", MODULE + padding, old, new)
    assert found[: len(expected) or None] == expected


def test_renaming_a_function_breaks_its_callers_however_far_away():
    found = problems(
        "a.py", MODULE + PADDING, "def thumb(image_size):\n", "def small(image_size):\n"
    )
    assert found[0] == ("undefined_name", 9)


def test_a_function_that_is_left_open_is_a_fault_in_a_long_module_too():
    found = problems("a.py", MODULE + PADDING, "os.fspath(half)\n", "half + \\\n")
    assert [code for code, _ in found] == ["syntax"]


def test_a_name_that_only_a_string_defines_is_undefined():
    text = MODULE + PADDING + '"""\nscale = 2\n"""\n'
    assert problems("a.py", text, "image_size // 2\n", "image_size // scale\n") == [
        ("undefined_name", 4)
    ]


@pytest.mark.parametrize(
    "line", ["scale: int", "from a import scale as b", "from scale import b", "f(scale=1)"]
)
def test_a_name_that_the_module_only_mentions_is_undefined(line):
    text = f"{MODULE}{PADDING}{line}\n"
    found = problems("a.py", text, "image_size // 2\n", "image_size // scale\n")
    assert found == [("undefined_name", 4)]


@pytest.mark.parametrize("line", ["scale = 2", "import scale"])
def test_a_name_that_is_used_before_the_module_binds_it_is_undefined(line):
    text = f"{MODULE}{PADDING}{line}\n"
    found = problems("a.py", text, "def thumb(image_size):\n", "def thumb(image_size=scale):\n")
    assert found == [("undefined_name", 3)]


def test_an_edit_inside_a_function_does_not_lint_the_whole_of_a_long_module(monkeypatch):
    linted, lint = [], python.lint
    monkeypatch.setattr(python, "lint", lambda source: linted.append(source.text) or lint(source))
    assert problems("a.py", MODULE + PADDING, "image_size // 2\n", "pad_7(image_size)\n") == []
    assert [len(text) < 200 for text in linted] == [True]


def test_the_project_s_ruff_configuration_is_not_read(tmp_path, monkeypatch):
    (tmp_path / "ruff.toml").write_text('builtins = ["imag_size"]\n')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RUFF_OUTPUT_FILE", str(tmp_path / "out"))
    assert problems("a.py", MODULE, "image_size // 2\n", "imag_size // 2\n") == [
        ("undefined_name", 4)
    ]
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "text", "old", "new", "expected"),
    [
        ("a.py", "print(gone)\nn = 1\n", "n = 1\n", "n = gone\n", []),
        ("a.py", "def f(:\n    pass\nn = 1\n", "n = 1\n", "n = 2\n", []),
        ("a.py", "print(gone)\nn = (\n", "n = (\n", "n = ()\n", []),
        ("a.ts", "function f() {\n  g(1);\n}\n", "  g(1);\n", "  g(1;\n", [("syntax", 1)]),
        ("a.json", '{\n  "a": 1\n}\n', '  "a": 1\n', '  "a": 1\n  "b": 2\n', [("syntax", 1)]),
        ("a.c", "int f( {\nint n = 1;\n", "int n = 1;\n", "int n = 2;\n", []),
        (
            "a.groovy",
            "fun f() {\n    g()\n}\n",
            "    g()\n",
            "    if (x) {\n    g()\n",
            [("brackets", 1)],
        ),
        ("a.groovy", "fun f() {\n    g()\n}\n", "    g()\n", '    g("{") // (\n', []),
        (
            "Justfile",
            "all:\n\tcc a.c\n",
            "\tcc a.c\n",
            "\tcc a.c\n    strip a\n",
            [("indentation", 2)],
        ),
        ("a.md", "Steps\n", "Steps\n", "Steps\n1) mix\n", []),
    ],
)
def test_only_what_the_edit_causes_is_reported(name, text, old, new, expected):
    assert problems(name, text, old, new) == expected


def test_only_a_file_that_parsed_can_be_broken():
    broken = regraft.plan(block("a.js", "f();\n", "f(;\n"), {"a.js": "f();\n"})
    created = regraft.plan(block("a.js", "", "f(;\n"), {})
    assert [problem.breaks_file for problem in broken.problems + created.problems] == [True, False]
    assert "a.js, line 1: Syntax error" in broken.repair_prompt
