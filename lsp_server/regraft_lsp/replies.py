"""Keeps a current survey of each open document that may hold a reply, and tells the client."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from regraft_lsp.editor import Abilities, Editor
from regraft_lsp.progress import run_stoppably
from regraft_lsp.uris import path_of

if TYPE_CHECKING:
    from regraft_lsp.survey import Survey

_PAUSE_SECONDS = 0.3
_WATCHER = "regraft.targets"

_log = logging.getLogger(__name__)


@dataclass
class _Followed:
    uri: str
    survey: "Survey | None" = None
    update: asyncio.Task[None] | None = None
    touched: set[str] = field(default_factory=set)
    """The names of the files that changed under a running update, which may yet consult them."""

    @property
    def is_updating(self) -> bool:
        return self.update is not None and not self.update.done()

    def stop(self) -> None:
        if self.update:
            self.update.cancel()


class OpenReplies:
    def __init__(self, ls: LanguageServer, snapshot: Callable[[], Editor]) -> None:
        self._ls = ls
        self._snapshot = snapshot
        self._followed: dict[Path, _Followed] = {}
        self._is_watching = False

    def follow(self, uri: str) -> None:
        self._schedule(self._followed.setdefault(path_of(uri), _Followed(uri)), pause=0)

    def forget(self, uri: str) -> None:
        if followed := self._followed.pop(path_of(uri), None):
            followed.stop()
            self._publish(followed, None)

    def document_changed(self, uri: str) -> None:
        if followed := self._followed.get(path_of(uri)):
            self._schedule(followed)
        self.files_changed([uri])

    def files_changed(self, uris: Iterable[str]) -> None:
        """Runs for each keystroke in any document, so it only compares names."""
        names = {name for uri in uris for name in _names(path_of(uri))}
        for followed in self._followed.values():
            if followed.survey and not names.isdisjoint(followed.survey.consulted):
                self._schedule(followed)
            elif followed.is_updating:
                followed.touched |= names

    def refresh(self) -> None:
        for followed in self._followed.values():
            if followed.survey or followed.is_updating:
                self._schedule(followed)

    async def survey(self, uri: str, *, afresh: bool = False) -> "Survey | None":
        """Waits until it is current. `afresh` also sees changes on disk that went unreported."""
        path = path_of(uri)
        if afresh and (followed := self._followed.get(path)):
            self._schedule(followed, pause=0)
        while (followed := self._followed.get(path)) and followed.update and followed.is_updating:
            await asyncio.wait([followed.update])
        return followed.survey if followed else None

    def close(self) -> None:
        for followed in self._followed.values():
            followed.stop()

    def _schedule(self, followed: _Followed, pause: float = _PAUSE_SECONDS) -> None:
        followed.stop()
        followed.update = asyncio.create_task(self._update(followed, pause))

    async def _update(self, followed: _Followed, pause: float) -> None:
        from regraft_lsp.survey import survey_reply  # loads the planner

        await asyncio.sleep(pause)
        followed.touched.clear()
        editor, survey = self._snapshot(), None
        try:
            survey = await run_stoppably(lambda step: survey_reply(editor, followed.uri, step))
        except Exception:
            _log.exception("Could not survey %s", followed.uri)
        self._publish(followed, survey)
        if survey and not followed.touched.isdisjoint(survey.consulted):
            self._schedule(followed)

    def _publish(self, followed: _Followed, survey: "Survey | None") -> None:
        if survey == followed.survey:
            return
        followed.survey = survey
        diagnostics, version = (survey.diagnostics, survey.version) if survey else ((), None)
        self._ls.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(followed.uri, list(diagnostics), version)
        )
        abilities = Abilities.of(self._ls.client_capabilities)
        if abilities.refreshes_lenses:
            self._ls.workspace_code_lens_refresh(None)
        if abilities.watches_files:
            self._watch(any(each.survey for each in self._followed.values()))

    def _watch(self, wanted: bool) -> None:
        """Watching a whole workspace is dear, so it lasts only while a reply is open."""
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        if wanted and not self._is_watching:
            everything = types.FileSystemWatcher("**/*")
            options = types.DidChangeWatchedFilesRegistrationOptions([everything])
            registration = types.Registration(_WATCHER, method, options)
            self._ls.client_register_capability(types.RegistrationParams([registration]))
        elif self._is_watching and not wanted:
            ending = types.Unregistration(_WATCHER, method)
            self._ls.client_unregister_capability(types.UnregistrationParams([ending]))
        self._is_watching = wanted


def _names(path: Path) -> set[str]:
    return {path.name, Path(realpath(path)).name}
