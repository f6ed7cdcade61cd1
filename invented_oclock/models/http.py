"""The one HTTP POST, for a model's server and for a team's own service alike."""

import ipaddress
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp
from yarl import URL

from invented_oclock.core.calls import CallFailed
from invented_oclock.core.errors import BadInput
from invented_oclock.models.failures import summary
from invented_oclock.models.urls import check_url, public_url

LARGEST_BODY = 16 * 2**20


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: str


class Connection:
    """Posts JSON to one address. A call that gets no response raises `CallFailed`."""

    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._proxy = proxy_for(url)
        self.url = URL(url.strip())
        self.address = public_url(url)

    async def post(self, text: str, headers: Mapping[str, str]) -> Response:
        try:
            # A redirect could take the prompt, or a secret, to a server that the user did not name.
            async with self._session.post(
                self.url,
                data=text.encode(),
                headers={"Content-Type": "application/json", **headers},
                proxy=self._proxy,
                allow_redirects=False,
            ) as response:
                return Response(response.status, response.headers, await _read_body(response))
        except aiohttp.ClientSSLError as error:
            advice = "Check http:// against https://, or name your authority in SSL_CERT_FILE"
            cause = f"No secure connection to {self.address} ({summary(str(error.os_error))})"
            raise CallFailed(f"{cause}. {advice}", unreachable=True) from None
        except aiohttp.ConnectionTimeoutError:
            cause = f"Cannot reach {self.address}: no answer in {self._session.timeout.connect} s"
            raise CallFailed(cause, unreachable=True) from None
        except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError) as error:
            raise CallFailed(self._cannot_reach(error), unreachable=True) from None
        except (aiohttp.ClientError, OSError) as error:
            cause = summary(str(error) or type(error).__name__)
            raise CallFailed(f"The connection broke: {cause}") from None

    def _cannot_reach(self, error: Exception) -> str:
        if isinstance(error, aiohttp.ClientConnectorDNSError):
            cause = "no such host"
        elif isinstance(error, OSError) and error.errno:
            cause = os.strerror(error.errno).lower()
        else:
            cause = summary(str(error))
        through = f" through the proxy {public_url(self._proxy)}" if self._proxy else ""
        return f"Cannot reach {self.address}{through}: {cause}"


@asynccontextmanager
async def connect(url: str, connect_seconds: float) -> AsyncIterator[Connection]:
    """It sets no limit on calls in flight, since the runner does."""
    async with aiohttp.ClientSession(
        # Shorter than the 5 s after which uvicorn closes an idle connection under a request.
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=4),
        timeout=aiohttp.ClientTimeout(connect=connect_seconds),
        cookie_jar=aiohttp.DummyCookieJar(),
    ) as session:
        yield Connection(session, url)


def proxy_for(url: str) -> str | None:
    """Chosen once: aiohttp's own `trust_env` reads the environment and ~/.netrc at every call."""
    parts = urlsplit(url.strip())
    if _is_loopback(parts.hostname or ""):
        return None
    from urllib.request import getproxies, proxy_bypass

    proxies = getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    try:
        check_url(proxy)
    except BadInput:
        raise BadInput(
            f"The proxy {summary(proxy)} is not an HTTP proxy. "
            f"Set {parts.scheme.upper()}_PROXY to one, or add {parts.hostname} to NO_PROXY."
        ) from None
    return proxy


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


async def _read_body(response: aiohttp.ClientResponse) -> str:
    body = bytearray()
    while chunk := await response.content.readany():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise CallFailed(f"The reply was larger than {LARGEST_BODY >> 20} MB")
    return body.decode("utf-8", "replace").removeprefix("\ufeff")
