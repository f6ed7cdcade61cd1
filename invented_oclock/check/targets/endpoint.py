"""A team's own HTTP service as the assistant."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from invented_oclock.check.config.settings import Endpoint
from invented_oclock.check.targets.secrets import (
    Secrets,
    public_address,
    read_variables,
    secrets_in,
    secrets_in_url,
    with_variables,
)
from invented_oclock.check.targets.values import RequestValues
from invented_oclock.check.transcripts.bodies import read_body
from invented_oclock.check.transcripts.pieces import UnknownForm
from invented_oclock.check.transcripts.reading import read_reply
from invented_oclock.core.calls import CallFailed, Model, Reply, Request
from invented_oclock.core.errors import BadInput
from invented_oclock.models import public_url
from invented_oclock.models.failures import excerpt, retry_after, summary
from invented_oclock.models.http import Connection, Response, connect
from invented_oclock.tasks.calendar.placeholders import as_text, fill, fill_text

_SECONDS_TO_CONNECT = 3


@asynccontextmanager
async def open_endpoint(endpoint: Endpoint) -> AsyncIterator[Model]:
    variables = read_variables(endpoint.headers, endpoint.url, endpoint.body)
    literal = [*secrets_in_url(endpoint.url), *secrets_in([endpoint.body, dict(endpoint.headers)])]
    secrets = Secrets(variables.values(), literal)
    async with connect(with_variables(endpoint.url, variables), _SECONDS_TO_CONNECT) as connection:
        connection.address = public_address(public_url(endpoint.url))
        yield _Service(connection, endpoint, variables, secrets).ask


class _PathTooShort(BadInput):
    """`reply` under [http] stops above the message. It ends the check, even after good replies."""


class _Service:
    def __init__(
        self,
        connection: Connection,
        endpoint: Endpoint,
        variables: dict[str, str],
        secrets: Secrets,
    ) -> None:
        self._connection = connection
        self._endpoint = endpoint
        self._address = connection.address
        self._variables = variables
        self._secrets = secrets
        self._values = RequestValues()
        self._has_replied = False
        self._path_is_proven = False

    async def ask(self, request: Request) -> Reply:
        status, headers, body = await self._post(self._values.of(request))
        body = self._secrets.hidden(body)
        if not 200 <= status < 300:
            raise self._failure(status, headers, body)
        try:
            reply = self._read(read_body(body, self._endpoint.reply), request)
        except UnknownForm as cause:
            if self._has_replied:
                raise CallFailed(f'It sent {cause} Check "reply" under [http].') from None
            advice = 'Set "reply" under [http] to the path of the assistant\'s message.'
            raise BadInput(f"{self._address} sent {cause} {advice}") from None
        self._has_replied = True
        return self._secrets.hidden(reply)  # A stream may have split a secret between its events.

    def _read(self, found: Any, request: Request) -> Reply:
        """A path that stops above "message" reads while that is a dict, and fails on text."""
        inner = found.get("message") if isinstance(found, dict) else None
        try:
            reply = read_reply(found, request.messages)
        except UnknownForm:
            if self._path_is_proven or not isinstance(inner, str | list):
                raise
            path = ".".join(filter(None, [self._endpoint.reply, "message"]))
            raise _PathTooShort(
                f"{self._address} sent {excerpt(json.dumps(found))}, which is not an assistant's "
                f'turn. If the turn is under "message", set reply = "{path}" under [http].'
            ) from None
        self._path_is_proven |= not isinstance(inner, dict)
        return reply

    async def _post(self, values: Mapping[str, Any]) -> Response:
        headers = {
            name: with_variables(fill_text(value, values), self._variables)
            for name, value in self._endpoint.headers.items()
        }
        body = fill(with_variables(self._endpoint.body, self._variables), values)
        try:
            return await self._connection.post(as_text(body), headers)
        except ValueError as error:
            raise BadInput(f"{self._address}: {excerpt(str(error))}. Check [http].") from None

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
