"""Reading the cards in a screenshot of another app."""
