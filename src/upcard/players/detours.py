"""Taking out of a plan the cards that go somewhere only to come back, or to go on elsewhere."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from upcard.rules import MoveError, Position, shows_card
from upcard.rules.notation import HOME, Line, Move, format_move, parse_move


def without_detours(position: Position, line: Line) -> Line:
    """A line that ends with every card where this one leaves it, and shows none sooner."""
    while (shorter := next(_shortcuts(position, line), None)) is not None:
        line = shorter
    return line


def _shortcuts(start: Position, line: Line) -> Iterator[Line]:
    positions = list(accumulate(line, Position.play, initial=start))
    moves = [parse_move(move) for move in line]
    for first, move in enumerate(moves):
        if move.target and (last := _next_lift(positions, moves, first)):
            for stretch in _rewritten(move, moves[first + 1 : last], moves[last]):
                shorter = (*line[:first], *stretch, *line[last + 1 :])
                if shorter and _arrives(positions[first], stretch, positions[last + 1]):
                    yield shorter


def _next_lift(positions: list[Position], moves: list[Move], first: int) -> int | None:
    """The place of the next move that takes these cards from where they were put."""
    move, index = moves[first], positions[0].game.engine.index
    if move.target == HOME:
        pile = HOME + positions[first].state.piles[index[move.source]][-1].suit
    else:
        pile = move.target
    if pile not in index:
        return None
    under = len(positions[first].state.piles[index[pile]])
    for at in range(first + 1, len(moves)):
        if moves[at].source == pile and moves[at].target:
            left = len(positions[at].state.piles[index[pile]]) - moves[at].size
            if left <= under:
                return at if left == under else None
    return None


def _rewritten(out: Move, between: list[Move], on: Move) -> Iterator[Line]:
    """The cards stay, go straight to their end, or wait for it. What was built on them follows."""

    def via(pile: str) -> Iterator[Line]:
        names = {out.target: pile}
        yield tuple(each.text for each in between)
        yield tuple(
            format_move(names.get(source, source), names.get(target, target), size)
            if target
            else text
            for text, source, target, size in between
        )

    yield from via(out.source)
    yield from ((format_move(out.source, on.target, out.size), *rest) for rest in via(on.target))
    yield from ((*rest, format_move(out.source, on.target, on.size)) for rest in via(out.source))


def _arrives(position: Position, line: Line, end: Position) -> bool:
    with suppress(MoveError):
        before_last = position.replay(line[:-1])
        state, wanted = before_last.replay(line[-1:]).state, end.state
        same = (state.piles, state.unseen) == (wanted.piles, wanted.unseen)
        return same and not shows_card(position, before_last)
    return False
