"""Render the app's PNG icons from the logo: `python art/icons.py`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).parent.parent / "src/upcard/client/icons"
SIZES = (180, 192, 512)

# The background fills the square and the cards keep to the middle, so any system may crop it.
PAGE = '<body style="margin:0;padding:8vw;background:#0f5a48;overflow:hidden">{logo}'


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(PAGE.format(logo=(ICONS / "logo.svg").read_text()))
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=ICONS / f"app-{size}.png")


if __name__ == "__main__":
    main()
