"""What the server knows about the editor at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lsprotocol import types

from regraft.results import Operation
from regraft_lsp.documents import Document
from regraft_lsp.positions import Encoding


@dataclass(frozen=True, kw_only=True)
class Abilities:
    """What the client can do."""

    applies_edits: bool
    annotations: bool
    file_operations: frozenset[str]
    refreshes_lenses: bool = False
    watches_files: bool = False

    @classmethod
    def of(cls, capabilities: types.ClientCapabilities) -> Self:
        workspace = capabilities.workspace or types.WorkspaceClientCapabilities()
        edit = workspace.workspace_edit or types.WorkspaceEditClientCapabilities()
        operations = frozenset(kind.value for kind in edit.resource_operations or ())
        # Neovim does not claim `documentChanges`, but file operations come in no other way.
        reads_document_changes = edit.document_changes or operations
        lenses, watching = workspace.code_lens, workspace.did_change_watched_files
        return cls(
            applies_edits=bool(workspace.apply_edit and reads_document_changes),
            annotations=edit.change_annotation_support is not None,
            file_operations=operations,
            refreshes_lenses=bool(lenses and lenses.refresh_support),
            watches_files=bool(watching and watching.dynamic_registration),
        )

    def can(self, operation: Operation) -> bool:
        return operation is Operation.EDIT or operation in self.file_operations


@dataclass(frozen=True, kw_only=True)
class Editor:
    """Later keystrokes do not reach it, so another thread can plan against it."""

    folder_uris: tuple[str, ...]
    documents: Mapping[Path, Document]
    """By the `path_of` their URI."""
    encoding: Encoding
    abilities: Abilities
