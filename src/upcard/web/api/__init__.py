"""The JSON routes that use the store, and the pools', a file a subject."""

from fastapi import APIRouter

from upcard.web.api import attempts, boards, contests, daily, games, groups, me, pools, positions
from upcard.web.api.shapes import Problem

router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": Problem, "description": "Refused, with the reason."},
        503: {"model": Problem, "description": "The database is down, full or busy."},
    },
)
for _group in (attempts, boards, contests, daily, games, groups, me, pools, positions):
    router.include_router(_group.router)
