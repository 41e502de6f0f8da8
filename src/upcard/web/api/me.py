"""The player: their name, their recovery code and their data."""

from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from upcard.store import NotFoundError
from upcard.store.names import MAX_NAME_LENGTH, clean_name
from upcard.web import rates
from upcard.web.site import SiteDep, uses_database
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/me", tags=["Player"])

_MAX_TEXT = 1000


class Me(BaseModel):
    name: str | None = Field(description="Null until the visitor is a player.")


class Recovered(Me):
    changed: bool = Field(description="False if the code was the visitor's own.")


class NewName(BaseModel):
    name: str = Field(max_length=_MAX_TEXT, description=f"Up to {MAX_NAME_LENGTH} characters.")


class RecoveryCode(BaseModel):
    code: str = Field(max_length=_MAX_TEXT)


@router.get("", dependencies=[rates.reads])
@uses_database
def who_am_i(visitor: VisitorDep) -> Me:
    player = visitor.find()
    return Me(name=player.name if player else None)


@router.put("", dependencies=[rates.writes])
@uses_database
def rename(wanted: NewName, site: SiteDep, visitor: VisitorDep) -> Me:
    """Change the name that the leaderboards show. Any script will do."""
    name = clean_name(wanted.name)
    return Me(name=site.store.players.rename(visitor.require().id, name))


@router.delete("", status_code=204, dependencies=[rates.writes])
@uses_database
def delete_my_data(site: SiteDep, visitor: VisitorDep) -> None:
    """Remove the player, with every result, for good."""
    if player := visitor.find():
        site.store.players.delete(player.id)
    visitor.forget()


@router.get("/export", dependencies=[rates.writes])
@uses_database
def export_my_data(site: SiteDep, visitor: VisitorDep, response: Response) -> dict[str, Any]:
    """All that the server holds about the player."""
    player = visitor.find()
    if player is None:
        raise NotFoundError("the server holds nothing about you")
    response.headers["content-disposition"] = 'attachment; filename="upcard-data.json"'
    return site.store.history.export(player.id)


@router.post("/recovery-code", dependencies=[rates.writes])
@uses_database
def make_recovery_code(site: SiteDep, visitor: VisitorDep) -> RecoveryCode:
    """A code for becoming this player elsewhere. It is shown once, and replaces the last one."""
    return RecoveryCode(code=site.store.players.new_recovery_code(visitor.require().id))


@router.post("/recover", dependencies=[rates.recoveries])
@uses_database
def recover(given: RecoveryCode, site: SiteDep, visitor: VisitorDep) -> Recovered:
    """Become the player with this recovery code. Their other devices stay theirs."""
    before = visitor.find_id()
    player = visitor.become(*site.store.players.recover(given.code))
    return Recovered(name=player.name, changed=player.id != before)
