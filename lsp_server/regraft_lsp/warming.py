"""Does a first preview's extra work when a document opens, while the user is still reading it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

from lsprotocol import types
from pygls.protocol import JsonRPCProtocol

import regraft
from regraft import limits
from regraft_lsp.arguments import parse_arguments
from regraft_lsp.documents import Document
from regraft_lsp.editor import Editor
from regraft_lsp.uris import path_of

_PAUSE_SECONDS = 0.02
"""Of the documents that an editor restores together, only the last is worth the work."""
_LARGEST = limits.MEGABYTE
"""A larger file's tree takes too much memory to build on a guess."""
_OLD = (
    "def total(rows):\n    # Sum.\n    rows = list(rows)\n    rows.sort()\n    return sum(rows)\n"
)
_NEW = _OLD.replace("sum(rows)", "sum(rows, 1)")
_BLOCK = f"Change it:\n\n```\n<<<<<<< SEARCH\n{_OLD}=======\n{_NEW}>>>>>>> REPLACE\n```\n"
_SNIPPET = f"Change `total`:\n\n```\n{_NEW}```\n"
_REQUEST = {
    "jsonrpc": "2.0",
    "id": 0,
    "method": types.WORKSPACE_EXECUTE_COMMAND,
    "params": {"command": ""},
}

_log = logging.getLogger(__name__)


class Warmer:
    def __init__(self, snapshot: Callable[[], Editor], protocol: JsonRPCProtocol) -> None:
        self._snapshot, self._protocol = snapshot, protocol
        self._task: asyncio.Task[None] | None = None
        self._rehearsed: set[str] = set()

    def document_opened(self, uri: str) -> None:
        self.stop()
        self._task = asyncio.create_task(self._after_pause(uri))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _after_pause(self, uri: str) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        editor = self._snapshot()
        try:
            if document := editor.documents.get(path_of(uri)):
                await asyncio.to_thread(self._warm, editor, document)
        except Exception:  # A real preview would meet the same fault, and report it.
            _log.debug("Could not warm up for %s", uri, exc_info=True)

    def _warm(self, editor: Editor, document: Document) -> None:
        if (language := document.source.language.name) not in self._rehearsed:
            self._rehearsed.add(language)
            self._rehearse(editor, document)
        if document.size <= _LARGEST:
            from regraft.checks import prepare_checks

            document.source.prepare()
            prepare_checks(document.source)

    def _rehearse(self, editor: Editor, document: Document) -> None:
        """Plan samples under the document's name, which loads and compiles what a reply needs."""
        from regraft_lsp.preview import make_preview
        from regraft_lsp.resident_ruff import keep_ruff_ready

        keep_ruff_ready()
        misquoted = Document(document.uri, 0, _OLD.replace("list(", "lists("), document.language)
        editor = replace(editor, documents={path_of(document.uri): misquoted})
        arguments = parse_arguments([{"text": _BLOCK, "uri": document.uri}])
        edit = make_preview(editor, arguments, lambda *_: None).edit
        # pygls generates the code for each type of message when it first meets one.
        self._protocol.structure_message(_REQUEST)
        for message in (edit, types.ExecuteCommandResponse(id=0, result=None)):
            self._protocol._serialize_message(message)
        # Unlike a preview, the library never asks an apply model.
        regraft.plan(_SNIPPET, {document.source.name: _OLD}, file=document.source.name)
