"""The headers that every answer carries."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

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


class Headers:
    """Adds the security headers, those of the language, and the cookie that `Visitor` asked for."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        state = scope.setdefault("state", {})

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message.get("headers", ()))
                present = {name for name, _ in headers}
                headers += (pair for pair in _EVERY_ANSWER.items() if pair[0] not in present)
                if "language" in state:
                    headers.append((b"content-language", state["language"].code.encode()))
                    headers.append((b"vary", b"Accept-Language, Cookie"))
                if "set_cookie" in state:
                    headers.append((b"set-cookie", state["set_cookie"].encode()))
                message["headers"] = headers
            await send(message)

        await self._app(scope, receive, send_with_headers)
