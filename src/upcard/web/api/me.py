"""The player: their name, their recovery code and their data."""

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from upcard.store import NotFoundError
from upcard.store.export import export
from upcard.store.names import clean_name
from upcard.web import lanes, rates
from upcard.web.api.shapes import Name, Text
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/me", tags=["Player"])


class Me(BaseModel):
    name: str | None = Field(description="Null until the visitor is a player.")


class Recovered(Me):
    changed: bool = Field(description="False if the code was the visitor's own.")


class NewName(BaseModel):
    name: Name


class Code(BaseModel):
    code: Text


class Recovery(Code):
    merge: bool = Field(
        False, description="Do as pairing does: merge the visitor's player, and keep a history."
    )


@router.get("", dependencies=[rates.reads])
@lanes.reads.route
def who_am_i(visitor: VisitorDep) -> Me:
    player = visitor.find()
    return Me(name=player.name if player else None)


@router.put("", dependencies=[rates.writes])
@lanes.writes.route
def rename(wanted: NewName, site: SiteDep, visitor: VisitorDep) -> Me:
    """Change the name that the leaderboards show. Any script will do."""
    name = clean_name(wanted.name)
    return Me(name=site.store.players.rename(visitor.require().id, name))


@router.delete("", status_code=204, dependencies=[rates.writes])
@lanes.writes.route
def delete_my_data(visitor: VisitorDep) -> None:
    """Remove the player, with every result, game and device, for good. Their groups pass on."""
    visitor.delete()


@router.get("/export", dependencies=[rates.writes])
@lanes.reads.route
def export_my_data(site: SiteDep, visitor: VisitorDep) -> StreamingResponse:
    """All that the server holds about the player."""
    player = visitor.find()
    if player is None:
        raise NotFoundError("the server holds nothing about you", "no_player")
    headers = {"content-disposition": 'attachment; filename="upcard-data.json"'}
    pieces = export(site.store.database, player.id, site.now())
    return StreamingResponse(lanes.reads.stream(pieces), 200, headers, "application/json")


@router.post("/recovery-code", dependencies=[rates.writes])
@lanes.writes.route
def make_recovery_code(site: SiteDep, visitor: VisitorDep) -> Code:
    """A code for becoming this player elsewhere. It is shown once, and replaces the last one."""
    return Code(code=site.store.players.new_recovery_code(visitor.require().id))


@router.post("/recover", dependencies=[rates.recoveries])
@lanes.writes.route
def recover(given: Recovery, site: SiteDep, visitor: VisitorDep) -> Recovered:
    """Become the player with this recovery code. Their other devices stay theirs."""
    before, store = visitor.find_id(), site.store
    if given.merge:
        player = visitor.become(*store.devices.recover(given.code, visitor.token, site.now()))
    else:
        player = visitor.become(*store.players.recover(given.code))
    return Recovered(name=player.name, changed=player.id != before)
