"""What makes the site an app that installs and plays offline: its manifest and service worker."""

import json
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response

from upcard.pools import pool_facts
from upcard.rules import ALIASES, GAMES
from upcard.web.assets import release
from upcard.web.pages import fixed
from upcard.web.resource import Resource, digest
from upcard.web.templating import Edition

_WORKER = (Path(__file__).parents[1] / "worker" / "sw.js").read_bytes()
_FELT = "#0f4d3f"

router = APIRouter(include_in_schema=False)


@cache
def worker() -> Resource:
    """The worker's script, which changes, and so reinstalls, whenever a page or a file does."""
    site = {
        "version": digest(_WORKER, *(fixed.page(path, Edition()).body for path in fixed.PATHS)),
        "root": release().root,
        "files": list(release().files),
        "pages": fixed.PATHS,
        "pools": [name for name in GAMES if pool_facts(name).deals],
        "games": {**{name: name for name in GAMES}, **ALIASES},
    }
    return Resource(f"const SITE = {json.dumps(site)};\n".encode() + _WORKER, "text/javascript")


@cache
def manifest() -> Resource:
    fields = {
        "id": "/",
        "name": "Upcard Solitaire",
        "short_name": "Upcard",
        "description": "Solitaire with deals that can be won, a daily deal and a coach.",
        "start_url": "/",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "categories": ["games"],
        "icons": [
            {
                "src": release().url(f"icons/app-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
        "shortcuts": [{"name": "The daily deal", "url": "/daily"}],
    }
    return Resource(json.dumps(fields).encode(), "application/manifest+json")


@router.api_route("/sw.js", methods=["GET", "HEAD"])
async def _serve_worker(request: Request) -> Response:
    return worker().respond(request)


@router.api_route("/manifest.webmanifest", methods=["GET", "HEAD"])
async def _serve_manifest(request: Request) -> Response:
    return manifest().respond(request)
