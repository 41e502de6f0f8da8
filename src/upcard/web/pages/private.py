"""What the pages that differ by player share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple

from fastapi import HTTPException, Query, Request, Response

from upcard.contests.errors import NotFoundError
from upcard.locales import message
from upcard.web import templating
from upcard.web.api.shapes import PAGE_SIZE, Entry, Standing

PageNumber = Annotated[int, Query(ge=1, le=10**9)]


class Pager(NamedTuple):
    """Pages of standings, from 1."""

    page: int
    last: int
    own: int | None

    @classmethod
    def of(cls, page: int, total: int, own: Entry | Standing | None) -> "Pager":
        return cls(page, _page_of(total), _page_of(own.rank) if own else None)

    @staticmethod
    def offset(page: int) -> int:
        return (page - 1) * PAGE_SIZE


def _page_of(rank: int) -> int:
    return max(0, rank - 1) // PAGE_SIZE + 1


def private_page(request: Request, template: str, **context: object) -> Response:
    page = templating.render(request, template, 200, **context)
    page.headers["cache-control"] = "private, no-store"
    return page


@contextmanager
def members_only() -> Iterator[None]:
    try:
        yield
    except NotFoundError:
        reason = message("Only its members can see a group and its contests.")
        raise HTTPException(404, reason) from None
