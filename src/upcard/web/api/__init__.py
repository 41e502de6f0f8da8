"""The JSON routes of the daily challenge, a file a group."""

from fastapi import APIRouter

from upcard.web.api import attempts, boards, daily, me, pools, positions
from upcard.web.api.shapes import Problem

router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": Problem, "description": "Refused, with the reason."},
        503: {"model": Problem, "description": "The database is down, full or busy."},
    },
)
for _group in (attempts, boards, daily, me, pools, positions):
    router.include_router(_group.router)
