"""Learn a game's network by self-play: python training/networks.py GAME ...

Writes weights/GAME.npy after each stage. A network that starts from another needs that one first.
The deals come from NumPy's generator, so no numbered deal is ever trained on.
"""

import argparse
from collections.abc import Callable

import numpy as np
from learning import Learner, Play, Stage, new_network

from upcard import Game, find_game
from upcard.kernels.network import WEIGHTS, Features, Floats, load_network
from upcard.players import klondike, spider
from upcard.players.klondike import features as klondike_features
from upcard.players.spider import features as spider_features

Random = np.random.Generator


def spider_games(game: Game, nodes: int, random: Random) -> Play:
    start = game.deal(1)
    buffers, table, line = spider.new_search(start, nodes), spider.lay_out(start), spider.new_line()
    heights, pack = table.heights.copy(), np.array([card.ordinal for card in game.pack], np.int8)
    dealt = np.arange(table.cards.shape[1]) < heights[:, None]

    def play(network: Floats, endings: Features, values: Floats) -> tuple[bool, int]:
        cards, stock = np.split(random.permutation(pack), [heights.sum()])
        table.cards[dealt], table.heights[:], table.face_down[:] = cards, heights, heights - 1
        return spider.play_out(buffers, network, table, stock, nodes, line, endings, values)

    return play


def klondike_games(game: Game, nodes: int, random: Random) -> Play:
    start, buffers = game.deal(1), klondike.new_buffers(klondike.BEFORE_RESIGNING * nodes)
    klondike.lay_out(start, buffers)
    root, columns = buffers.nodes[0].copy(), klondike.face_down_cards(start)
    dealt = np.tril_indices(len(columns))

    def play(network: Floats, endings: Features, values: Floats) -> tuple[bool, int]:
        columns[dealt], buffers.state["cards"] = np.split(random.permutation(52), [len(dealt[0])])
        root["face_up"] = 1 << columns.diagonal()
        buffers.nodes[0] = root
        return klondike.play_out(buffers, network, columns, nodes, endings, values)

    return play


PLAYERS: dict[str, tuple[Callable[[Game, int, Random], Play], int, int]] = {
    "spider": (spider_games, spider_features.ROWS, spider_features.STAGES),
    "klondike": (klondike_games, klondike_features.ROWS, klondike_features.STAGES),
}
STARTS_FROM = {"spider-1": "spider-2", "spider-4": "spider-2", "klondike-1": "klondike-3"}
SCHEDULES = {
    "spider-2": [
        (150, Stage(1500, 1e-3, trace=0.95)),
        (200, Stage(6000, 1e-3, trace=0.7)),
        (300, Stage(8000, 5e-4, trace=0.6)),
        (600, Stage(8000, 2e-4, trace=0.5)),
    ],
    "spider-1": [(200, Stage(6000, 2e-4, trace=0.7))],
    "spider-4": [(1000, Stage(4000, 3e-4, trace=0.7)), (1000, Stage(6000, 1.5e-4, trace=0.6))],
    "klondike-3": [
        (60, Stage(15_000, 1e-3, trace=0.6)),
        (150, Stage(15_000, 5e-4, trace=0.5)),
        (150, Stage(10_000, 2e-4, trace=0.5)),
    ],
    "klondike-1": [(80, Stage(10_000, 1e-3, trace=0.6)), (80, Stage(10_000, 3e-4, trace=0.5))],
}
"""For each stage, the nodes that a search may use and how to learn."""
FURTHER = {
    "spider-2": [(400, Stage(20_000, 3e-4, trace=0.5)), (600, Stage(15_000, 1e-4, trace=0.5))],
    "spider-4": [(1000, Stage(12_000, 2e-4, trace=0.5)), (1500, Stage(6000, 1e-4, trace=0.5))],
}
"""The stages of a second run, which goes on from a game's own network."""


def train(game: Game, further: bool) -> None:
    random = np.random.default_rng(1 + further)
    games, rows, outputs = PLAYERS[game.family]
    source = game.name if further else STARTS_FROM.get(game.name)
    learner = Learner(
        load_network(source) if source else new_network(rows, outputs, random), random
    )
    for nodes, stage in FURTHER.get(game.name, ()) if further else SCHEDULES[game.name]:
        learner.run(games(game, nodes, random), stage)
        np.save(WEIGHTS / f"{game.name}.npy", learner.network.astype(np.float16))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", choices=SCHEDULES, metavar="GAME")
    parser.add_argument("--further", action="store_true", help="run after all the first runs")
    options = parser.parse_args()
    for name in options.games:
        print(name, flush=True)
        train(find_game(name), options.further)


if __name__ == "__main__":
    main()
