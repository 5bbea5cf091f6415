"""Changes to make, and a way to see everything that they leave on disk."""

import os
from pathlib import Path

from regraft.disk.writing import write_changes, writer_for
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


def write(root, changes):
    return write_changes(root, changes, print)


def undo(root, number=None):
    with writer_for(root, print) as writer:
        return writer.undo(number)


def recover(root):
    """What the next run says."""
    said = []
    write_changes(root, [], said.append)
    return said


def tree(root):
    """Every file's text, every link's target as a `Path`, and None for every folder."""
    return {path.relative_to(root).as_posix(): _held(path) for path in root.rglob("*")}


def modes(root):
    return {path: path.lstat().st_mode for path in root.rglob("*")}


def state():
    return Path(os.environ["XDG_STATE_HOME"], "regraft")


def _held(path):
    if path.is_symlink():
        return path.readlink()
    return path.read_bytes().decode(errors="surrogateescape") if path.is_file() else None
