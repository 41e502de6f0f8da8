"""Every refusal as a `detail` that a person can act on: JSON from the API, elsewhere a page."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from upcard.games import UpcardError
from upcard.store import NotFoundError, UnavailableError
from upcard.web import pages

_UNAVAILABLE = (
    "daily results and leaderboards are out of reach for the moment: try again shortly. "
    "Other games play as usual"
)
_RETRY_SECONDS = 5


def install(app: FastAPI) -> None:
    for kind in (
        HTTPException,
        RequestValidationError,
        UpcardError,
        NotFoundError,
        UnavailableError,
    ):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(Exception, _fault)


async def _fault(request: Request, error: Exception) -> Response:
    return JSONResponse({"detail": "the site has met a fault of its own, and has logged it"}, 500)


async def _refuse(request: Request, error: Exception) -> Response:
    status, detail, headers = _describe(error)
    # A quoted piece of the request may hold half a surrogate pair, which UTF-8 cannot carry.
    detail = detail.encode(errors="replace").decode()
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": detail}, status, headers)
    page = pages.error_page(request, status, as_sentence(detail))
    page.headers.update(headers)
    return page


def as_sentence(detail: str) -> str:
    return f"{detail[:1].upper()}{detail[1:].removesuffix('.')}."


def _describe(error: Exception) -> tuple[int, str, Mapping[str, str]]:
    match error:
        case HTTPException():
            return error.status_code, str(error.detail), error.headers or {}
        case RequestValidationError():
            return 422, _invalid(error.errors()[0]), {}
        case UnavailableError():
            return 503, _UNAVAILABLE, {"Retry-After": str(_RETRY_SECONDS)}
        case NotFoundError():
            return 404, str(error), {}
    return 422, str(error), {}


def _invalid(problem: Mapping[str, Any]) -> str:
    source, *path = problem["loc"]
    if problem["type"] == "json_invalid":
        return f"the body is not valid JSON: {problem['ctx']['error']}, at character {path[0]}"
    if source == "body" and not path and problem["type"] != "value_error":
        return "the body must be a JSON object, sent with Content-Type: application/json"
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return f"{where.lstrip('.') or source}: {problem['msg'].removeprefix('Value error, ')}"
