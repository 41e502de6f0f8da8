"""The language of a request: `?lang=`, else the one remembered, else `Accept-Language`."""

import re
from gettext import NullTranslations

from starlette.requests import HTTPConnection
from starlette.responses import Response

from upcard.locales.languages import LANGUAGES, SOURCE, Language
from upcard.web import cookies

COOKIE = "upcard_language"

# Possessive, since the parts overlap and a long word would be tried at every split.
_OFFER = re.compile(r"\s*([a-z]++)[\w-]*+\s*+(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.ASCII)


def language_of(request: HTTPConnection) -> Language:
    """Asking marks the answer as varying with the language, which `middleware.Headers` declares."""
    language = request.state.language = (
        _asked_for(request)
        or next(filter(None, map(LANGUAGES.get, cookies.values(request, COOKIE))), None)
        or best_match(request.headers.get("accept-language", ""))
    )
    return language


def translations_for(request: HTTPConnection) -> NullTranslations:
    """For `Message.render`."""
    return language_of(request).translations


def remember_language(request: HTTPConnection, page: Response) -> Response:
    """Only a page does this: the manifest, say, is fetched with a `?lang=` that nobody chose."""
    if language := _asked_for(request):
        page.headers.append("set-cookie", cookies.header(request, COOKIE, language.code))
    return page


def _asked_for(request: HTTPConnection) -> Language | None:
    return LANGUAGES.get(request.query_params.get("lang", "").lower().partition("-")[0])


def best_match(accept_language: str) -> Language:
    """The language of most weight, and the first named among equals. Regions are ignored.

    >>> best_match("nl, pt-BR;q=0.8, en;q=0.5").code
    'pt'
    """
    best, most = SOURCE, 0.0
    for offer in map(_OFFER.fullmatch, accept_language.lower().split(",")):
        if offer and offer[1] in LANGUAGES and (weight := float(offer[2] or 1)) > most:
            best, most = LANGUAGES[offer[1]], weight
    return best
