"""Who may see or do what. Every route about a group, a contest or a game asks `require`."""

from enum import Enum, auto
from typing import NamedTuple

from upcard.contests.contest import Contest, Phase
from upcard.contests.errors import CodedError, ConflictError, ForbiddenError, NotYoursError


class Role(Enum):
    """What someone is to a group."""

    STRANGER = auto()
    REMOVED = auto()
    """Taken out by the owner, since the invite was last replaced."""
    MEMBER = auto()
    OWNER = auto()


class Actor(NamedTuple):
    player_id: int | None
    role: Role = Role.STRANGER


class Action(Enum):
    READ = auto()
    """A group's page and boards, a contest's standings, or a game of one's own."""
    JOIN = auto()
    """With the invite in hand."""
    MANAGE = auto()
    """The invite, the settings, ending a season, handing over and closing."""
    RENAME_MEMBER = auto()
    REMOVE_MEMBER = auto()
    MAKE_CONTEST = auto()
    WAIT = auto()
    """Be listed in a contest's lobby."""
    TAKE_DEAL = auto()
    PLAY = auto()
    """Move in a deal that has been taken."""
    RESIGN = auto()
    RUN_CONTEST = auto()
    """Start it early, close it, or stop its weekly repeats."""
    REMATCH = auto()
    WATCH = auto()
    """Anyone's game, with every card."""


def refusal(
    actor: Actor,
    action: Action,
    contest: Contest | None = None,
    *,
    now: float = 0,
    subject_id: int | None = None,
) -> CodedError | None:
    """Why not, if not. Without a contest, the action is on the actor's group.

    `subject_id` is the player that it concerns: a member, or the player of a game.
    """
    inside = actor.role in (Role.MEMBER, Role.OWNER)
    owner = actor.role is Role.OWNER
    own = subject_id is None or subject_id == actor.player_id
    if action is Action.JOIN:
        removed = ForbiddenError(
            "you were removed from this group: ask for a new invite", "removed"
        )
        return removed if actor.role is Role.REMOVED else None
    if not inside and (contest is None or contest.group_id is not None):
        return NotYoursError()
    match action:
        case Action.MANAGE if not owner:
            return _not_allowed("only the group's owner may do that")
        case Action.RENAME_MEMBER | Action.REMOVE_MEMBER if not (owner or own):
            return _not_allowed("only the group's owner may do that to another member")
        case Action.REMOVE_MEMBER if owner and own:
            return ConflictError("hand the group over or close it, before you leave", "owner_stays")
        case Action.READ | Action.PLAY | Action.RESIGN if not own:
            return NotYoursError()
        case Action.WAIT | Action.TAKE_DEAL | Action.PLAY if contest and contest.has_closed(now):
            return ConflictError("this contest has closed", "closed")
        case Action.TAKE_DEAL if contest and contest.phase(now) is Phase.LOBBY:
            return ConflictError("this contest has not started yet", "not_open")
        case Action.REMATCH if contest and not contest.has_closed(now):
            return ConflictError("this contest has not closed yet", "not_closed")
        case Action.WATCH if contest and not contest.has_closed(now):
            return NotYoursError()
        case Action.RUN_CONTEST if contest:
            maker = actor.player_id is not None and actor.player_id == contest.maker_id
            if not (maker or owner):
                return _not_allowed("only its maker, or the group's owner, may run a contest")
    return None


def allowed(
    actor: Actor,
    action: Action,
    contest: Contest | None = None,
    *,
    now: float = 0,
    subject_id: int | None = None,
) -> bool:
    return refusal(actor, action, contest, now=now, subject_id=subject_id) is None


def require(
    actor: Actor,
    action: Action,
    contest: Contest | None = None,
    *,
    now: float = 0,
    subject_id: int | None = None,
) -> None:
    if error := refusal(actor, action, contest, now=now, subject_id=subject_id):
        raise error


def _not_allowed(detail: str) -> ForbiddenError:
    return ForbiddenError(detail, "not_allowed")
