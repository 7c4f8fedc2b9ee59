"""The one-line forms: Tatham's game IDs and puzz.link's addresses."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from puzzlekit.plugin import (
    Cell,
    InvalidPuzzle,
    Lines,
    Position,
    UsageError,
    cell_name,
    parse_cell,
    quoted,
)
from puzzlekit_hashi._puzzle import (
    MOST_BRIDGES,
    UNNUMBERED,
    HashiPosition,
    Puzzle,
    bridges_of,
    check_size,
    with_bridges,
)

_GAME_ID = re.compile(
    r"(?<![\w.])([0-9]{1,9})x([0-9]{1,9})((?:[iemd][0-9]{1,4}|l)*)([:#])([^\s,;\"]*)", re.IGNORECASE
)
_BRIDGE = re.compile(r"(r[0-9]+c[0-9]+)-(r[0-9]+c[0-9]+):([0-9])", re.IGNORECASE)
_ADDRESS = re.compile(
    r"(?:\?|^)(?:hashi|hashikake|bridges)(?:_\w+)?/([0-9]{1,9})/([0-9]{1,9})/([^\s/&,;\"]*)",
    re.IGNORECASE,
)
_TATHAM_NUMBERS = "?123456789ABCDEFG"
_PUZZLINK_NUMBERS = ".123456789abcdef"


def read_game_id(lines: Lines) -> HashiPosition | None:
    text = lines.take() or ""
    return None if text.startswith(("#", "//")) else parse_game_id(text)


def parse_game_id(text: str) -> HashiPosition | None:
    text = unquote(text)
    if not (match := _GAME_ID.search(text)) or not match[5]:
        return None
    width, height, settings = int(match[1]), int(match[2]), match[3].lower()
    check_size(width, height)
    if match[4] == "#":
        raise InvalidPuzzle("this is a random seed; copy the game ID, which has a colon")
    most = int(limit[1]) if (limit := re.search("m([0-9]+)", settings)) else 2
    if not 1 <= most <= MOST_BRIDGES:
        raise InvalidPuzzle(f"m{most} is not from m1 to m{MOST_BRIDGES}")
    body = match[5].lower() if most <= 2 else match[5]  # only larger numbers need capitals
    islands, length = _decode(body, _TATHAM_NUMBERS, "a", width)
    if length != width * height:
        raise InvalidPuzzle(f"the ID has {length} cells, and {width}x{height} has {width * height}")
    puzzle = Puzzle.of(width, height, islands, most, loops="l" not in settings)
    return with_bridges(puzzle, _parse_bridges(puzzle, text[match.end() :]))


def _parse_bridges(puzzle: Puzzle, text: str) -> Iterator[tuple[int, int]]:
    cells = puzzle.cells
    links = {(cells[a], cells[b]): link for link, (a, b) in enumerate(puzzle.links)} if text else {}
    seen: dict[int, int] = {}
    for word in re.findall(r"\br[0-9]+c[^\s,;\"]*", text.partition("#")[0], re.IGNORECASE):
        if not (bridge := _BRIDGE.fullmatch(word)):
            raise InvalidPuzzle(f"{quoted(word)} is not a bridge; write it like r1c1-r1c3:2")
        a, b = sorted(parse_cell(name, puzzle.width, puzzle.height) for name in bridge.groups()[:2])
        if (a, b) not in links:
            raise InvalidPuzzle(f"{word} does not join two islands that face each other")
        count = int(bridge[3])
        if count > puzzle.most or seen.setdefault(links[a, b], count) != count:
            raise InvalidPuzzle(
                f"{word}: a link is listed once, with at most {puzzle.most} bridges"
            )
        yield links[a, b], count


def write_game_id(position: HashiPosition) -> str:
    puzzle, cells = position.puzzle, position.puzzle.cells
    settings = f"{puzzle.width}x{puzzle.height}m{puzzle.most}{'' if puzzle.loops else 'L'}"
    words = [f"{settings}:{_encode(puzzle, _TATHAM_NUMBERS, 'a')}"]
    for link, count in bridges_of(position).items():
        a, b = puzzle.links[link]
        words.append(f"{cell_name(cells[a])}-{cell_name(cells[b])}:{count}")
    return " ".join(words)


def read_puzzlink(lines: Lines) -> HashiPosition | None:
    text = unquote(lines.take() or "")
    if text.startswith("#") or not (match := _ADDRESS.search(text)):
        return None
    width, height = int(match[1]), int(match[2])
    check_size(width, height)
    islands, _ = _decode(match[3].lower(), _PUZZLINK_NUMBERS, "g", width)
    if islands and islands[-1][0][0] >= height:
        raise InvalidPuzzle(f"the address has more cells than {width}x{height}")
    return Position(Puzzle.of(width, height, islands))


def write_puzzlink(position: HashiPosition) -> str:
    puzzle = position.puzzle
    require_standard(puzzle, "puzzlink")
    body = _encode(puzzle, _PUZZLINK_NUMBERS, "g")
    return f"https://puzz.link/p?hashi/{puzzle.width}/{puzzle.height}/{body}"


def require_standard(puzzle: Puzzle, format: str, numbered: bool = False) -> None:
    """Refuse to write what would be read back as another puzzle."""
    if puzzle.most != 2 or not puzzle.loops:
        raise UsageError(f"the {format} format holds only the usual rules; use line")
    if numbered and UNNUMBERED in puzzle.numbers:
        raise UsageError(f"the {format} format has no island without a number; use line")


def _decode(body: str, numbers: str, one: str, width: int) -> tuple[list[tuple[Cell, int]], int]:
    """Islands and the count of cells. The letters from `one` to z are runs of water."""
    islands, cell = [], 0
    for place, character in enumerate(body, 1):
        if character in numbers:
            islands.append((divmod(cell, width), numbers.index(character)))
            cell += 1
        elif one <= character <= "z":
            cell += ord(character) - ord(one) + 1
        else:
            raise InvalidPuzzle(f"character {place} of the cells, {character!r}, means nothing")
    return islands, cell


def _encode(puzzle: Puzzle, numbers: str, one: str) -> str:
    longest = ord("z") - ord(one) + 1

    def water(length: int) -> str:
        full, rest = divmod(length, longest)
        return "z" * full + (chr(ord(one) + rest - 1) if rest else "")

    text, done = [], 0
    for (row, column), number in zip(puzzle.cells, puzzle.numbers, strict=True):
        cell = row * puzzle.width + column
        text.append(water(cell - done) + numbers[number])
        done = cell + 1
    return "".join(text) + water(puzzle.width * puzzle.height - done)
