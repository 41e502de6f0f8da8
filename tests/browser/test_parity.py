"""The browser's rules against Python's, position by position."""

import json
from itertools import accumulate

import pytest
from support.positions import random_walk
from support.table import MODULE

import upcard
from upcard import GAMES
from upcard.pools import load_pool

WALK = f"""async ([name, number, moves]) => {{
  const {{ GAMES }} = await {MODULE}("rules/index.js");
  const {{ legalMoves, opening, play }} = await {MODULE}("rules/rules.js");
  const {{ rules }} = GAMES.get(name);
  const positions = [opening(GAMES.get(name), number)];
  for (const move of moves) positions.push(play(rules, positions.at(-1), move));
  return JSON.stringify(positions.map((position) => ({{
    legal: legalMoves(rules, position).sort(),
    won: rules.won(position),
    figures: {{ score: position.score, streak: position.streak, best_streak: position.bestStreak }},
    piles: Object.fromEntries(Object.entries(position.piles).map(
      ([pile, {{ cards, down }}]) => [pile, [cards.map((card) => card.name), down]],
    )),
  }})));
}}"""


def described(position):
    return {
        "legal": sorted(position.legal_moves()),
        "won": position.won,
        "figures": position.figures(),
        "piles": {name: [list(cards), down] for name, (cards, down) in position.piles().items()},
    }


@pytest.mark.parametrize("name", GAMES)
def test_both_rules_agree_at_every_step(sit, name):
    page = sit(f"/{name}/1").page
    numbers = [*range(1, 9), 2**31 - 1, GAMES[name].max_number]
    games = [(number, random_walk(name, number)[1]) for number in numbers]
    games += [(deal.number, deal.line) for deal in load_pool(name).deals[:4]]
    for number, moves in games:
        positions = accumulate(moves, upcard.Position.play, initial=upcard.deal(name, number))
        in_browser = json.loads(page.evaluate(WALK, [name, number, moves]))
        for theirs, ours in zip(in_browser, positions, strict=True):
            assert theirs == described(ours), f"deal {number}, after {ours.count} moves"
