"""Putting a plan's changes on disk.

Whatever is likely to fail happens before the first file is touched: the new texts wait in
temporary files beside their targets, and go in by atomic renames.
"""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from regraft.disk.reading import read_text
from regraft.results import FileChange
from regraft.workspace import UnreadableError, path_named


class WriteError(Exception):
    """The message names the file and the cause, and says what has been written."""


class _Step(NamedTuple):
    """Replace `target` with the `staged` file or, without one, remove it."""

    name: str
    target: Path
    staged: Path | None


def write_changes(root: Path, changes: Sequence[FileChange]) -> None:
    """Raises `WriteError`."""
    _check(root, changes)
    with ExitStack() as cleanup:
        writes = [
            _stage(root, change, change.after, cleanup)
            for change in changes
            if change.after is not None
        ]
        # Staging waits for the disk, which gives an editor time to save.
        _check(root, changes)
        # Removals come last, so that a text is never missing from both of its places.
        _commit(writes + _removals(root, changes))
        cleanup.pop_all()


def _check(root: Path, changes: Sequence[FileChange]) -> None:
    """Make sure that the files are still as the plan saw them, and may be changed."""
    expected: dict[str, str | None] = {change.path: None for change in changes}
    expected |= {_origin(change): change.before for change in changes if change.before is not None}
    for name, text in expected.items():
        path = path_named([root], name)
        with _explained(name):
            if read_text(path) != text:
                raise _failure(name, "it has changed since the reply was matched against it")
            if text is not None and not os.access(path, os.W_OK):
                raise _failure(name, "it is read-only")
            if text is not None and not os.access(path.resolve().parent, os.W_OK):
                raise _failure(name, "its folder is read-only")


def _stage(root: Path, change: FileChange, text: str, cleanup: ExitStack) -> _Step:
    with _explained(change.path):
        # Renaming onto a symbolic link would replace the link, not the file behind it.
        target = path_named([root], change.path).resolve()
        _make_folder(target.parent, cleanup)
        staged = target.with_name(f".regraft-{os.urandom(8).hex()}.tmp")
        with staged.open("xb") as file:
            cleanup.callback(staged.unlink, missing_ok=True)
            if change.before is not None:
                _copy_permissions(path_named([root], _origin(change)), staged)
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
    return _Step(change.path, target, staged)


def _removals(root: Path, changes: Sequence[FileChange]) -> list[_Step]:
    kept = {change.path for change in changes if change.after is not None}
    names = [_origin(change) for change in changes]
    return [_Step(name, path_named([root], name), None) for name in names if name not in kept]


def _commit(steps: list[_Step]) -> None:
    done: list[str] = []
    for name, target, staged in steps:
        with _explained(name, done):
            if staged:
                staged.replace(target)
            else:
                target.unlink()
        done.append(name)


def _origin(change: FileChange) -> str:
    return change.old_path or change.path


def _make_folder(folder: Path, cleanup: ExitStack) -> None:
    if not folder.exists():
        _make_folder(folder.parent, cleanup)
        folder.mkdir()
        cleanup.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _copy_permissions(original: Path, staged: Path) -> None:
    status = original.stat()
    if sys.platform != "win32":
        # Only root may give a file away, and it is root that would lock the owner out.
        with suppress(OSError):
            os.chown(staged, status.st_uid, status.st_gid)
    staged.chmod(stat.S_IMODE(status.st_mode))


@contextmanager
def _explained(name: str, done: Sequence[str] = ()) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _failure(name, (error.strerror or str(error)).lower(), done) from error
    except UnicodeEncodeError as error:
        raise _failure(name, "its new text is not valid Unicode") from error
    except UnreadableError as error:
        raise _failure(name, str(error)) from error


def _failure(name: str, cause: str, done: Sequence[str] = ()) -> WriteError:
    state = f"Already changed: {', '.join(done)}." if done else "Nothing was written."
    return WriteError(f"Cannot write {name}: {cause}. {state}")
