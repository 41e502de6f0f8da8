"""The route for load balancers and monitors."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel

from upcard.web.site import SiteDep

router = APIRouter(tags=["Health"])

_PATIENCE_SECONDS = 1


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    database: Literal["up", "down"]


@router.get("/healthz")
@router.head("/healthz", include_in_schema=False)
async def health(request: Request, site: SiteDep) -> Health:
    """200 whenever the site can serve. Casual play needs no database, so that is only reported."""
    # Requests share one probe, so that a stalled database holds up one thread and no answer.
    probe: asyncio.Task[bool] | None = getattr(request.app.state, "probe", None)
    if probe is None or probe.done():
        probe = request.app.state.probe = asyncio.create_task(asyncio.to_thread(site.store.is_up))
    await asyncio.wait([probe], timeout=_PATIENCE_SECONDS)
    return Health(database="up" if probe.done() and probe.result() else "down")
