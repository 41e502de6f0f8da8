"""QR codes, for a page to hold."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_code(text: str) -> Markup:
    """An SVG that fills its box. It is black on white in any theme, which every camera reads."""
    code = segno.make_qr(text, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


def qr_image(text: str) -> str:
    """The same for the `src` of an image."""
    return segno.make_qr(text, error="m").svg_data_uri(omitsize=True, light="#fff")
