"""Who is asking: a player is a cookie, set on first need."""

from typing import Annotated

from fastapi import Depends, Request, Response

from upcard.store import Player
from upcard.web.language import translations_for
from upcard.web.site import Site

COOKIE = "upcard_player"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class Visitor:
    """The methods block on the database. `middleware.Headers` sends the cookie with any answer."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._site: Site = request.app.state.site
        self._token = request.cookies.get(COOKIE)
        self._player: Player | None = None

    def find(self) -> Player | None:
        if self._player is None and self._token:
            self._player = self._site.store.players.find(self._token)
        return self._player

    def find_id(self) -> int | None:
        if self._player:
            return self._player.id
        return self._site.store.players.find_id(self._token) if self._token else None

    def require(self) -> Player:
        """The player, made now if need be. The cookie is renewed, so it lasts while they play."""
        player = self.find()
        if player is None or self._token is None:
            now, translations = self._site.now(), translations_for(self._request)
            return self.become(*self._site.store.players.create(now, translations))
        return self.become(player, self._token)

    def become(self, player: Player, token: str) -> Player:
        self._player, self._token = player, token
        self._set_cookie(token, _COOKIE_SECONDS)
        return player

    def forget(self) -> None:
        self._player = self._token = None
        self._set_cookie("", 0)

    def _set_cookie(self, token: str, seconds: int) -> None:
        settings, carrier = self._site.settings, Response()
        # A browser drops a Secure cookie that comes over plain HTTP, as on a home network.
        secure = self._request.scope["scheme"] == "https" or settings.public_url.startswith(
            "https:"
        )
        path = settings.root or "/"
        carrier.set_cookie(
            COOKIE,
            token,
            seconds,
            path=path,
            secure=secure,
            httponly=True,
            samesite="Lax",  # type: ignore[arg-type]  # as released; Starlette takes any case
        )
        self._request.state.set_cookie = carrier.headers["set-cookie"]


async def _visitor(request: Request) -> Visitor:
    return Visitor(request)


VisitorDep = Annotated[Visitor, Depends(_visitor)]
