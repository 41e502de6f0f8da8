"""What stands between the network and every route. Plain ASGI, as it is on every request's path."""

import asyncio

from starlette.datastructures import Headers as RequestHeaders
from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 2**20
BODY_SECONDS = 60

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_EVERY_ANSWER = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cache-control": b"no-store",
}
_READS = ("GET", "HEAD", "OPTIONS")


class Headers:
    """Adds the security headers that an answer lacks, and the cookie that `Visitor` asked for."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = scope.setdefault("state", {})

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message.get("headers", ()))
                present = {name for name, _ in headers}
                headers += (pair for pair in _EVERY_ANSWER.items() if pair[0] not in present)
                if "set_cookie" in state:
                    headers.append((b"set-cookie", state["set_cookie"].encode()))
                message["headers"] = headers
            await send(message)

        await self._app(scope, receive, send_with_headers)


class _RefusalError(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.answer = JSONResponse({"detail": detail}, status)


class Writes:
    """Refuses a write from another site, and a body that is too large or too slow in coming.

    What passes to the API is read as JSON, though curl and urllib call it a form.
    """

    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app = app
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in _READS:
            return await self._app(scope, receive, send)
        headers = RequestHeaders(scope=scope)
        try:
            if self._is_cross_site(headers):
                raise _RefusalError(403, "a page of another site may not write to this one")
            unread = [await _whole_body(headers, receive)]
        except _RefusalError as refusal:
            return await refusal.answer(scope, receive, send)
        if scope["path"].startswith("/api/"):
            MutableHeaders(scope=scope)["content-type"] = "application/json"

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)

    def _is_cross_site(self, headers: RequestHeaders) -> bool:
        # Browsers send Sec-Fetch-Site only over HTTPS and on loopback, but Origin with any write.
        # A request with neither is from a program, which has no one else's cookie to misuse.
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            return True
        origin = headers.get("origin")
        if origin is None or headers.get("sec-fetch-site") == "same-origin":
            return False
        host = headers.get("host", "").lower()
        return origin.lower() not in (f"http://{host}", f"https://{host}", self._public_url or None)


async def _whole_body(headers: RequestHeaders, receive: Receive) -> Message:
    too_large = _RefusalError(413, f"the request is too large: the limit is {MAX_BODY_BYTES} bytes")
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
                if not message.get("more_body"):
                    return {"type": "http.request", "body": bytes(body)}
    except TimeoutError:
        raise _RefusalError(408, f"the request did not arrive within {BODY_SECONDS} s") from None
    return message
