"""Set what a game's ratings are measured against: python training/scale.py FILE ...

Each file holds the coach's games of one game, from `upcard autoplay GAME 1-N --json`.
"""

import argparse
import json
from pathlib import Path
from statistics import median_low

from upcard import Observation, find_game
from upcard.coach.rating.scale import PATH, Scale, scales
from upcard.coach.review.turns import OPEN_TURN, Turns

WINS = 50
"""Enough to tell their usual length."""


def turns_in(answer: dict[str, str]) -> int:
    start = find_game(answer["game"]).deal(int(answer["number"]))
    game = Turns(Observation(start, answer["line"]))
    return len(game.bounds) if start.unseen_count else len(game.moves) // OPEN_TURN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    found = scales()
    for path in parser.parse_args().files:
        answers = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        wins = [answer for answer in answers if answer["won"]]
        coach, turns = round(len(wins) / len(answers), 3), median_low(map(turns_in, wins[:WINS]))
        found[answers[0]["game"]] = Scale(coach, turns)
    rows = (f'  "{name}": {json.dumps(found[name]._asdict())}' for name in sorted(found))
    PATH.write_text("{\n" + ",\n".join(rows).replace('{"', '{ "').replace("}", " }") + "\n}\n")


if __name__ == "__main__":
    main()
