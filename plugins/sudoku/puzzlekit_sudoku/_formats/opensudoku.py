"""OpenSudoku's XML."""

from puzzlekit.plugin import Entry, InvalidPuzzle, Lines
from puzzlekit_sudoku._formats.cells import position_of


def read_opensudoku(lines: Lines) -> list[Entry] | None:
    first = lines.take() or ""
    if not first.lower().startswith(("<?xml", "<opensudoku")):
        return None
    from xml.parsers import expat

    parser, top = expat.ParserCreate("utf-8"), lines.number - 1
    entries = []

    def read_game(tag: str, attributes: dict[str, str]) -> None:
        if tag.lower() == "game":
            data = attributes.get("data", "").strip()
            try:
                if len(data) != 81:
                    raise InvalidPuzzle(f"the game has {len(data)} cells, and needs 81")
                entries.append(Entry(position_of(data)))
            except InvalidPuzzle as error:
                entries.append(Entry(error=f"{top + parser.CurrentLineNumber}: {error}"))

    def refuse_entity(*declaration: object) -> None:
        raise InvalidPuzzle("the XML declares entities, which no puzzle needs")

    parser.StartElementHandler, parser.EntityDeclHandler = read_game, refuse_entity
    document = [first]
    while "</opensudoku>" not in document[-1].lower() and (line := lines.raw()) is not None:
        document.append(line)
    try:
        parser.Parse("\n".join(document).encode(errors="replace"), True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        entries.append(Entry(error=f"{top + error.lineno}: broken XML: {reason}"))
    if not entries:
        raise InvalidPuzzle("the XML has no <game> in it")
    return entries
