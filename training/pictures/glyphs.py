"""The shapes that cards are drawn from: letters and suits, each as a mask cut to its ink."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

SIZE = 64
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
EMOJI_SIZE = 109
"""The only one that Noto Color Emoji has."""
PEOPLE = "🤴👸🧙💂🧝🧛🦹🧞🤵👰🧜🃏👑🦁🐉🦊🐼🏰🌹🦋🕷🐞🎃🌴🌍⚜🦉🐾"


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, SIZE)


@cache
def letters(path: Path, text: str, stroke: int = 0) -> Image.Image:
    mask = Image.new("L", (SIZE * (len(text) + 2), 3 * SIZE))
    ImageDraw.Draw(mask).text((SIZE // 2, SIZE // 2), text, 255, _font(path), stroke_width=stroke)
    return mask.crop(mask.getbbox() or (0, 0, 1, 1))


def _has(path: Path, text: str) -> bool:
    return len({letters(path, each).tobytes() for each in text + "\uffff"}) > len(text)


class Fonts:
    def __init__(self, folder: Path) -> None:
        paths = sorted(folder.rglob("*.[ot]t[fc]"))
        [emoji] = [path for path in paths if path.stem == "NotoColorEmoji"]
        paths.remove(emoji)
        families = defaultdict(list)
        for path in paths:
            family, style = _font(path).getname()
            is_text = not any(word in family for word in ("Symbols", "D050", "Math"))
            is_plain = not any(word in family + style for word in ("Thin", "Hairline", "Italic"))
            if is_text and is_plain and _has(path, "AJQK0123456789"):
                families[family].append(path)
        self.families = list(families.values())
        drawn = {letters(path, "♣").tobytes(): path for path in paths if _has(path, "♣♦♥♠")}
        self.with_suits = list(drawn.values())
        self.pictures = [_emoji(emoji, each) for each in PEOPLE]

    def any(self, random: Random) -> Path:
        return random.choice(random.choice(self.families))

    def suits(self, random: Random) -> dict[str, Image.Image]:
        if random.random() < 0.5:
            return _own_suits(random)
        font = random.choice(self.with_suits)
        return {suit: letters(font, symbol) for suit, symbol in SYMBOLS.items()}


def _emoji(path: Path, text: str) -> Image.Image:
    image = Image.new("RGBA", (140, 130))
    font = ImageFont.truetype(path, EMOJI_SIZE)
    ImageDraw.Draw(image).text((0, 0), text, font=font, embedded_color=True)
    return image


def _bezier(*points: tuple[float, float]) -> np.ndarray:
    t = np.linspace(0, 1, 12)[:, None]
    a, b, c, d = np.array(points)
    return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def _own_suits(random: Random) -> dict[str, Image.Image]:
    """Each is drawn as its right half, in a square from -1 to 1, and mirrored."""
    between = random.uniform
    dip, belly, bow = between(-0.65, -0.35), between(-0.5, -0.25), between(0, 0.2)
    lobe = _bezier((0, dip), (between(0.1, 0.3), -1.15), (1, -1.1), (1, belly))
    heart = np.vstack([lobe, _bezier((1, belly), (1, 0.1), (between(0.15, 0.5), 0.45), (0, 1))])
    stem = _bezier((0.03, 0), (0.05, 0.6), (between(0.05, 0.25), 0.9), (between(0.2, 0.5), 1))
    stem = np.vstack([stem, [(0, 1), (0, 0)]])
    reach, radius = between(0.72, 0.95), between(0.4, 0.5)
    turn = np.linspace(0, 2 * np.pi, 24)
    circle = radius * np.column_stack([np.cos(turn), np.sin(turn)])
    centres = np.array([(0, radius - 1), (1 - radius, between(0.08, 0.28))])
    body = between(0.75, 0.86)
    diamond = _bezier((0, -1), (reach / 3 - bow / 2, -0.6), (reach * 0.67 - bow, -0.3), (reach, 0))
    halves = {
        "C": [*(circle + centre for centre in centres), circle * between(0.3, 0.7), stem],
        "D": [np.vstack([diamond, diamond[::-1] * (1, -1)])],
        "H": [heart],
        "S": [heart * (between(0.85, 1), -body) + (0, body - 1), stem],
    }
    masks = {}
    for suit, shapes in halves.items():
        mask = Image.new("L", (2 * SIZE + 1, 2 * SIZE + 1))
        for shape in shapes:
            for side in (1, -1):
                ImageDraw.Draw(mask).polygon((SIZE * (shape * (side, 1) + 1)).ravel().tolist(), 255)
        masks[suit] = mask.crop(mask.getbbox()).reduce(2)
    return masks
