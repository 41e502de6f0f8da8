"""Klondike: a search over the cards in view, whose endings a learnt network values.

Redeals are unlimited, so the player first looks through the stock, making meanwhile only the moves
that it would make whatever the stock held. Once no card is hidden, the solver plays.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean, pstdev
from typing import Any

import numpy as np

from upcard.kernels.network import MOST_FEATURES, WON, Floats, load_network
from upcard.players import solver
from upcard.players.calibration import estimate_from, to_chance
from upcard.players.interface import Estimate, Plan
from upcard.players.klondike.notation import Step, lay_out, steps_to, without_needless, write_line
from upcard.players.klondike.playout import play_out
from upcard.players.klondike.search import search
from upcard.players.klondike.state import COLUMNS, NONE, Buffers, new_buffers
from upcard.players.reasons.steps import steps_of
from upcard.players.sampling import seed_of
from upcard.rules import Game, Observation, Position, shows_card
from upcard.rules.cards import UNKNOWN
from upcard.rules.notation import DRAW, HOME, Line

NODES, REPLY_NODES = 12_000, 300
BEFORE_RESIGNING = 20
"""How many times further to search."""
RIVALS, CLOSE = 4, 0.5
"""How many plans to look one card beyond, and how near in log-odds they must be to the best."""
STOCKS, AGREED = 16, 0.8
"""How many orders of an unseen stock to try, and the share that must call for the same move."""
MODEST_NODES, MODEST_NOISE = 20, 1.5
ERROR = 0.15
"""The standard error of the network's log-odds."""


def warm_up(game: Game) -> None:
    solver.warm_up(game)
    plan(Observation(game.deal(1)), 0.0)


def plan(observation: Observation, effort: float) -> Plan:
    position = observation.position
    if not observation.unseen:
        return solver.plan(observation, effort)
    if UNKNOWN in position.stock:
        return _look_through_stock(position, effort)
    buffers, value = _search(position, _budget(NODES, effort))
    best, chance = buffers.state["best"][0], to_chance(value)
    if best == NONE:
        return Plan((), 0.0)
    if value < WON and effort >= 1:
        best, chance = _look_beyond(observation, buffers)
    return Plan(write_line(position, _steps(position, buffers, best)), chance)


def weigh(observation: Observation, moves: Sequence[str], effort: float) -> list[Estimate]:
    position = observation.position
    if not observation.unseen:
        return solver.weigh(observation, moves, effort)
    if UNKNOWN not in position.stock:
        values = (_search(position.play(move), _budget(NODES, effort))[1] for move in moves)
        return [estimate_from(value, ERROR) for value in values]
    estimates, worlds = [], _with_stocks(position)
    for move in moves:
        values = (_search(each.play(move), _budget(REPLY_NODES, effort))[1] for each in worlds)
        chances, errors = zip(*(estimate_from(value, ERROR) for value in values), strict=True)
        error = (fmean(errors) ** 2 + pstdev(chances) ** 2 / len(chances)) ** 0.5
        estimates.append(Estimate(fmean(chances), error))
    return estimates


def modest_wins(start: Position, seeds: range) -> int:
    buffers, hidden = new_buffers(20 * BEFORE_RESIGNING * MODEST_NODES), face_down_cards(start)
    lay_out(start, buffers)
    root, network = buffers.nodes[0].copy(), _network(start.game)
    endings, values = np.zeros((0, MOST_FEATURES), np.int16), np.zeros(0, np.float32)
    wins = 0
    for seed in seeds:
        buffers.nodes[0], buffers.state["seed"], buffers.state["noise"] = root, seed, MODEST_NOISE
        wins += play_out(buffers, network, hidden, MODEST_NODES, endings, values)[0]
    return wins


def face_down_cards(position: Position) -> Any:
    hidden = np.zeros((COLUMNS, max(position.face_down) + 1), np.int64)
    for place, (column, count) in enumerate(zip(position.tableau, position.face_down, strict=True)):
        hidden[place, :count] = [card.ordinal for card in column[:count]]
    return hidden


