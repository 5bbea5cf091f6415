"""Workspace folders on disk, read afresh for each plan."""

import os
import stat
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from io import FileIO
from os.path import lexists, realpath
from pathlib import Path

from regraft import limits
from regraft.disk.errors import cause_of
from regraft.disk.listing import Listing
from regraft.source import Source
from regraft.workspace import UnreadableError


class Folders:
    """A `Workspace` for one plan."""

    def __init__(self, roots: Sequence[Path]) -> None:
        self.roots = roots
        self._resolved: dict[str, Path] = {}

    def read(self, path: Path) -> Source | None:
        text = read_text(path)
        return None if text is None else Source(path.name, text)

    def exists(self, path: Path) -> bool:
        return lexists(path)

    def resolve(self, path: Path) -> Path:
        if (name := str(path)) not in self._resolved:  # On Windows, equal paths differ in case.
            self._resolved[name] = Path(realpath(path))
        return self._resolved[name]

    def find(self, file_name: str) -> Sequence[Path]:
        return [path for listing in self._listings for path in listing.named(file_name)]

    def contents(self, is_wanted: Callable[[str], bool]) -> Iterable[tuple[str, bytes]]:
        """Links are left out: they lead to a file that is listed too, or out of the workspace."""
        names = (name for listing in self._listings for name in listing.paths(is_wanted))
        for name in dict.fromkeys(names):  # one folder may lie in another
            with suppress(OSError):
                status = os.lstat(name)
                if stat.S_ISREG(status.st_mode) and status.st_size <= limits.SEARCHED_FILE_BYTES:
                    with FileIO(name) as file:
                        data = file.readall()
                    yield name, data

    @cached_property
    def _listings(self) -> list[Listing]:
        return [Listing(root) for root in self.roots]


def read_text(path: Path) -> str | None:
    """The file's exact text, or None where there is no file. Raises `UnreadableError`."""
    data = read_bytes(path)
    if data is None:
        return None
    if b"\0" in data:
        raise UnreadableError("it is a binary file, or text that is not UTF-8")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise UnreadableError(f"it is not UTF-8 text (see byte {error.start})") from error


def read_bytes(path: Path) -> bytes | None:
    """None where there is no file. Raises `UnreadableError`."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError("it is a folder")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("it is a pipe, socket or device, not a regular file")
        check_size(status.st_size)
        return path.read_bytes()
    except FileNotFoundError:
        if path.is_symlink():
            raise UnreadableError("it is a symbolic link to nothing") from None
        return None
    except OSError as error:
        raise UnreadableError(cause_of(error)) from error


def check_size(size: int) -> None:
    """Raises `UnreadableError` for a file of too many bytes."""
    if size > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // limits.MEGABYTE
        raise UnreadableError(f"it is larger than the limit of {limit} MB")
