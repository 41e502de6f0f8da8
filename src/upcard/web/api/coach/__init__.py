"""The coach's routes: advice and reviews by what a player has seen, and those that peek."""

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse

from upcard.web.api.coach import blind, models, peek
from upcard.web.workers import CoachRefusalError

router = APIRouter(
    prefix="/api",
    tags=["Coach"],
    responses={status: {"model": models.Refusal} for status in (409, 422, 429, 503)},
)
router.include_router(blind.router)
router.include_router(peek.router)


def install(app: FastAPI) -> None:
    """Add the routes. The app's lifespan must hold `workers.open_workers`."""
    app.include_router(router)
    app.add_exception_handler(CoachRefusalError, _refuse)


async def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, CoachRefusalError)
    return JSONResponse(error.body, error.status, error.headers)
