"""A search with no pruning at all, for the solvers to be checked against."""


def plain_search(start, limit=200_000):
    """The fewest moves that win, or None when none does. Raises OverflowError past the limit."""
    seen, level, depth = {start}, [start], 0
    while level:
        if any(position.won for position in level):
            return depth
        following = []
        for position in level:
            for move in position.legal_moves():
                child = position.play(move)
                if child not in seen:
                    seen.add(child)
                    following.append(child)
            if len(seen) > limit:
                raise OverflowError(f"more than {limit} positions")
        level, depth = following, depth + 1
    return None
