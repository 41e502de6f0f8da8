"""Cookies, of which a browser may send several under one name."""

from http.cookies import SimpleCookie

from starlette.requests import HTTPConnection

from upcard.web.paths import root_of

_LONGEST_SECONDS = 400 * 24 * 3600  # the most that browsers allow


def values(request: HTTPConnection, name: str) -> list[str]:
    """The site's own comes first, and then those of the paths above it, as browsers send them."""
    pairs = (
        pair.partition("=")
        for line in request.headers.getlist("cookie")
        for pair in line.split(";")
    )
    return [value.strip() for key, _, value in pairs if key.strip() == name]


def header(
    request: HTTPConnection, name: str, value: str, *, secure: bool = False, httponly: bool = False
) -> str:
    """For `Set-Cookie`. An empty value removes the cookie."""
    cookie = SimpleCookie({name: value})[name]
    cookie["path"] = root_of(request.scope) or "/"
    cookie["max-age"] = _LONGEST_SECONDS if value else 0
    cookie["samesite"], cookie["secure"], cookie["httponly"] = "Lax", secure, httponly
    return cookie.OutputString()
