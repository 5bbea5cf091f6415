"""The LSP methods that the server answers."""

import logging
from collections.abc import Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from regraft.wire import Json
from regraft_lsp.arguments import ArgumentError, Arguments, parse_arguments
from regraft_lsp.documents import DocumentStore
from regraft_lsp.editor import Abilities, Editor
from regraft_lsp.positions import Encoding


class RegraftServer(LanguageServer):
    def __init__(self, release: str) -> None:
        super().__init__("regraft", release)
        self.documents = DocumentStore()
        self.feature(types.INITIALIZE)(initialize)
        self._take_over(types.TEXT_DOCUMENT_DID_OPEN, did_open)
        self._take_over(types.TEXT_DOCUMENT_DID_CHANGE, did_change)
        self._take_over(types.TEXT_DOCUMENT_DID_CLOSE, did_close)
        self._take_over(types.WORKSPACE_EXECUTE_COMMAND, execute_command)
        for name, command in COMMANDS.items():
            self.command(name)(command)
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_worth_logging)

    def _take_over(self, method: str, handler: Callable[..., Any]) -> None:
        """Answer a method in place of pygls, and not after it.

        Its documents break lines at form feeds and cost a pass over the file for each keystroke.
        Its commands cannot be cancelled, and it keeps every result of theirs in memory.
        """
        del self.protocol.fm.builtin_features[method]
        self.feature(method)(handler)

    @property
    def encoding(self) -> Encoding:
        return Encoding(self.workspace.position_encoding)

    def snapshot(self) -> Editor:
        return Editor(
            folder_uris=tuple(folder.uri for folder in self.workspace.folders.values()),
            documents=self.documents.snapshot(),
            encoding=self.encoding,
            abilities=Abilities.of(self.client_capabilities),
        )


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """The client is told of a bad argument; a traceback would make it look like a crash."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcInvalidParams))


def initialize(ls: RegraftServer, params: types.InitializeParams) -> None:
    root = ls.workspace.root_uri
    if root and not params.workspace_folders:
        ls.workspace.add_folder(types.WorkspaceFolder(uri=root, name="root"))


def did_open(ls: RegraftServer, params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    ls.documents.open(opened.uri, opened.version, opened.text)


def did_change(ls: RegraftServer, params: types.DidChangeTextDocumentParams) -> None:
    changed = params.text_document
    ls.documents.change(changed.uri, changed.version, params.content_changes, ls.encoding)


def did_close(ls: RegraftServer, params: types.DidCloseTextDocumentParams) -> None:
    ls.documents.close(params.text_document.uri)


async def execute_command(ls: RegraftServer, params: types.ExecuteCommandParams) -> Json:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"command: expected one of {', '.join(COMMANDS)}")
    try:
        return await COMMANDS[params.command](ls, parse_arguments(params.arguments))
    except ArgumentError as error:
        raise JsonRpcInvalidParams(str(error), data={"field": error.field}) from None


# The commands load the planner on first use, so that `initialize` does not wait for it.


async def preview(ls: RegraftServer, arguments: Arguments) -> Json:
    from regraft_lsp.preview import make_preview

    return (await make_preview(ls.snapshot(), arguments)).result


async def apply(ls: RegraftServer, arguments: Arguments) -> Json:
    from regraft_lsp.applying import apply_preview
    from regraft_lsp.preview import make_preview

    made = await make_preview(ls.snapshot(), arguments)
    return await apply_preview(ls, made, now=ls.snapshot())


COMMANDS = {"regraft.preview": preview, "regraft.apply": apply}
