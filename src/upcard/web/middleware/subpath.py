"""Serving the site under a sub-path, such as /cards."""

from starlette.types import ASGIApp, Receive, Scope, Send


class SubPath:
    """Gives every path its sub-path, as ASGI expects, whether or not the proxy has cut it off."""

    def __init__(self, app: ASGIApp, root: str) -> None:
        self._app = app
        self._root = root

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["root_path"] = self._root
            if not f"{scope['path']}/".startswith(f"{self._root}/"):
                scope["path"] = self._root + scope["path"]
        await self._app(scope, receive, send)
