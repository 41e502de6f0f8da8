"""Keeps from the framework those parts of a request's head that it reads in quadratic time."""

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

MAX_FIELDS = 100
MAX_HEADERS = 200


class Heads:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["query_string"].count(b"&") >= MAX_FIELDS:
            detail = f"the query is over the limit of {MAX_FIELDS} fields"
            return await JSONResponse({"detail": detail}, 414)(scope, receive, send)
        if len(scope["headers"]) > MAX_HEADERS:
            detail = f"the request is over the limit of {MAX_HEADERS} headers"
            return await JSONResponse({"detail": detail}, 431)(scope, receive, send)
        # Python before 3.11.10 and 3.12.6 is that slow to unquote a cookie. Ours have no escapes.
        scope["headers"] = [
            (name, value.replace(b"\\", b"") if name == b"cookie" else value)
            for name, value in scope["headers"]
        ]
        return await self._app(scope, receive, send)
