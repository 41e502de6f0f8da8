"""A body that never changes while the server runs: hashed and compressed once, then served."""

import asyncio
import gzip
import hashlib
import re
from collections.abc import Callable, Hashable
from functools import partial

import brotli  # type: ignore[import-untyped]
from fastapi import Request, Response

REVALIDATE = "no-cache"
IMMUTABLE = "public, max-age=31536000, immutable"

_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    # Its best takes seconds on a set of puzzles.
    "br": lambda body: brotli.compress(body, quality=11 if len(body) < 250_000 else 5),
    "gzip": partial(gzip.compress, mtime=0),
}
_ZERO_WEIGHT = re.compile(r"q=0(\.0*)?")
_served: set[Hashable] = set()


def digest(*parts: bytes) -> str:
    """A short name for some content, the same on every server."""
    hashes = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(hashes).hexdigest()[:12]


class Resource:
    def __init__(self, body: bytes, media_type: str, cache_control: str = REVALIDATE) -> None:
        self.body = body
        self.media_type = media_type
        self._tag = f'"{digest(body)}"'
        # The tag is weak because every encoding shares it.
        self._headers = {
            "cache-control": cache_control,
            "etag": f"W/{self._tag}",
            "vary": "Accept-Encoding",
        }
        self._compressed: dict[str, bytes] = {}

    def respond(self, request: Request) -> Response:
        """The answer to a GET or HEAD: 304 if the client has it, else as small as it can read."""
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=self._headers)
        encoding = _best_encoding(request.headers.get("accept-encoding", ""))
        if encoding is None or self.media_type == "image/png":
            return Response(self.body, headers=self._headers, media_type=self.media_type)
        if encoding not in self._compressed:
            self._compressed[encoding] = _COMPRESSORS[encoding](self.body)
        headers = {**self._headers, "content-encoding": encoding}
        return Response(self._compressed[encoding], headers=headers, media_type=self.media_type)


async def serve(request: Request, find: Callable[..., Resource], *key: Hashable) -> Response:
    """Answer with `find(*key)`, which must be cached.

    The first time, it is made and compressed on a thread, so that no other request waits for that.
    """
    form = (find, *key, _best_encoding(request.headers.get("accept-encoding", "")))
    if form in _served:
        return find(*key).respond(request)
    response = await asyncio.to_thread(lambda: find(*key).respond(request))
    if response.status_code == 200:
        _served.add(form)
    return response


def _best_encoding(accept_encoding: str) -> str | None:
    offers = (offer.partition(";") for offer in accept_encoding.replace(" ", "").lower().split(","))
    accepted = {name for name, _, weight in offers if not _ZERO_WEIGHT.fullmatch(weight)}
    return next((name for name in _COMPRESSORS if name in accepted), None)
