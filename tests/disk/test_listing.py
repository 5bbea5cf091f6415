import os
from pathlib import Path

import pytest

from regraft.disk.listing import Listing


def make(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, errors="surrogateescape", newline="")


def found(root):
    return sorted(path.relative_to(root).as_posix() for path in Listing(root).named("x.py"))


EVERY = ["a/b/x.py", "a/x.py", "x.py"]


@pytest.mark.parametrize(
    ("ignore_files", "expected"),
    [
        ({}, EVERY),
        ({".gitignore": "*.py"}, []),
        ({".gitignore": "# x.py\n\n"}, EVERY),
        ({".gitignore": "/x.py"}, ["a/b/x.py", "a/x.py"]),
        ({".gitignore": "b/"}, ["a/x.py", "x.py"]),
        ({".gitignore": "[Bb]/"}, ["a/x.py", "x.py"]),
        ({".gitignore": "x.py/"}, EVERY),
        ({".gitignore": "\\x.p?  "}, []),
        ({".gitignore": "\ufeffb\r\n/x.py\r\n"}, ["a/x.py"]),
        ({".gitignore": "a/\n!a/x.py"}, ["x.py"]),
        ({".gitignore": "a/*\n!a/x.py"}, ["a/x.py", "x.py"]),
        ({".gitignore": "a/**\n!a/x.py"}, ["a/x.py", "x.py"]),
        ({".gitignore": "*\n!*/\n!a/x.py"}, ["a/x.py"]),
        ({"a/.gitignore": "/x.py"}, ["a/b/x.py", "x.py"]),
        ({".gitignore": "x.py", "a/b/.gitignore": "!x.py"}, ["a/b/x.py"]),
        ({".gitignore": "x.py", ".ignore": "!/x.py"}, ["x.py"]),
        ({".git/info/exclude": "x.py", ".gitignore": "!/x.py"}, ["x.py"]),
        ({".git": "gitdir: elsewhere"}, EVERY),
        ({".gitignore/README": "x.py"}, EVERY),
        ({".gitignore": "!\n[z-a]\n[\nend\\\n\udce9\nb"}, ["a/x.py", "x.py"]),
    ],
    ids=ascii,
)
def test_ignore_files(tmp_path, ignore_files, expected):
    make(tmp_path, dict.fromkeys(EVERY, "") | ignore_files)
    assert found(tmp_path) == expected


def test_git_folders_are_not_entered(tmp_path):
    make(tmp_path, {".git/x.py": "", "vendor/.git/x.py": "", ".github/x.py": ""})
    assert found(tmp_path) == [".github/x.py"]


def test_only_links_to_files_count(tmp_path):
    make(tmp_path, {"real/x.py": "", "loop/other": "", "folder/x.py/other": ""})
    (tmp_path / "alias").symlink_to("real")
    (tmp_path / "x.py").symlink_to("real/x.py")
    (tmp_path / "loop/x.py").symlink_to("x.py")
    assert found(tmp_path) == ["real/x.py", "x.py"]


def test_an_unreadable_folder_hides_only_itself(tmp_path, monkeypatch):
    make(tmp_path, {"locked/x.py": "", "open/x.py": ""})
    scandir = os.scandir

    def guarded(path):
        if Path(path).name == "locked":
            raise PermissionError
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    assert found(tmp_path) == ["open/x.py"]


def test_the_walk_is_lazy_single_and_pruned(tmp_path, monkeypatch):
    make(tmp_path, {".gitignore": "build", "build/deep/x.py": "", "src/x.py": ""})
    scandir, scanned = os.scandir, []
    monkeypatch.setattr(os, "scandir", lambda path: scanned.append(Path(path)) or scandir(path))
    listing = Listing(tmp_path)
    assert scanned == []
    assert listing.named("x.py") == [tmp_path / "src/x.py"]
    assert listing.named("y.py") == []
    assert scanned == [tmp_path, tmp_path / "src"]
