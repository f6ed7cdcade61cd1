"""A team's own HTTP service as the assistant."""

import json
import os
import uuid
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from invented_oclock.check.config.settings import VARIABLE, Endpoint
from invented_oclock.check.turns import read_as_one
from invented_oclock.core.calls import CallFailed, Model, Reply, Request
from invented_oclock.core.errors import BadInput
from invented_oclock.models import wire_messages
from invented_oclock.models.failures import excerpt, retry_after, summary
from invented_oclock.models.http import Connection, Response, connect
from invented_oclock.models.redaction import HIDDEN, remember
from invented_oclock.tasks.calendar.placeholders import as_text, fill, fill_text, moment_values
from invented_oclock.tasks.calendar.tools.paths import steps, value_at

_SECONDS_TO_CONNECT = 3
_SHORTEST_SECRET = 8  # A shorter value, such as a year, may stand in a reply by right.


@asynccontextmanager
async def open_endpoint(endpoint: Endpoint) -> AsyncIterator[Model]:
    async with connect(endpoint.url, _SECONDS_TO_CONNECT) as connection:
        yield _Service(connection, endpoint).ask


class _PathTooShort(BadInput):
    """`reply` under [http] stops above the message. It ends the check, even after good replies."""


class _Service:
    def __init__(self, connection: Connection, endpoint: Endpoint) -> None:
        self._connection = connection
        self._endpoint = endpoint
        self._address = connection.address
        self._secrets = _read_secrets(endpoint.headers)
        self._conversations: dict[tuple[str, int], str] = {}
        self._has_replied = False
        self._path_is_proven = False

    async def ask(self, request: Request) -> Reply:
        status, headers, body = await self._post(self._values(request))
        for secret in self._secrets.values():
            body = body.replace(secret, HIDDEN) if len(secret) >= _SHORTEST_SECRET else body
        if not 200 <= status < 300:
            raise self._failure(status, headers, body)
        try:
            reply = self._read(self._reply_in(body))
        except _PathTooShort:
            raise
        except BadInput as error:
            advice = 'Set "reply" under [http] to the path of the assistant\'s message.'
            cause = str(error).partition(" Return a")[0]
            if self._has_replied:
                raise CallFailed(f'It sent {cause} Check "reply" under [http].') from None
            raise BadInput(f"{self._address} sent {cause} {advice}") from None
        self._has_replied = True
        return reply

    def _read(self, found: Any) -> Reply:
        """A path that stops above "message" reads while that is a dict, and fails on text."""
        inner = found.get("message") if isinstance(found, dict) else None
        try:
            reply = read_as_one(found)
        except BadInput:
            if self._path_is_proven or not isinstance(inner, str | list):
                raise
            path = ".".join(filter(None, [self._endpoint.reply, "message"]))
            raise _PathTooShort(
                f"{self._address} sent {excerpt(json.dumps(found))}, which is not an assistant's "
                f'turn. If the turn is under "message", set reply = "{path}" under [http].'
            ) from None
        self._path_is_proven |= not isinstance(inner, dict)
        return reply

    def _values(self, request: Request) -> dict[str, Any]:
        # A retry of the first turn gets a new id, or a service with memory would hear it twice.
        key = request.item_id, request.repeat
        if request.messages[-1].role == "user" or key not in self._conversations:
            self._conversations[key] = str(uuid.uuid4())
        said = {message.role: message.content for message in request.messages}
        return moment_values(request.context) | {
            "messages": wire_messages(request.messages),
            "request": said["user"],
            "system": said.get("system", ""),
            "tools": list(request.tools),
            "conversation_id": self._conversations[key],
        }

    async def _post(self, values: Mapping[str, Any]) -> Response:
        headers = {
            name: VARIABLE.sub(lambda found: self._secrets[found[1]], fill_text(value, values))
            for name, value in self._endpoint.headers.items()
        }
        try:
            return await self._connection.post(as_text(fill(self._endpoint.body, values)), headers)
        except ValueError as error:
            raise BadInput(f"{self._address}: {excerpt(str(error))}. Check [http].") from None

    def _reply_in(self, body: str) -> Any:
        try:
            whole = json.loads(body)
        except (ValueError, RecursionError):
            raise BadInput(f"a response that is not JSON: {summary(body)}.") from None
        path = self._endpoint.reply
        found = value_at(whole, path) if path else whole
        if found is None and not _holds(whole, path):
            raise BadInput(f'a response with no "{path or "message"}": {excerpt(body)}.')
        return found

    def _failure(self, status: int, headers: Mapping[str, str], body: str) -> Exception:
        said = f"HTTP {status}: {summary(body)}"
        if status >= 500 or status in (408, 409, 429):
            down = status in (502, 503) and not self._has_replied
            wait = retry_after(headers, body)
            return CallFailed(said, rate_limited=status == 429, unreachable=down, retry_after=wait)
        if self._has_replied:
            return CallFailed(said, retryable=False)
        key = "headers" if status in (401, 403) else "body" if status in (400, 422) else "url"
        return BadInput(f'{self._address} refused the request ({said}). Check "{key}" in [http].')


def _holds(whole: Any, path: str | None) -> bool:
    """An empty reply is the assistant's failure. A field that is not there is the config's."""
    *above, last = steps(path or "") or [""]
    parent = value_at(whole, ".".join(above))
    return isinstance(parent, dict) and last in parent


def _read_secrets(headers: Mapping[str, str]) -> dict[str, str]:
    """Each variable that the headers name. From here on, errors hide their values."""
    names = [name for value in headers.values() for name in VARIABLE.findall(value)]
    secrets = {name: os.environ.get(name, "").strip() for name in names}
    if unusable := [name for name, value in secrets.items() if not (value and value.isprintable())]:
        raise BadInput(f"[http.headers] set {' and '.join(unusable)} in the environment.")
    for value in secrets.values():
        remember(value)
    return secrets
