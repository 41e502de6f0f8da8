"""The JSON routes, a file a subject. The app adds `coach` and `health` itself."""

from types import ModuleType

from fastapi import FastAPI

from upcard.web.api import (
    attempts,
    boards,
    contests,
    daily,
    devices,
    games,
    groups,
    history,
    me,
    partings,
    pictures,
    pools,
    positions,
    puzzles,
    seasons,
)
from upcard.web.api.shapes import Problem

BUSIEST = (games, boards, attempts, contests, history)
"""Routes are tried in turn, so these go before the pages."""
OTHERS = (daily, devices, groups, me, partings, pictures, pools, positions, puzzles, seasons)


def install(app: FastAPI, subjects: tuple[ModuleType, ...]) -> None:
    # Straight into the app, since FastAPI matches a router within a router twice.
    for subject in subjects:
        app.include_router(
            subject.router,
            prefix="/api",
            responses={
                "4XX": {"model": Problem, "description": "Refused, with the reason."},
                503: {"model": Problem, "description": "The database is down, full or busy."},
            },
        )
