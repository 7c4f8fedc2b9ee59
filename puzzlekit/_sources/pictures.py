"""A PNG or a JPEG as a source."""

import io
import re
import warnings
from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from puzzlekit._errors import InvalidPuzzle, UsageError, missing_extra
from puzzlekit._formats.format import Entry, Photo
from puzzlekit._kind import Kind
from puzzlekit._model.grid import Cell, cell_name
from puzzlekit._words import listing, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
MOST_PIXELS, MOST_BYTES = 50_000_000, 400 << 20
_TOO_LARGE = f"a picture may have at most {MOST_PIXELS // 10**6} megapixels"


def decode(data: bytes) -> "Image":
    """The picture upright, in RGB, with what is transparent white."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if image.width * image.height > MOST_PIXELS:
                raise InvalidPuzzle(f"{_TOO_LARGE}, and this is {image.width}x{image.height}")
            image = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise InvalidPuzzle(_TOO_LARGE) from None
    except (OSError, SyntaxError) as error:
        raise InvalidPuzzle("the picture is damaged, or cut short") from error
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def read_picture(
    kind: Kind[Any], data: bytes, options: Mapping[str, Any], corrections: Mapping[Cell, int]
) -> Entry:
    if type(kind).recognise is Kind.recognise:
        raise InvalidPuzzle(f"{kind.name} cannot be read from a picture")
    if not all(map(find_spec, ("cv2", "threadpoolctl"))):
        raise missing_extra("vision", "reading a picture")
    import numpy as np

    from puzzlekit._vision.threads import one_thread

    with one_thread():
        sighting = kind.recognise(np.array(decode(data)), options, corrections)
    return Entry(sighting.position, photo=Photo(data, sighting))


def parse_corrections(texts: Mapping[str, int] | tuple[str, ...]) -> dict[Cell, int]:
    """The cells that `r3c4=7` names, with their values. `r3c4=.` empties one."""
    words = [f"{c}={v}" for c, v in texts.items()] if isinstance(texts, Mapping) else texts
    corrections = {}
    for word in " ".join(words).replace(",", " ").split():
        match = re.fullmatch(r"r([1-9]\d{0,3})c([1-9]\d{0,3})=(?:(\d{1,2})|\.?)", word.lower())
        if not match:
            raise UsageError(f"write a correction like r3c4=7, and not {quoted(word)}")
        corrections[int(match[1]) - 1, int(match[2]) - 1] = int(match[3] or 0)
    return corrections


def caveats(entry: Entry) -> list[str]:
    """What a user should know before trusting a reading."""
    if not entry.photo:
        return []
    _, _, doubtful, changes = entry.photo.sighting
    notes = [f"Changed the reading: {change}." for change in changes]
    if doubtful:
        cells = listing(map(cell_name, doubtful), most=30)
        notes.append(
            f"Not sure of {cells}. To correct a cell: --set {cell_name(doubtful[0])}=VALUE"
        )
    return notes
