"""A search with no pruning at all, for the solvers to be checked against."""


def plain_search(start, limit=200_000):
    """The fewest moves that win, or None when none does. Raises OverflowError past the limit."""
    seen, level, depth = {_key(start)}, [start], 0
    while level:
        if any(position.won for position in level):
            return depth
        following = []
        for position in level:
            for move in position.legal_moves():
                child = position.play(move)
                if (key := _key(child)) not in seen:
                    seen.add(key)
                    following.append(child)
            if len(seen) > limit:
                raise OverflowError(f"more than {limit} positions")
        level, depth = following, depth + 1
    return None


def _key(position):
    """The same for positions that differ only in the order of their cells or columns."""
    rules = getattr(position, "game", None) and position.game.rules
    if not rules or rules.tableau.place or (position.stock and not rules.turned):
        return position
    return (
        *sorted(zip(position.tableau, position.face_down, strict=True)),
        *sorted(filter(None, position.cells)),
        position.waste[-1:] if rules.cleared.role == "waste" else position.waste,
        position.stock,
        position.reserve,
        position.redeals_left,
    )
