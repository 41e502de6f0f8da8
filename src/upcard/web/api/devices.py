"""A player's devices, and pairing another."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from upcard.contests import limits
from upcard.store import NotFoundError
from upcard.store.devices import LINK_SECONDS, device_id
from upcard.web import lanes, rates
from upcard.web.addresses import origin_for_code
from upcard.web.api.history import tell_pages
from upcard.web.api.me import Code, Me, Recovered
from upcard.web.api.shapes import EpochMs, PathId
from upcard.web.qr import qr_image
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/devices", tags=["Devices"])


class Device(BaseModel):
    id: str
    name: str | None = Field(description="Its system and browser, once it has synced.")
    seen: EpochMs | None = Field(description="When it last synced, to within an hour.")
    me: bool


class Devices(Me):
    devices: list[Device]
    size: int | None = Field(description="Of the history, in bytes. Null if none is kept.")
    most: int = limits.HISTORY.most


class Link(BaseModel):
    code: str
    link: str
    qr: str = Field(description="The link as a picture, in a `data:` URL.")
    seconds: int = LINK_SECONDS


@router.get("", dependencies=[rates.reads])
@lanes.reads.route
def list_devices(site: SiteDep, visitor: VisitorDep) -> Devices:
    if (player := visitor.find()) is None:
        return Devices(name=None, devices=[], size=None)
    store, own = site.store, device_id(visitor.token)
    devices = [
        Device(id=id, name=name, seen=round(seen_at * 1000) if seen_at else None, me=id == own)
        for id, name, seen_at in store.devices.of_player(player.id)
    ]
    return Devices(name=player.name, devices=devices, size=store.histories.size(player.id))


@router.post("/links", status_code=201, dependencies=[rates.makes])
@lanes.writes.route
def make_link(request: Request, site: SiteDep, visitor: VisitorDep) -> Link:
    """A link that pairs one device, within ten minutes. From now on the history is kept here."""
    code = site.store.devices.new_link(visitor.require().id, visitor.token, site.now())
    link = f"{origin_for_code(request, site.settings)}{site.settings.root}/pair/{code}"
    return Link(code=code, link=link, qr=qr_image(link))


@router.post("", dependencies=[rates.recoveries])
@lanes.writes.route
def accept_link(
    given: Code, request: Request, response: Response, site: SiteDep, visitor: VisitorDep
) -> Recovered:
    """Become the maker of a link. A visitor who is a player already is merged into them."""
    before = visitor.find_id()
    player = visitor.become(*site.store.devices.accept(given.code, visitor.token, site.now()))
    tell_pages(request, response, syncs=True)
    return Recovered(name=player.name, changed=player.id != before)


@router.delete("/{id}", status_code=204, dependencies=[rates.writes])
@lanes.writes.route
def sign_out(which: PathId, site: SiteDep, visitor: VisitorDep) -> None:
    """That device is at once no longer this player, and its links stop working."""
    if (player := visitor.find()) is None:
        raise NotFoundError("you have no such device", "no_device")
    site.store.devices.sign_out(player.id, which)
    if which == device_id(visitor.token):
        visitor.forget()
