"""The CSV of erthium's hashiwokakero: `W;;H;;puzzle;;solution`, in column order."""

import re

from puzzlekit.plugin import InvalidPuzzle, Lines, Position
from puzzlekit_hashi._puzzle import HashiPosition, Puzzle, check_size

_RECORD = re.compile(r"([0-9]{1,9})[;,\t]+([0-9]{1,9})[;,\t]+([0-9]{3,})(?:[;,\t][0-9;,\t-]*)?")


def match_record(line: str) -> re.Match[str] | None:
    text = line.replace('"', "").replace(" ", "")
    match = _RECORD.fullmatch(text)
    return match if match and (";;" in text or len(match[3]) >= 9) else None


def read_erthium(lines: Lines) -> HashiPosition | None:
    if not (match := match_record(lines.take() or "")):
        return None
    width, height, cells = int(match[1]), int(match[2]), match[3]
    check_size(width, height)
    if len(cells) != width * height:
        raise InvalidPuzzle(
            f"there are {len(cells)} cells, and {width}x{height} has {width * height}"
        )
    islands = [
        ((n % height, n // height), int(cell)) for n, cell in enumerate(cells) if cell != "0"
    ]
    return Position(Puzzle.of(width, height, islands))
