"""Train a game's player: python training/train.py GAME ...

It looks for better weights, keeps them if they win a paired test, and fits the model's curves and
error to games at full effort. It keeps its work in --work, so a stopped run goes on from there.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random

import fitting
import networks
from starts import mixed

from upcard import Game
from upcard.cli.options import game_with
from upcard.kernels.network import Floats
from upcard.players.model import Model, load_model, model_path, write_model
from upcard.players.registry import load_player, player_name


def sharing_a_model(game: Game) -> list[Game]:
    """The game, and if its options change its player, their other values that do so too."""
    player = player_name(game.deal(1))
    if player == player_name(game.default.deal(1)):
        return [game]
    variants = {game.with_options({name: x}) for name in game.options for x in game.choices[name]}
    others = (each for each in variants - {game} if player_name(each.deal(1)) == player)
    return [game, *others]


def better_weights(name: str, games: list[Game], options: argparse.Namespace) -> Floats | None:
    player, old = load_player(name), load_model(name, games[0]).weights
    if name == "tripeaks":
        from evolution import evolve

        return evolve(games, old, options.learn)
    if not hasattr(player, "ROWS"):
        return None
    course = networks.Course(
        options.learn, options.nodes, options.rate, options.trace, options.strayed
    )
    checkpoint = options.work / f"{name}-{games[0].name}.npz"
    new = networks.learn(player, games, old, course, checkpoint)
    starts = mixed(games, Random(), options.strayed)
    won = networks.beats(
        player, new, old.reshape(-1, new.shape[1]), starts, options.nodes, options.test
    )
    if won:
        checkpoint.unlink()
    return new if won else None


def train(game: Game, options: argparse.Namespace) -> None:
    name, games = player_name(game.deal(1)), sharing_a_model(game)
    model, path = load_model(name, game), model_path(name, game)
    if options.learn and (weights := better_weights(name, games, options)) is not None:
        write_model(path, model := Model(weights, model.version + 1, replace(model.fit, games=0)))
    if options.fit:
        # The lookahead goes by the error, so that comes first.
        last = replace(model.fit, games=0, error=fitting.measure_error(games, options.fit))
        write_model(path, replace(model, fit=last))
        # Games that an earlier player played say nothing of this one.
        played = f"{name}-{game.name}-{hash(fitting.probe(game)) % 2**32:08x}.pickle"
        fit = fitting.fit(games, options.fit, last, options.work / played)
        write_model(path, replace(model, fit=fit))
        print(f"  {fit}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("games", nargs="+", metavar="GAME")
    add("--option", action="append", metavar="NAME=VALUE")
    add("--learn", type=int, default=40_000, help="games to learn from; 0 keeps the weights")
    add("--test", type=int, default=6000, help="the most games of the paired test")
    add("--fit", type=int, default=300, help="games to fit the curves to")
    add("--nodes", type=int, default=100, help="for each search while learning")
    add("--rate", type=float, default=5e-4, help="the first step size; more kills units")
    add("--trace", type=float, default=0.6, help="λ")
    add("--strayed", type=float, default=0.4, help="the share of starts that people leave")
    add("--work", type=Path, default=Path(".training"), help="a folder for checkpoints")
    options = parser.parse_args()
    options.work.mkdir(exist_ok=True)
    for name in options.games:
        print(name, flush=True)
        train(game_with(name, options.option), options)


if __name__ == "__main__":
    main()
