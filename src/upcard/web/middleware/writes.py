"""The guard on every request that may change something."""

import asyncio

from starlette.datastructures import Headers as RequestHeaders
from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from upcard.pictures.files import MAX_PICTURE_BYTES
from upcard.web.paths import is_api, site_path

MAX_BODY_BYTES = 2**20
BODY_SECONDS = 60
MOST_PICTURES = 16
"""In hand at once, which bounds the memory that their larger bodies take."""

_MOST_DIGITS = 20
_READS = ("GET", "HEAD", "OPTIONS")


class _RefusalError(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.answer = JSONResponse({"detail": detail}, status)


class Writes:
    """Refuses a write from another site, and a body that is too large or too slow in coming.

    What passes to the API is read as JSON, though curl and urllib call it a form.
    """

    def __init__(self, app: ASGIApp, public_origin: str) -> None:
        self._app = app
        self._public_origin = public_origin
        self._pictures = asyncio.Semaphore(MOST_PICTURES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in _READS:
            return await self._app(scope, receive, send)
        if site_path(scope) != "/api/pictures":
            return await self._guard(scope, receive, send, MAX_BODY_BYTES)
        if self._pictures.locked():
            busy = _RefusalError(503, "too many pictures are being read: try again shortly")
            return await busy.answer(scope, receive, send)
        async with self._pictures:
            return await self._guard(scope, receive, send, MAX_PICTURE_BYTES)

    async def _guard(self, scope: Scope, receive: Receive, send: Send, limit: int) -> None:
        headers = RequestHeaders(scope=scope)
        try:
            if self._is_cross_site(headers):
                raise _RefusalError(403, "a page of another site may not write to this one")
            unread = [await _whole_body(headers, receive, limit)]
        except _RefusalError as refusal:
            return await refusal.answer(scope, receive, send)
        if is_api(scope):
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
        return origin.lower() not in (
            f"http://{host}",
            f"https://{host}",
            self._public_origin or None,
        )


async def _whole_body(headers: RequestHeaders, receive: Receive, limit: int) -> Message:
    too_large = _RefusalError(413, f"the request is too large: the limit is {limit} bytes")
    length = headers.get("content-length", "0")
    if len(length) > _MOST_DIGITS:
        raise _RefusalError(400, f"Content-Length has more than {_MOST_DIGITS} digits")
    if int(length) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limit:
                    raise too_large
                if not message.get("more_body"):
                    return {"type": "http.request", "body": bytes(body)}
    except TimeoutError:
        raise _RefusalError(408, f"the request did not arrive within {BODY_SECONDS} s") from None
    return message
