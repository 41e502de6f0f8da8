"""A stand-in for loading real kernels, which a child process can import."""

import multiprocessing

import numba

LOADED = []


def load(name):
    LOADED.append(name)
    if multiprocessing.parent_process():
        numba.njit(lambda: 0)()
