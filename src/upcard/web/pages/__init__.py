"""The routes that answer with pages, a file a group."""

from fastapi import APIRouter

from upcard.web.pages import contests, daily, fixed, groups, offline, pairing

router = APIRouter(include_in_schema=False)
for _group in (fixed, offline, daily, groups, contests, pairing):
    router.include_router(_group.router)
