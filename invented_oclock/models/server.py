"""`server/NAME`: an OpenAI-compatible server, reached directly, for a fraction of LiteLLM's CPU."""

import os
from base64 import b64encode
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from invented_oclock.core.calls import CallFailed, Model, Reply, Request
from invented_oclock.core.errors import BadInput
from invented_oclock.files import quick_json
from invented_oclock.models.completions import (
    chat_settings,
    despite_200,
    read_completion,
    reply_in_error,
)
from invented_oclock.models.failures import (
    CallContext,
    classify,
    lacking_feature,
    refusing_failures,
    summary,
)
from invented_oclock.models.headers import VARIABLE as HEADERS
from invented_oclock.models.headers import gateway_headers
from invented_oclock.models.http import Connection, connect, proxy_for
from invented_oclock.models.logprobs import requiring_logprobs
from invented_oclock.models.loose_json import amount
from invented_oclock.models.tool_calls import ran_out_in_a_call, wire_messages
from invented_oclock.models.urls import chat_url, check_url, public_url

KEY_VARIABLES = ("OCLOCK_API_KEY", "OPENAI_API_KEY")
_CONNECT_SECONDS = 10


def check_server(name: str, api_base: str | None) -> str:
    if api_base is None:
        raise BadInput(
            f"server/{name} needs the server's address. Add, say, --api-base http://localhost:8000/v1."
        )
    check_url(api_base)
    _authorization(api_base)
    proxy_for(api_base)
    return api_base


@asynccontextmanager
async def open_server(name: str, api_base: str | None) -> AsyncIterator[Model]:
    api_base = check_server(name, api_base)
    async with connect(chat_url(api_base), _CONNECT_SECONDS) as connection:
        ask = _Server(connection, name, api_base).ask
        yield requiring_logprobs(f"server/{name}", refusing_failures(f"server/{name}", ask))


class _Server:
    def __init__(self, connection: Connection, name: str, api_base: str) -> None:
        self._connection = connection
        self._name = name
        self._url, self._address = connection.url, public_url(api_base)
        self._headers, self._key_advice = _authorization(api_base)
        self._cap_field = "max_tokens"
        self._has_replied = False

    async def ask(self, request: Request) -> Reply:
        settings = chat_settings(request)
        cap_field = self._cap_field
        settings[cap_field] = settings.pop("max_tokens")
        payload = {"model": self._name, "messages": wire_messages(request.messages), **settings}
        sent = quick_json.dumps(payload)
        status, headers, body = await self._connection.post(sent, self._headers)
        if status == 200:
            return self._read(request, headers, body)
        if (
            status == 400
            and cap_field == "max_tokens"
            and "'max_completion_tokens' instead" in body
        ):
            # OpenAI's reasoning models take the same cap under another name. Sending that name
            # from the start would leave the servers that ignore it with no cap at all.
            self._cap_field = "max_completion_tokens"
            return await self.ask(request)
        if reply := reply_in_error(request, body):
            return reply
        raise self._failure(request, status, headers, body)

    def _read(self, request: Request, headers: Mapping[str, str], body: str) -> Reply:
        try:
            completion = quick_json.loads(body)
        except (ValueError, RecursionError):
            raise CallFailed(
                f"The reply was not JSON: {summary(body)}{self._v1_advice()}"
            ) from None
        # A LiteLLM proxy says 0 for a model that it has no price for.
        cost = amount(headers.get("x-litellm-response-cost")) or None
        try:
            reply = read_completion(completion, cost)
        except CallFailed as failure:
            route = CallContext(f"server/{self._name}", self._key_advice, request.max_tokens)
            return despite_200(failure, completion, request, route)
        self._has_replied = True
        spent = (reply.completion_tokens or 0) >= request.max_tokens
        if (spent and reply.finish_reason is None) or ran_out_in_a_call(reply, request.max_tokens):
            return replace(reply, finish_reason="length")
        return reply

    def _failure(
        self, request: Request, status: int, headers: Mapping[str, str], body: str
    ) -> Exception:
        name = f"server/{self._name}"
        if 300 <= status < 400:
            target = summary(headers.get("Location", "another address"))
            return BadInput(f"{name}: {self._address} redirects to {target}. Change --api-base.")
        if status in (404, 405) and "model" not in body.lower() and not lacking_feature(body):
            cause = f"no chat API at {self._address} (HTTP {status}: {summary(body)})"
            if self._has_replied:
                return CallFailed(f"There is now {cause}")
            return BadInput(f"{name}: there is {cause}{self._v1_advice() or '. Check --api-base'}.")
        return classify(
            CallContext(name, self._key_advice, request.max_tokens), status, body, headers
        )

    def _v1_advice(self) -> str:
        if self._has_replied or "/v1" in self._url.path or self._url.query:
            return ""
        return f". Most servers need /v1: try --api-base {self._address}/v1"


def _authorization(api_base: str) -> tuple[dict[str, str], str]:
    """The headers to send, and what to tell the user if they are refused."""
    extra = gateway_headers()
    if "Authorization" in extra:
        return extra, f"Check {HEADERS}."
    key, advice = _key(api_base)
    return key | extra, advice + f" Check {HEADERS} too." * bool(extra)


def _key(api_base: str) -> tuple[dict[str, str], str]:
    parts = urlsplit(api_base.strip())
    if parts.username or parts.password:
        pair = unquote(f"{parts.username}:{parts.password or ''}")
        header = {"Authorization": f"Basic {b64encode(pair.encode()).decode()}"}
        return header, "Check the user and password in --api-base."
    variable = next((name for name in KEY_VARIABLES if name in os.environ), None)
    key = os.environ[variable].strip() if variable else ""
    if not key:
        return {}, "No key was sent: set OCLOCK_API_KEY."
    if not (key.isascii() and key.isprintable()):
        raise BadInput(f"{variable} holds a character that no key has. Copy the key again.")
    advice = f"The key came from {variable}: set OCLOCK_API_KEY to one that this server accepts."
    return {"Authorization": f"Bearer {key}"}, advice
