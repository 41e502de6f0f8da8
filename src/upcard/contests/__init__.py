"""Contests: some deals, a time window, an order and an audience. The daily is one kind.

This package decides what is ranked and who may see or do what. It holds no SQL: `store` keeps the
facts, and asks here what follows from them.
"""
