"""The limit on a query, whose fields FastAPI reads in time that grows with their square."""

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

MAX_FIELDS = 100


class ShortQueries:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["query_string"].count(b"&") >= MAX_FIELDS:
            detail = f"the query is over the limit of {MAX_FIELDS} fields"
            return await JSONResponse({"detail": detail}, 414)(scope, receive, send)
        return await self._app(scope, receive, send)
