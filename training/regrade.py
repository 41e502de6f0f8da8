"""Grade a shipped pool's deals again, after a change to its player: python training/regrade.py GAME

Numbers, lines and schedules stay as they are.
"""

import argparse
from collections import Counter
from functools import partial

from upcard import Game, find_game, players
from upcard.parallel import Workers
from upcard.pools import Pool, PoolDeal, load_pool
from upcard.pools.files import write_text
from upcard.pools.pool import format_pool, pool_path


def regraded(game: Game, deal: PoolDeal) -> PoolDeal:
    grade, wins = players.grade(game.deal(deal.number))
    return deal._replace(grade=grade, wins=wins)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=find_game, metavar="GAME")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    for game in options.games:
        pool, task = load_pool(game), partial(regraded, game)
        task(pool.deals[0])  # The workers inherit the kernels.
        deals = list(Workers(options.jobs).map(task, [pool.deals], lambda _: None))
        write_text(pool_path(game), format_pool(Pool(game, pool.polish, deals)))
        print(game.name, *Counter(deal.grade.value for deal in deals).most_common(), flush=True)


if __name__ == "__main__":
    main()
