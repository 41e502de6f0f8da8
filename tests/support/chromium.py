"""Which Chromium the tests and benchmarks drive."""

import shutil

# Emulating a GPU on a machine without one costs more than painting in software.
FLAGS = ["--disable-gpu", "--disable-quic"]


def find_chromium(playwright):
    """The headless shell if there is one: the same engine, without the cost of a window's parts."""
    on_path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return on_path or playwright.chromium.executable_path
