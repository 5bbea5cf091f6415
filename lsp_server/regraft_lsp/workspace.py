"""The files as the editor has them: open documents first, and then the disk."""

from collections.abc import Callable, Iterable, Sequence
from os.path import lexists
from pathlib import Path

from regraft.disk.reading import Folders, check_size
from regraft.source import Source
from regraft_lsp.documents import Document
from regraft_lsp.editor import Editor
from regraft_lsp.uris import file_path, path_of


class EditorWorkspace(Folders):
    """A `Workspace` for one plan.

    Folders and documents are kept with their symbolic links followed, so that any name of a file
    finds its buffer. The client gets back the names that it knows, or it would open a second one.
    """

    def __init__(self, editor: Editor, active_uri: str | None) -> None:
        folders = filter(None, map(file_path, editor.folder_uris))
        super().__init__([])
        self._folders = {self.resolve(folder): folder for folder in folders}
        self.roots = list(self._folders)
        self._open = {self.resolve(path): opened for path, opened in editor.documents.items()}
        self._from_disk: dict[Path, Source | None] = {}
        self.consulted: set[str] = set()
        """The names of the files that were looked for, and of their folders."""
        self.active_uri = active_uri
        self.active = self.resolve(path_of(active_uri)) if active_uri else None
        # Of two buffers for one file, the one that the user is looking at counts.
        if active_uri and (opened := editor.documents.get(path_of(active_uri))):
            self._open[self.resolve(path_of(active_uri))] = opened

    @property
    def notebooks(self) -> dict[Path, Document]:
        """Those that are open cell by cell."""
        return {path: x for path, x in self._open.items() if x.cells and x.source.notebook}

    def read(self, path: Path) -> Source | None:
        if opened := self.document(path):
            check_size(opened.size)
            return opened.source
        if path not in self._from_disk:  # positions must be converted in the text that was planned
            self._from_disk[path] = super().read(path)
        return self._from_disk[path]

    def exists(self, path: Path) -> bool:
        return self.document(path) is not None or super().exists(path)

    def find(self, file_name: str) -> Sequence[Path]:
        self.consulted.add(file_name)
        unsaved = [
            path
            for path in self._open
            if path.name == file_name and self._root_of(path) and not lexists(path)
        ]
        return [*super().find(file_name), *unsaved]

    def contents(self, is_wanted: Callable[[str], bool]) -> Iterable[tuple[str, bytes]]:
        buffers = {
            path.as_posix(): opened.text.encode(errors="replace")
            for path, opened in self._open.items()
            if is_wanted(path.name) and self._root_of(path)
        }
        yield from buffers.items()
        yield from (file for file in super().contents(is_wanted) if file[0] not in buffers)

    def document(self, path: Path) -> Document | None:
        real = self.resolve(path)
        self.consulted.update(path.parts, real.parts)
        return self._open.get(real)

    def uri(self, path: Path) -> str:
        """Where the client has the file's text."""
        if opened := self.document(path):
            return opened.uri
        return self.active_uri if self.active_uri and path == self.active else self.disk_uri(path)

    def disk_uri(self, path: Path) -> str:
        """What to create, rename or delete: this very path, whichever name is open."""
        root = self._root_of(path)
        return (self._folders[root] / path.relative_to(root) if root else path).as_uri()

    def _root_of(self, path: Path) -> Path | None:
        return next((root for root in self.roots if path.is_relative_to(root)), None)
