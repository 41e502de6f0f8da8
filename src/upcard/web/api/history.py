"""The history that a player's devices share. The server bounds it, and never reads or ranks it."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from upcard.store.histories import PAGE_RECORDS, Write, pack
from upcard.web import cookies, lanes, rates
from upcard.web.agents import device_name
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

COOKIE = "upcard_sync"
"""Tells a page to sync. Safari spares a server's cookies when it erases all that scripts stored."""

router = APIRouter(prefix="/history", tags=["Devices"])

Key = Annotated[str, Field(pattern=r"^[a-z]{1,20}:[A-Za-z0-9_-]{1,64}$")]
Stamp = Annotated[str, Field(pattern=r"^[a-z0-9]{1,32}$")]
Records = dict[Key, dict[str, Any]]


class Sent(BaseModel):
    cursor: str = Field("", max_length=100, description="From the last answer; at first, empty.")
    records: Records = Field({}, max_length=PAGE_RECORDS)
    stamp: Stamp | None = Field(None, description="A random name for this write.")
    after: Stamp | None = Field(None, description="Take it also if that write is the last.")


class News(BaseModel):
    cursor: str | None = Field(description="Null if no history is kept for this visitor.")
    more: bool = Field(description="Whether there is another page to ask for.")
    stored: bool = Field(description="Records are taken only if there is no news.")
    records: Records = Field(description="Those that have changed since the cursor.")


@router.put("", status_code=204, dependencies=[rates.writes])
@lanes.writes.route
def keep_history(site: SiteDep, visitor: VisitorDep) -> None:
    """From now on, keep what this player's devices send."""
    site.store.histories.begin(visitor.require().id)


@router.delete("", status_code=204, dependencies=[rates.writes])
@lanes.writes.route
def delete_history(site: SiteDep, visitor: VisitorDep) -> None:
    """Delete the server's copy, and take no more. The player and their devices stay."""
    if player := visitor.find():
        site.store.histories.end(player.id)


@router.post("", response_model=News, dependencies=[rates.syncs, rates.synced_bytes])
@lanes.history.route
def sync(sent: Sent, request: Request, site: SiteDep, visitor: VisitorDep) -> Response:
    """Send what has changed here, or hear what has changed elsewhere."""
    news = None
    if visitor.find():
        records = {key: pack(key, record) for key, record in sent.records.items()}
        write = Write(records, sent.stamp, sent.after)
        name = device_name(request.headers.get("user-agent", ""))
        news = site.store.histories.exchange(visitor.token, sent.cursor, write, name, site.now())
    head: dict[str, object] = {"cursor": None, "more": False, "stored": False}
    found = b""
    if news:
        visitor.require()
        head = {"cursor": news.cursor, "more": news.more, "stored": news.stored}
        # The records are JSON already, and a page of them would be slow to read and write again.
        found = b",".join(b'"%s":%s' % (key.encode(), text) for key, text in news.records.items())
    body = b'%s,"records":{%s}}' % (json.dumps(head).encode()[:-1], found)
    response = Response(body, media_type="application/json")
    tell_pages(request, response, syncs=news is not None)
    return response


def tell_pages(request: Request, response: Response, *, syncs: bool) -> None:
    response.headers.append("set-cookie", cookies.header(request, COOKIE, "on" if syncs else ""))
