"""The coach. `review` judges a game by what its player could see, and `peek` sees every card.

Importing this loads no solver. See docs/coach-api.md for the methods.
"""
