import errno
import os
from pathlib import Path

import pytest

from regraft.disk.writing import WriteError, write_changes
from regraft.results import FileChange, Operation


def change(path, before, after, old_path=None):
    operation = Operation.RENAME if old_path else Operation.EDIT
    if None in (before, after):
        operation = Operation.CREATE if before is None else Operation.DELETE
    return FileChange(
        path=path,
        operation=operation,
        old_path=old_path,
        before=before,
        after=after,
        edits=(),
        blocks=(1,),
    )


def tree(root):
    """Every file's text, and None for every folder."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes().decode() if path.is_file() else None
        for path in root.rglob("*")
    }


def fail(number):
    raise OSError(number, os.strerror(number))


@pytest.fixture
def root(tmp_path):
    (tmp_path / "a").write_text("A")
    (tmp_path / "b").write_text("B")
    return tmp_path


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([change("a", "A", "\ufeffé\r\n\n\r")], {"a": "\ufeffé\r\n\n\r", "b": "B"}),
        ([change("a", "A", "")], {"a": "", "b": "B"}),
        ([change("a", "A", None)], {"b": "B"}),
        ([change("c/d/e", None, "E")], {"a": "A", "b": "B", "c": None, "c/d": None, "c/d/e": "E"}),
        ([change("c", "A", "C", old_path="a")], {"b": "B", "c": "C"}),
        ([change("b", "A", "A", "a"), change("a", "B", "B", "b")], {"a": "B", "b": "A"}),
        ([change("c", "A", "A", "a"), change("a", None, "new")], {"a": "new", "b": "B", "c": "A"}),
        ([change("a", None, "new"), change("c", "A", "A", "a")], {"a": "new", "b": "B", "c": "A"}),
    ],
    ids=["bytes", "empty", "delete", "create", "rename", "swap", "reuse", "reuse first"],
)
def test_operations(root, changes, expected):
    write_changes(root, changes)
    assert tree(root) == expected


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (change("b", "old", "new"), "b: it has changed"),
        (change("b", "old", None), "b: it has changed"),
        (change("b", None, "new"), "b: it has changed"),
        (change("gone", "", "new"), "gone: it has changed"),
        (change("b/c", None, "new"), "b/c: not a directory"),
        (change("new", None, "new"), "new: it is a folder"),
        (change("b", "B", "\ud800"), "b: its new text is not valid Unicode"),
    ],
)
def test_one_bad_change_stops_them_all(root, bad, cause):
    with pytest.raises(WriteError, match=f"Cannot write {cause}.* Nothing was written"):
        write_changes(root, [change("a", "A", "new"), change("new/file", None, "new"), bad])
    assert tree(root) == {"a": "A", "b": "B"}


def test_a_rename_overwrites_nothing(root):
    with pytest.raises(WriteError, match="b: it has changed"):
        write_changes(root, [change("b", "A", "A", old_path="a")])
    assert tree(root) == {"a": "A", "b": "B"}


def test_a_save_during_staging_is_kept(root, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (root / "a").write_text("saved"))
    with pytest.raises(WriteError, match="a: it has changed"):
        write_changes(root, [change("a", "A", "new")])
    assert tree(root) == {"a": "saved", "b": "B"}


def test_a_full_disk_leaves_no_trace(root, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: fail(errno.ENOSPC))
    with pytest.raises(WriteError, match="no space left on device"):
        write_changes(root, [change("c/d", None, "new")])
    assert tree(root) == {"a": "A", "b": "B"}


@pytest.mark.parametrize(("locked", "cause"), [("a", "it"), (".", "its folder")])
def test_read_only_is_respected(root, monkeypatch, locked, cause):
    # Mode bits would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, _: path != root / locked)
    with pytest.raises(WriteError, match=f"a: {cause} is read-only"):
        write_changes(root, [change("a", "A", "new")])
    assert tree(root) == {"a": "A", "b": "B"}


def test_a_late_failure_names_what_was_written(root, monkeypatch):
    monkeypatch.setattr(
        Path, "replace", lambda old, new: fail(errno.EIO) if new.name == "b" else old.rename(new)
    )
    with pytest.raises(WriteError, match=r"Cannot write b: .* Already changed: a\."):
        write_changes(root, [change("a", "A", "new"), change("b", "B", "new")])
    assert tree(root) == {"a": "new", "b": "B"}


def test_permissions_are_kept_and_new_files_get_the_usual_ones(root):
    usual = (root / "a").stat().st_mode
    (root / "a").chmod(0o750)
    (root / "b").chmod(0o600)
    write_changes(root, [change("a", "A", ""), change("c", "B", "", "b"), change("d", None, "")])
    assert [(root / name).stat().st_mode & 0o777 for name in "acd"] == [0o750, 0o600, usual & 0o777]


def test_an_edit_goes_through_a_symbolic_link(root):
    (root / "link").symlink_to("a")
    write_changes(root, [change("link", "A", "new")])
    assert (root / "link").readlink() == Path("a")
    assert (root / "a").read_text() == "new"
