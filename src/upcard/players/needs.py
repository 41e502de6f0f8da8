"""Which kernels a position needs. They go by the name of their module, such as `players.spider`."""

from functools import cache

from upcard import solvers
from upcard.players.registry import player_name, prepare
from upcard.rules import GAMES, Game, Position
from upcard.solvers.registry import solvers_for

_FIRST = ("players.tripeaks", "players.spider", "solvers.tripeaks", "solvers.spider")


def solver_kernels(position: Position) -> set[str]:
    return {f"solvers.{choice.name}" for choice in solvers_for(position)}


def player_kernels(position: Position) -> set[str]:
    """With nothing hidden, any player may turn to the solver."""
    name = player_name(position)
    own = set() if name == "solver" else {f"players.{name}"}
    return own if position.unseen_count else own | solver_kernels(position)


@cache
def every_kernel() -> dict[str, Game]:
    """In the order to compile them, each with a game that needs it."""
    needed: dict[str, Game] = {}
    for game in GAMES.values():
        start = game.deal(1)
        for name in sorted(player_kernels(start) | solver_kernels(start)):
            needed.setdefault(name, game)
    return {name: needed[name] for name in _FIRST} | needed


def load(name: str) -> None:
    """Compile these kernels, or load them from the cache."""
    package, _, module = name.partition(".")
    if package == "solvers":
        solvers.load(module)
    else:
        prepare(every_kernel()[name])
