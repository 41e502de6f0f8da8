"""Which cards of a tableau lie on which."""

from upcard.rules import Card, Position
from upcard.rules.cards import Cards


def open_cards(position: Position) -> Cards:
    """The known cards that nothing covers."""
    engine, state = position.game.engine, position.state
    piles = (pile for at, pile in enumerate(position.tableau) if not engine.is_covered(state, at))
    return tuple(pile[-1] for pile in piles if pile and pile[-1].rank)


def buried_by(position: Position, card: Card) -> Cards:
    """The cards, known or not, that cannot be played until this one has gone."""
    tableau, covers = position.tableau, position.game.engine.covers
    place, depth = next(
        (place, depth)
        for place, pile in enumerate(tableau)
        for depth, each in enumerate(pile)
        if each is card
    )
    places = {place}
    for lower in reversed(range(place if covers else 0)):
        if places.intersection(covers[lower]):
            places.add(lower)
    return (*tableau[place][:depth], *(each for at in places - {place} for each in tableau[at]))
