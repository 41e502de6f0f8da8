"""The static files, served under a hash of them all and the code of their language.

A module's relative imports stay inside `/static/<release>/`, so a page can never mix the files
of two releases or languages, and a browser may keep each file for ever.
"""

import posixpath
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from rcssmin import cssmin
from rjsmin import jsmin

from upcard.locales import scripts
from upcard.locales.languages import LANGUAGES, SOURCE, Language
from upcard.web import specs, syllabus
from upcard.web.resource import IMMUTABLE, Resource, digest, serve

FOLDER = Path(__file__).parents[1] / "client"
WORKER = "worker/sw.js"
"""Served from the root, not among the static files, since a worker rules only its own folder."""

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
_CSS_IMPORT = re.compile(rb'^@import "([^"]+)";', re.MULTILINE)
_STATIC_IMPORT = re.compile(
    r"""(?:^|;)(?:import|export)\b(?:[\w\s{},*$]+\bfrom)?\s*["'](\.[^"']+)["']""", re.MULTILINE
)


class Release:
    """The static files in one language."""

    def __init__(self, files: Mapping[str, Resource], language: Language = SOURCE) -> None:
        self.files = {name: _translated(file, language) for name, file in files.items()}
        bodies = (file.body for file in self.files.values())
        self.name = f"{digest(*map(str.encode, self.files), *bodies)}-{language.code}"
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


def read_files(folder: Path) -> dict[str, Resource]:
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: Resource(_as_served(path), _MEDIA_TYPES[path.suffix], IMMUTABLE)
        for name, path in sorted(found.items())
        if path.suffix in _MEDIA_TYPES and name != WORKER
    }


def _as_served(path: Path) -> bytes:
    content = path.read_bytes()
    if path.suffix == ".css":
        content = _CSS_IMPORT.sub(lambda rule: _as_served(path.parent / rule[1].decode()), content)
    return _MINIFIERS[path.suffix](content) if path.suffix in _MINIFIERS else content


def _translated(file: Resource, language: Language) -> Resource:
    """A file with no text in it is shared by all languages, and so compressed only once."""
    if language == SOURCE or file.media_type != _MEDIA_TYPES[".js"]:
        return file
    script = scripts.translate(file.body.decode(), language)
    return file if script.encode() == file.body else _script(script)


def _script(text: str) -> Resource:
    return Resource(text.encode(), _MEDIA_TYPES[".js"], IMMUTABLE)


@cache
def shipped_files() -> dict[str, Resource]:
    """Read once, so that an upgrade on disk changes no running server."""
    return read_files(FOLDER)


@cache
def release(language: Language) -> Release:
    written = {each.NAME: _script(each.module(language)) for each in (specs, syllabus)}
    return Release(shipped_files() | written, language)


def install(app: FastAPI) -> None:
    app.add_route("/static/{release}/{name:path}", _serve, ["GET"], include_in_schema=False)
    app.add_route("/robots.txt", _robots, ["GET"], include_in_schema=False)
    app.add_route("/favicon.ico", _favicon, ["GET"], include_in_schema=False)


async def _robots(request: Request) -> Response:
    return _ROBOTS.respond(request)


async def _favicon(request: Request) -> Response:
    """Asked for where no page names an icon. This address outlives the release."""
    icon = shipped_files()["icons/app-192.png"]
    return Resource(icon.body, icon.media_type).respond(request)


async def _serve(request: Request) -> Response:
    return await serve(request, _file, request.path_params["release"], request.path_params["name"])


def _file(release_name: str, name: str) -> Resource:
    current = release(LANGUAGES.get(release_name.rpartition("-")[2], SOURCE))
    if name not in current.files or release_name != current.name:
        detail = "This file is not part of the current release. Reload the page."
        raise HTTPException(404, detail, headers={"cache-control": "no-store"})
    return current.files[name]
