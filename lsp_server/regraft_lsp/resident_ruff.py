"""One `ruff server` for all previews. It answers in a tenth of the time that a new ruff takes."""

import json
import subprocess
from contextlib import suppress
from functools import cache
from threading import Lock, Timer
from typing import Any, BinaryIO, cast

from regraft.checks import ruff
from regraft.checks.revision import Finding
from regraft.source import Source
from regraft.text.spans import Position, Range
from regraft.wire import Json
from regraft_lsp.transport import read_body

_DOCUMENT = {"uri": "untitled:module.py"}
_CAPABILITIES = {"general": {"positionEncodings": ["utf-32"]}, "textDocument": {"diagnostic": {}}}
_PROBE, _PROBE_FAULTS = "import os\ntype A = gone\nreturn\n", 2
"""Ruff ignores settings that it cannot read, and would then find more or less than this."""


@cache
def keep_ruff_ready() -> None:
    ruff.lint_modules_with(ResidentRuff())


class ResidentRuff:
    """A `ruff.Linter`. Its process starts on first use, and ends when its input does."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_fit = True
        self._turn = Lock()

    def __call__(self, source: Source) -> list[Finding] | None:
        with self._turn:
            try:
                if self._is_fit and not self._process:
                    self._start()
                if self._is_fit:
                    return sorted(_finding(x, source) for x in self._diagnostics(source.text))
            except (OSError, ValueError, KeyError):
                pass  # A new process tells the user what is wrong.
            self.close()
            return None

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> None:
        self._is_fit = False  # so that a start that fails is not tried again
        self._process = ruff.start("server")
        settings = {
            "configurationPreference": "editorOnly",
            "configuration": {"target-version": ruff.TARGET_VERSION},
            "lint": {"select": ruff.RULES},
        }
        params = {"capabilities": _CAPABILITIES, "initializationOptions": {"settings": settings}}
        self._ask({"id": 0, "method": "initialize", "params": params})
        self._send({"method": "initialized", "params": {}})
        self._is_fit = len(self._diagnostics(_PROBE)) == _PROBE_FAULTS

    def _diagnostics(self, text: str) -> list[Json]:
        opened = _DOCUMENT | {"languageId": "python", "version": 1, "text": text}
        report = self._ask(
            {"method": "textDocument/didOpen", "params": {"textDocument": opened}},
            {"id": 0, "method": "textDocument/diagnostic", "params": {"textDocument": _DOCUMENT}},
            {"method": "textDocument/didClose", "params": {"textDocument": _DOCUMENT}},
        )
        return list(report["items"])

    def _ask(self, *messages: Json) -> Any:
        """The result of the one request among them."""
        assert self._process
        watchdog = Timer(ruff.SECONDS, self._process.kill)
        watchdog.start()
        try:
            self._send(*messages)
            while body := read_body(cast(BinaryIO, self._process.stdout)):
                if "method" not in (answer := json.loads(body)):
                    return answer["result"]
            raise BrokenPipeError
        finally:
            watchdog.cancel()

    def _send(self, *messages: Json) -> None:
        assert self._process
        assert self._process.stdin
        for message in messages:
            text = json.dumps({"jsonrpc": "2.0"} | message, ensure_ascii=False)
            body = text.encode(errors="replace")
            self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()


def _finding(diagnostic: Json, source: Source) -> Finding:
    start, end = (Position(**diagnostic["range"][side]) for side in ("start", "end"))
    message = diagnostic["message"].partition("\n\n")[0]  # The rest is advice.
    return ruff.finding(diagnostic["code"], message, Range(start, end), source)
