"""The routes that answer with pages, a file a group."""

from fastapi import APIRouter

from upcard.web.pages import fixed, offline

router = APIRouter(include_in_schema=False)
for _group in (fixed, offline):
    router.include_router(_group.router)
