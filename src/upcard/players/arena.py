"""Anyone's bot plays whole deals, on the terms that the coach does: blind, and with no undo."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, cast

from upcard.players.advice import autoplay
from upcard.rules import MoveError, Observation, Position, UpcardError
from upcard.rules.errors import quote
from upcard.rules.notation import Line, parse_move

Bot = Callable[[Observation], str | None]
"""Gives a move, or None to give up."""

COACH = "coach"
MOST_MOVES = 2000


class BotError(UpcardError):
    """A name that leads to no bot."""


class BotGame(NamedTuple):
    won: bool
    line: Line
    fault: str | None = None
    """What the bot did wrong, which lost it the deal."""


class Contender(NamedTuple):
    """The coach or a bot, in a form that can be sent to a worker."""

    name: str
    folder: Path
    """Where its module may lie."""
    code: bytes = b""
    """The bot itself, for a worker on another machine."""

    def play(self, start: Position) -> BotGame:
        return BotGame(*autoplay(start)) if self.name == COACH else play(_load(self), start)


def enter(name: str, *, travels: bool = False) -> Contender:
    """`coach`, or MODULE:NAME. A module in the current folder travels with its bot."""
    contender = Contender(name, Path.cwd())
    if name == COACH:
        return contender
    bot = _load(contender)
    if not travels:
        return contender
    import cloudpickle

    for module in list(sys.modules.values()):
        if Path(getattr(module, "__file__", None) or "").parent == contender.folder:
            cloudpickle.register_pickle_by_value(module)
    try:
        return contender._replace(code=cloudpickle.dumps(bot))
    except Exception as error:
        raise BotError(f"{name} cannot be sent to the cluster: {error}") from None


def play(bot: Bot, start: Position) -> BotGame:
    position, observation = start, Observation(start)
    while not position.won:
        line, at = observation.moves, len(observation.moves) + 1
        if at > MOST_MOVES:
            return BotGame(False, line, f"it had not finished after {MOST_MOVES:,} moves")
        try:
            # What a bot prints must not end up among the answers.
            with redirect_stdout(sys.stderr):
                move = bot(observation)
        except (Exception, SystemExit) as error:
            return BotGame(False, line, f"at move {at} it raised {_describe(error)}")
        if move is None:
            break
        if not isinstance(move, str):
            return BotGame(False, line, f"at move {at} it gave {quote(repr(move))}, not a move")
        try:
            position = position.play(move)
        except MoveError as error:
            return BotGame(False, line, f"move {at}, {quote(move)}, is illegal: {error.reason}")
        observation = Observation.reached(start, (*line, parse_move(move).text), position)
    return BotGame(position.won, observation.moves)


@cache
def _load(contender: Contender) -> Bot:
    if contender.code:
        import cloudpickle

        return cast(Bot, cloudpickle.loads(contender.code))
    module, _, name = contender.name.rpartition(":")
    if not (module and name):
        raise BotError(f"{quote(contender.name)} names no player: write {COACH}, or MODULE:NAME")
    if str(contender.folder) not in sys.path:
        sys.path.insert(0, str(contender.folder))
    try:
        with redirect_stdout(sys.stderr):
            bot = getattr(import_module(module.removesuffix(".py")), name)
    except (Exception, SystemExit) as error:
        raise BotError(f"cannot load {contender.name}: {_describe(error)}") from None
    if not callable(bot):
        raise BotError(f"{contender.name} is not a function")
    return cast(Bot, bot)


def _describe(error: BaseException) -> str:
    """The error, and the last line outside Upcard and Python's importer that led to it."""
    own = (str(Path(__file__).parents[1]), "<frozen", str(sys.modules["importlib"].__file__))
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(own)
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"
