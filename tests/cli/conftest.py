from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The current folder: a project in which `return 0` is there twice."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    Path("a.py").write_text("def one():\n    return 0\n\n\ndef two():\n    return 0\n")
    Path("b.py").write_text("size = 1\n")
