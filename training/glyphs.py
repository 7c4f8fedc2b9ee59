"""The shapes of digits and other signs, as masks from 0 to 1 that are cropped to their ink."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from puzzlekit._vision.arrays import Numbers

Face = dict[str, Numbers]

DIGITS = "123456789"
#: Signs that look like no digit.
SIGNS = "ACDEFHKMNPRUVWXYacdehkmnruvwx?#*+=<>%@&0"
_FONT_ROOT = Path("/usr/share/fonts")
#: Each folder of fonts, and how often it is drawn from. Phones and newspapers favour a few.
_FOLDERS = {
    "truetype/roboto": 5,
    "opentype/urw-base35": 5,
    "truetype/liberation": 4,
    "truetype/dejavu": 3,
    "opentype/inter": 3,
    "truetype/open-sans": 3,
    "truetype/freefont": 2,
    "truetype/lato": 2,
    "truetype/crosextra": 2,
    "opentype/comic-neue": 1,
    "truetype/quicksand": 1,
    "opentype/cantarell": 1,
    "truetype/comfortaa": 1,
    "opentype/league-spartan": 1,
    "truetype/firacode": 1,
    "truetype/oxygen": 1,
    "opentype/cabin": 1,
    "truetype/manrope": 1,
    "truetype/play": 0.5,
    "opentype/jura": 0.5,
    "truetype/fifthhorseman": 0.7,
    "truetype/humor-sans": 0.4,
    "truetype/breip": 0.4,
}
_UNUSABLE = ("D050000L", "StandardSymbols", "Math", "Hairline", "Thin")
_SLANTED = ("Italic", "Oblique")
_SLANTED_WEIGHT = 0.15
_SIZE = 56

_BITMAPS = (
    """
    .#. ### ### #.# ### ### ### ### ###
    ##. ..# ..# #.# #.. #.. ..# #.# #.#
    .#. ### ### ### ### ### ..# ### ###
    .#. #.. ..# ..# ..# #.# ..# #.# ..#
    ### ### ### ..# ### ### ..# ### ###
    """,
    """
    ..#.. .###. ####. ...#. ##### .###. ##### .###. .###.
    .##.. #...# ....# ..##. #.... #.... ....# #...# #...#
    ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...#
    ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. .####
    ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....#
    ..#.. .#... ....# ...#. #...# #...# .#... #...# ....#
    .###. ##### ####. ...#. .###. .###. .#... .###. .###.
    """,
    """
    ...##.. .########. #########. ..###.###. ########## .########. ########## .########. .########.
    ..###.. ########## ########## ..###.###. ########## #########. ########## ########## ##########
    .####.. ###....### .......### .###..###. ###....... ###....... .......### ###....### ###....###
    #####.. .......### .......### .###..###. ###....... ###....... .......### ###....### ###....###
    ..###.. .....####. ...######. ########## #########. #########. ......###. .########. ##########
    ..###.. ...#####.. ...######. ########## ########## ########## ......###. .########. .#########
    ..###.. .#####.... .......### ......###. .......### ###....### .....###.. ###....### .......###
    ..###.. ####...... .......### ......###. .......### ###....### .....###.. ###....### .......###
    ####### ########## ########## ......###. ########## ########## ....###... ########## .#########
    ####### ########## #########. ......###. #########. .########. ....###... .########. .########.
    """,
)


def load_faces() -> tuple[list[Face], list[float]]:
    """Every font, and the weight with which to choose it."""
    faces, weights = [], []
    for folder, share in _FOLDERS.items():
        paths = sorted((_FONT_ROOT / folder).rglob("*.[ot]tf"))
        paths = [path for path in paths if not any(word in path.name for word in _UNUSABLE)]
        if not paths:
            raise SystemExit(f"there are no fonts in {_FONT_ROOT / folder}")
        slants = [_SLANTED_WEIGHT if any(w in p.name for w in _SLANTED) else 1 for p in paths]
        faces += map(_face, paths)
        weights += [share * slant / sum(slants) for slant in slants]
    return faces, weights


def bitmap_faces() -> list[Face]:
    """Blocky digits, as old games have them."""
    faces = []
    for drawing in _BITMAPS:
        glyphs = zip(*map(str.split, drawing.strip().splitlines()), strict=True)
        masks = [np.array([[dot == "#" for dot in row] for row in rows]) for rows in glyphs]
        faces.append(dict(zip(DIGITS, map(_enlarged, masks), strict=True)))
    return faces


def pixelated(glyph: Numbers, rows: int) -> Numbers:
    """The glyph as a bitmap font of this height would have it."""
    columns = max(2, round(rows * glyph.shape[1] / glyph.shape[0]))
    coarse = cv2.resize(glyph, (columns, rows), interpolation=cv2.INTER_AREA)
    return _enlarged(coarse > 0.35 * coarse.max())


def _enlarged(dots: Numbers) -> Numbers:
    return dots.repeat(4, axis=0).repeat(4, axis=1).astype(np.float32)


def _face(path: Path) -> Face:
    font = ImageFont.truetype(path, _SIZE)
    return {sign: _glyph(font, sign) for sign in DIGITS + SIGNS}


def _glyph(font: ImageFont.FreeTypeFont, sign: str) -> Numbers:
    sheet = Image.new("L", (3 * _SIZE, 3 * _SIZE))
    ImageDraw.Draw(sheet).text((_SIZE, _SIZE), sign, 255, font)
    return np.asarray(sheet.crop(sheet.getbbox()), np.float32) / 255
