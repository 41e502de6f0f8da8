"""Puzzles, which are mined from simulated people's games, and the lessons that they illustrate."""
