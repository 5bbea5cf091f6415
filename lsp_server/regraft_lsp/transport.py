"""Reading messages, in place of pygls, which leaves a request that it cannot read unanswered."""

import asyncio
import json
import re
import sys
from contextlib import suppress
from typing import Any, BinaryIO

from cattrs import transform_error
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.io_ import StdoutWriter
from pygls.protocol import LanguageServerProtocol

_LENGTH = re.compile(rb"content-length: *(\d{1,12})\s*", re.IGNORECASE)
_SNAKE_CASE = re.compile(r"_([a-z])")


class AnsweringProtocol(LanguageServerProtocol):
    """Every request gets a result or an error, and no message ends the server."""

    def serve_stdio(self) -> None:
        self.set_writer(StdoutWriter(sys.stdout.buffer))
        with suppress(BrokenPipeError, KeyboardInterrupt, SystemExit):
            asyncio.run(self._serve(sys.stdin.buffer))

    async def _serve(self, stream: BinaryIO) -> None:
        # Not on the default pool, which plans can fill, and which the loop waits for as it closes.
        loop, pool = asyncio.get_running_loop(), self._server.thread_pool
        while (body := await loop.run_in_executor(pool, read_body, stream)) is not None:
            self._receive(body)

    def _receive(self, body: bytes) -> None:
        try:
            data = json.loads(body)
        except UnicodeDecodeError as error:
            cause = f"The message is not valid UTF-8 at byte {error.start}."
            self._reject(_salvaged(body), JsonRpcParseError(cause))
        except (ValueError, RecursionError) as error:
            self._reject({"id": None}, JsonRpcParseError(f"The message is not JSON: {error}."))
        else:
            try:
                self.handle_message(self._structured(data))
            except JsonRpcException as error:
                self._reject(data if isinstance(data, dict) else {"id": None}, error)

    def _structured(self, data: object) -> Any:
        if not isinstance(data, dict) or data.get("jsonrpc") != self.VERSION:
            raise JsonRpcInvalidRequest('Expected an object with "jsonrpc": "2.0".')
        if not _is_response(data):
            self._check_call(data)
        try:
            return self.structure_message(data)
        except JsonRpcException as error:
            faults = transform_error(error.__cause__ or error)
            raise JsonRpcInvalidParams("; ".join(map(_in_protocol_terms, faults))) from None

    def _check_call(self, data: dict[str, Any]) -> None:
        if not isinstance(method := data.get("method"), str):
            raise JsonRpcInvalidRequest("method: expected a string")
        known = types.METHOD_TO_TYPES.get(method)
        if known is None:
            data["params"] = None  # pygls requires them, only to find that it has no such method
        if "id" not in data:
            return
        if not _is_id(data["id"]):
            raise JsonRpcInvalidRequest("id: expected an integer or a string")
        if known and known[1] is None:
            raise JsonRpcInvalidRequest(f"id: {method} is a notification, and takes none")
        if self._shutdown:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if self._workspace is None and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized("Send initialize first.")

    def _reject(self, data: dict[str, Any], error: JsonRpcException) -> None:
        if "id" not in data:
            text = f"Regraft ignored {data.get('method', 'a message')}. {error.message}"
            self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, text))
        elif not _is_response(data):
            answer = {"id": data["id"] if _is_id(data["id"]) else None}
            self._send_data(answer | {"jsonrpc": self.VERSION, "error": error.to_response_error()})
        elif _is_id(data["id"]):
            # It is the server that waits for this one.
            self._handle_response(data["id"], error=error.to_response_error())


def read_body(stream: BinaryIO) -> bytes | None:
    """None at the end of the stream."""
    length = None
    for line in stream:
        if found := _LENGTH.fullmatch(line):
            length = int(found[1])
        elif length is not None and not line.strip():
            return stream.read(length)
    return None


def _salvaged(body: bytes) -> dict[str, Any]:
    """Enough of a message that is not UTF-8 to tell whom to answer."""
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(body.decode(errors="replace")), dict):
            return data
    return {"id": None}


def _is_response(data: dict[str, Any]) -> bool:
    return "method" not in data and ("result" in data or "error" in data)


def _is_id(value: object) -> bool:
    return type(value) in (int, str)


def _in_protocol_terms(fault: str) -> str:
    """From `required field missing @ $.params.text_document` to the field's name first."""
    cause, _, path = fault.rpartition(" @ $")
    field = _SNAKE_CASE.sub(lambda found: found[1].upper(), path.removeprefix("."))
    return f"{field or 'params'}: {cause}"
