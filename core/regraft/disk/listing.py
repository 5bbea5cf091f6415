"""Finding files by name under a folder, as git would see it."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILES = (".git/info/exclude", ".gitignore", ".ignore")
"""From the weakest to the strongest."""


class Listing:
    """The files under a root, but for those that are ignored. It walks once, on first use."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def named(self, file_name: str) -> list[Path]:
        # Patterns are dear and files are many, so only the hits meet them.
        return sorted(
            Path(folder.path, file_name)
            for folder in self._folders_by_file_name.get(file_name, ())
            if not folder.ignores(file_name)
        )

    @cached_property
    def _folders_by_file_name(self) -> dict[str, list["_Folder"]]:
        found = defaultdict(list)
        pending = [_Folder(f"{self._root.as_posix().rstrip('/')}/", ())]
        while pending:
            path, inherited = pending.pop()
            files, folders = _entries(path)
            folder = _Folder(path, (*_rules_in(path, files + folders), *inherited))
            for name in files:
                found[name].append(folder)
            pending += [
                _Folder(f"{path}{name}/", folder.rules)
                for name in folders
                if name != ".git" and not folder.ignores(f"{name}/")
            ]
        return found


class _Rules(NamedTuple):
    """One ignore file."""

    base: str
    """The folder that the patterns are relative to."""
    spec: "GitIgnoreSpec"


class _Folder(NamedTuple):
    path: str
    """With a final slash. Strings make the walk several times faster than `Path` does."""
    rules: tuple[_Rules, ...]
    """From the strongest."""

    def ignores(self, entry: str) -> bool:
        for base, spec in self.rules:
            verdict = spec.check_file(self.path.removeprefix(base) + entry).include
            if verdict is not None:
                return verdict
        return False


def _entries(folder: str) -> tuple[list[str], list[str]]:
    """The names of the files and of the real folders. An unreadable folder has none."""
    files, folders = [], []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                folders.append(entry.name)
            # Unlike `entry.is_file`, `isfile` does not raise on a link that loops.
            elif entry.is_file(follow_symlinks=False) or isfile(entry):  # noqa: PTH113
                files.append(entry.name)
    return files, folders


def _rules_in(folder: str, entries: list[str]) -> list[_Rules]:
    return [
        _Rules(folder, _spec(Path(folder, name)))
        for name in reversed(IGNORE_FILES)
        if name.partition("/")[0] in entries
    ]


def _spec(ignore_file: Path) -> "GitIgnoreSpec":
    # Imported here because it takes longer than planning a small reply.
    from pathspec import GitIgnoreSpec

    lines = []
    with suppress(OSError):
        lines = ignore_file.read_text("utf-8-sig", errors="surrogateescape").split("\n")
    patterns = []
    for line in lines:
        with suppress(ValueError, re.error):
            # pathspec lets `a/**` match the folder itself, which would hide a later `!a/b`.
            patterns += GitIgnoreSpec.from_lines([re.sub(r"/\*\*$", "/**/*", line)]).patterns
    return GitIgnoreSpec(patterns)
