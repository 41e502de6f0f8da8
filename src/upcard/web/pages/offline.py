"""What makes the site an app that installs and plays offline: its manifest and service worker."""

import json
from functools import cache

from fastapi import APIRouter, Request, Response

from upcard.locales import Message, message
from upcard.rules import ALIASES, DAILY_GAMES, GAMES
from upcard.web.assets import FOLDER, WORKER, release
from upcard.web.pages import fixed
from upcard.web.resource import Resource, digest
from upcard.web.templating import Edition, pools

_WORKER = (FOLDER / WORKER).read_bytes()
_FELT = "#0f4d3f"

router = APIRouter(include_in_schema=False)


@cache
def worker(edition: Edition) -> Resource:
    """The worker's script. It changes, and so reinstalls, with a page, a file or the language."""
    files = release(edition.language)
    site = {
        "version": digest(_WORKER, *(fixed.page(path, edition).body for path in fixed.PATHS)),
        "language": edition.language.code,
        "root": edition.root + files.root,
        "files": list(files.files),
        "pages": fixed.GENERAL_PATHS,
        "firstGames": list(DAILY_GAMES),
        "pools": list(pools()),
        "games": {**{name: name for name in GAMES}, **ALIASES},
    }
    return Resource(f"const SITE = {json.dumps(site)};\n".encode() + _WORKER, "text/javascript")


@cache
def manifest(edition: Edition) -> Resource:
    def words(text: Message) -> str:
        return text.render(edition.language.translations)

    fields = {
        "id": f"{edition.root}/",
        "lang": edition.language.code,
        "dir": edition.language.direction,
        "name": words(message("Upcard Solitaire")),
        "short_name": "Upcard",
        "description": words(
            message("Solitaire with deals that can be won, a daily deal and a coach.")
        ),
        "start_url": f"{edition.root}/",
        "scope": f"{edition.root}/",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "categories": ["games"],
        "icons": [
            {
                "src": edition.asset(f"icons/app-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
        "share_target": {
            "action": f"{edition.root}/solve",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"files": [{"name": "picture", "accept": ["image/*"]}]},
        },
        "shortcuts": [{"name": words(message("The daily deal")), "url": f"{edition.root}/daily"}],
    }
    return Resource(json.dumps(fields).encode(), "application/manifest+json")


@router.api_route("/sw.js", methods=["GET", "HEAD"])
def _serve_worker(request: Request) -> Response:
    """On a thread, since a language's first request renders every page."""
    return worker(Edition.of(request)).respond(request)


@router.api_route("/manifest.webmanifest", methods=["GET", "HEAD"])
async def _serve_manifest(request: Request) -> Response:
    return manifest(Edition.of(request)).respond(request)
