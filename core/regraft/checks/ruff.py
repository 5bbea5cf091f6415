"""Runs ruff on a text, away from any project's configuration."""

import json
import os
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from ruff import find_ruff_bin

from regraft.checks.revision import Finding
from regraft.source import Source
from regraft.text.notebooks import notebook_text
from regraft.text.spans import Position, Range

UNDEFINED_NAME = "undefined_name"

_NAME_RULES = ("F821", "F822")
_COMPILER_RULES = (
    *("F404", "F406", "F407", "F621", "F622", "F701", "F702", "F704", "F706", "F707"),
    *("PLE0115", "PLE0117", "PLE0118", "PLE1142", "PLE1700"),
)
"""Code that parses and that Python refuses to compile, such as `await` in a plain function."""
RULES = _NAME_RULES + _COMPILER_RULES
TARGET_VERSION = "py315"
SECONDS = 20
_FINDING_PROGRAM = Lock()

Linter = Callable[[Source], list[Finding] | None]
"""It answers for a plain module, or leaves it to a new process with None."""
_resident: Linter | None = None


class RuffError(Exception):
    """Ruff gave no answer. The message says why."""


def lint(source: Source) -> list[Finding]:
    """Syntax errors and undefined names, in order. Raises `RuffError`, as on absurd nesting."""
    if source.notebook:
        # Ruff knows IPython's syntax, but rejects a whole notebook for a field that is missing.
        cells = ((cell.kind, cell.text) for cell in source.notebook.cells)
        return _check("module.ipynb", notebook_text(cells, "python"), source)
    if source.name.endswith(".pyi"):
        return _check("module.pyi", source.text, source)
    found = _resident(source) if _resident else None
    return _check("module.py", source.text, source) if found is None else found


def lint_modules_with(linter: Linter) -> None:
    """For a program that checks often, since most of a check is the start of ruff."""
    global _resident
    _resident = linter


def start(*arguments: str) -> subprocess.Popen[bytes]:
    """Raises `OSError`."""
    return subprocess.Popen(
        [_program(), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={key: value for key, value in os.environ.items() if not key.startswith("RUFF_")},
        # Ruff fails without a working folder, and the one of this process may be gone.
        cwd=Path(_program()).parent,
    )


def finding(rule: str, message: str, where: Range, source: Source, cell: int = 0) -> Finding:
    """In a notebook the range is in a cell, which counts from 1."""
    part = source.notebook.cells[cell - 1] if source.notebook else None
    span = part.in_file(part.lines.span_of(where)) if part else source.lines.span_of(where)
    if rule in _NAME_RULES:
        return Finding(span, UNDEFINED_NAME, f"{message}.")
    return Finding(span, "syntax", f"Syntax error: {message}.")


def _check(file_name: str, text: str, source: Source) -> list[Finding]:
    try:
        with start(
            *("check", "--isolated", "--no-cache", "--exit-zero", "--select", ",".join(RULES)),
            *("--target-version", TARGET_VERSION, "--output-format", "json"),
            *("--stdin-filename", file_name),
        ) as process:
            try:
                output, _ = process.communicate(text.encode(errors="replace"), SECONDS)
            finally:
                process.kill()
        found = json.loads(output)
    except subprocess.TimeoutExpired as error:
        raise RuffError(f"ruff took more than {SECONDS} seconds") from error
    except OSError as error:
        raise RuffError("ruff could not be started") from error
    except ValueError as error:
        raise RuffError("ruff failed") from error
    return sorted(finding(x["code"], x["message"], _range(x), source, x["cell"]) for x in found)


def _range(diagnostic: dict[str, Any]) -> Range:
    ends = diagnostic["location"], diagnostic["end_location"]
    return Range(*(Position(at["row"] - 1, at["column"] - 1) for at in ends))


@cache
def _program() -> str:
    # It asks `sysconfig`, whose first use is not thread-safe in Python 3.11.
    with _FINDING_PROGRAM:
        return str(find_ruff_bin())
