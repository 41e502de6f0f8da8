"""Opening a picture, within limits that are checked before it is decoded."""

import io

from PIL import Image, ImageOps, UnidentifiedImageError

from upcard.rules import UpcardError

MAX_PICTURE_BYTES = 20 * 2**20
MAX_PIXELS = 40_000_000
"""An 8K screen has 33 million."""
FORMATS = "PNG", "JPEG", "WEBP", "GIF", "BMP"


class PictureError(UpcardError):
    def __init__(self, detail: str, code: str) -> None:
        super().__init__(detail)
        self.code = code


def open_picture(data: bytes) -> Image.Image:
    if len(data) > MAX_PICTURE_BYTES:
        raise PictureError(
            f"the picture is past the limit of {MAX_PICTURE_BYTES >> 20} MB", "large"
        )
    too_many = PictureError(f"the picture is past the limit of {MAX_PIXELS:,} pixels", "large")
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height <= MAX_PIXELS:
            ImageOps.exif_transpose(picture, in_place=True)
            return picture.convert("RGB")
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise PictureError(
            "that is not a PNG, JPEG, WebP, GIF or BMP picture", "no_picture"
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise PictureError("the picture is damaged or cut short", "no_picture") from None
    raise too_many