def _budget(nodes: int, effort: float) -> int:
    return max(round(nodes * effort), 40)


def _network(game: Game) -> Floats:
    return load_network(f"klondike-{game.rules.turned}")


def _search(position: Position, budget: int) -> tuple[Buffers, float]:
    buffers = new_buffers(BEFORE_RESIGNING * budget)
    lay_out(position, buffers)
    return buffers, search(buffers, _network(position.game), budget)


def _steps(position: Position, buffers: Buffers, node: int) -> list[Step]:
    steps = steps_to(buffers, node)
    draws_one = buffers.state["draw"][0] == 1
    return without_needless(position, steps) if draws_one else steps


def _look_beyond(observation: Observation, buffers: Buffers) -> tuple[int, float]:
    """Of the best few plans, the one that does best over all the cards that it might turn up."""
    nodes = buffers.nodes[: buffers.state["nodes"][0]]
    ranked = np.argsort(-nodes["score"], kind="stable")[:RIVALS]
    rivals = ranked[nodes["score"][ranked] >= nodes["score"][ranked[0]] - CLOSE]
    if len(rivals) == 1:
        return rivals[0], to_chance(nodes["value"][rivals[0]])
    reply, network = new_buffers(BEFORE_RESIGNING * REPLY_NODES), _network(observation.game)
    reply.state[0] = buffers.state[0]

    def chance_from(node: Any) -> float:
        reply.nodes[0] = node
        return to_chance(search(reply, network, REPLY_NODES))

    chances = []
    for node in nodes[rivals]:
        # These searches are shallow, so only what seeing the card changes is taken from them.
        missed = to_chance(node["value"]) - chance_from(node)
        node["face_down"][node["source"]] -= 1
        outcomes = []
        for card in observation.unseen:
            node["face_up"][node["source"]] = 1 << card.ordinal
            outcomes.append(chance_from(node))
        chances.append(fmean(outcomes) + missed)
    best = int(np.argmax(chances))
    return rivals[best], to_chance(nodes["value"][rivals[best]])


def _with_stocks(position: Position) -> list[Position]:
    """The position with its stock filled in, in several ways."""
    random, observation = Random(seed_of(position)), Observation(position)
    stock, worlds = position.game.engine.stock, []
    for _ in range(STOCKS):
        state = position.state
        state.piles[stock], state.unseen[stock] = observation.sample(random).state.piles[stock], 0
        worlds.append(Position(position.game, state))
    return worlds


def _look_through_stock(start: Position, effort: float) -> Plan:
    line: Line = ()
    position, met = start, {start}
    while True:
        move, chance = _vote(position, effort)
        if position.play(move) in met:
            move = DRAW
        line, position = (*line, move), position.play(move)
        met.add(position)
        if shows_card(start, position) or UNKNOWN in position.waste:
            return Plan(line, chance)


def _vote(position: Position, effort: float) -> tuple[str, float]:
    votes: Counter[str] = Counter()
    chances = []
    for world in _with_stocks(position):
        buffers, value = _search(world, _budget(REPLY_NODES, effort))
        chances.append(to_chance(value))
        votes.update(
            write_line(world, steps_to(buffers, buffers.state["best"][0])[:1])[:1] or [DRAW]
        )
    draw = int(buffers.state["draw"][0])
    for move in position.legal_moves():
        step = steps_of(position, (move,))[0]
        if step.move.target == HOME and (step.from_tableau or draw == 1) and not step.is_needed:
            return move, fmean(chances)
    move, count = votes.most_common(1)[0]
    # Going round brings the same cards to the top again only if the waste is whole draws.
    looking_is_free = len(position.waste) % draw == 0
    return DRAW if looking_is_free and count < AGREED * STOCKS else move, fmean(chances)
