from pathlib import Path, PureWindowsPath

import pytest

from regraft_lsp import uris
from regraft_lsp.uris import file_path, path_of


@pytest.mark.parametrize("name", ["a b.py", "é😀.py", "100%.py", "%41.py", "a#b?c;d+e.py"])
def test_percent_encoding_is_undone_once(tmp_path, name):
    assert path_of((tmp_path / name).as_uri()) == tmp_path / name


def test_spellings_of_one_uri_are_one_path(tmp_path):
    spellings = ["é[1].py", "%C3%A9%5B1%5D.py", "%c3%a9%5b1%5d.py"]
    assert {path_of(f"{tmp_path.as_uri()}/{name}") for name in spellings} == {tmp_path / "é[1].py"}


@pytest.mark.parametrize(
    ("uri", "expected"),
    [
        ("file:///c%3A/My%20Code/a.py", r"C:\My Code\a.py"),
        ("file:///C:/My%20Code/a.py", r"C:\My Code\a.py"),
        ("file://host/share/a.py", r"\\host\share\a.py"),
    ],
)
def test_windows_uris(monkeypatch, uri, expected):
    monkeypatch.setattr(uris, "Path", PureWindowsPath)
    assert path_of(uri) == PureWindowsPath(expected)


def test_what_is_no_file_gets_a_path_of_its_own():
    others = [
        "untitled:Untitled-1",
        "untitled:Untitled-2",
        "untitled:/project/a.py",
        "git:/project/a.py?ref=HEAD",
        "file://",
        "file:a.py",
        "file://[",
        "file:///a%00.py",
    ]
    assert [file_path(uri) for uri in others] == [None] * len(others)
    paths = {path_of(uri) for uri in others}
    assert len(paths) == len(others)
    assert Path("/project/a.py") not in paths
    assert all(path.is_absolute() for path in paths)
