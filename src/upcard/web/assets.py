"""The static files, served under a hash of them all.

A module's relative imports stay inside `/static/<release>/`, so a page can never mix the files
of two releases, and a browser may keep each file for ever.
"""

import posixpath
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from rcssmin import cssmin
from rjsmin import jsmin

from upcard.web import specs
from upcard.web.resource import IMMUTABLE, Resource, digest

FOLDER = Path(__file__).with_name("static")

# Stated here because `mimetypes` reads the Windows registry, which may call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_ROBOTS = Resource(b"User-agent: *\nDisallow: /api/\n", "text/plain")
_MINIFIERS: dict[str, Callable[[bytes], bytes]] = {".js": jsmin, ".css": cssmin}
_STATIC_IMPORT = re.compile(
    r"""(?:^|;)(?:import|export)\b(?:[\w\s{},*$]+\bfrom)?\s*["'](\.[^"']+)["']""", re.MULTILINE
)


class Release:
    """The files of a folder, read once, so that an upgrade on disk changes no running server."""

    def __init__(self, folder: Path, generated: Mapping[str, str] | None = None) -> None:
        found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
        self.files = {
            name: Resource(_as_served(path), _MEDIA_TYPES[path.suffix], IMMUTABLE)
            for name, path in sorted(found.items())
            if path.suffix in _MEDIA_TYPES
        }
        for name, script in (generated or {}).items():
            self.files[name] = Resource(script.encode(), _MEDIA_TYPES[".js"], IMMUTABLE)
        self.name = digest(*map(str.encode, self.files), *(f.body for f in self.files.values()))
        self.root = f"/static/{self.name}/"

    def url(self, name: str) -> str:
        return self.root + name

    def imports(self, module: str) -> list[str]:
        """Every module that must load before this one can run, nearest first."""
        needed = [module]
        for name in needed:
            source = self.files[name].body.decode() if name in self.files else ""
            for target in _STATIC_IMPORT.findall(source):
                imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
                if imported not in needed:
                    needed.append(imported)
        return needed[1:]


def _as_served(path: Path) -> bytes:
    content = path.read_bytes()
    return _MINIFIERS[path.suffix](content) if path.suffix in _MINIFIERS else content


@cache
def release() -> Release:
    return Release(FOLDER, {specs.NAME: specs.module()})


def install(app: FastAPI) -> None:
    app.add_route("/static/{release}/{name:path}", _serve, ["GET"], include_in_schema=False)
    app.add_route("/robots.txt", _robots, ["GET"], include_in_schema=False)
    app.add_route("/favicon.ico", _favicon, ["GET"], include_in_schema=False)


async def _robots(request: Request) -> Response:
    return _ROBOTS.respond(request)


async def _favicon(request: Request) -> Response:
    """Asked for where no page names an icon. This address outlives the release."""
    icon = release().files["icons/app-192.png"]
    return Resource(icon.body, icon.media_type).respond(request)


async def _serve(request: Request) -> Response:
    current = release()
    file = current.files.get(request.path_params["name"])
    if file is None or request.path_params["release"] != current.name:
        detail = "This file is not part of the current release. Reload the page."
        raise HTTPException(404, detail, headers={"cache-control": "no-store"})
    return file.respond(request)
