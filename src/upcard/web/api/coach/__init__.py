"""The coach's routes: advice and reviews by what a player has seen, and those that peek."""

from fastapi import APIRouter

from upcard.web.api.coach import blind, models, peek

router = APIRouter(
    prefix="/api",
    tags=["Coach"],
    responses={status: {"model": models.Refusal} for status in (409, 422, 429, 503)},
)
router.include_router(blind.router)
router.include_router(peek.router)
