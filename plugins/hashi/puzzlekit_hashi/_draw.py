"""A hashi as a Scene."""

from puzzlekit.plugin import Circle, Line, Scene, Text, centre, counted
from puzzlekit_hashi._puzzle import HashiPosition, bridges_of, built_at

RADIUS = 0.42


def draw(position: HashiPosition) -> Scene:
    puzzle = position.puzzle
    scene = Scene(puzzle.width, puzzle.height, spaced=True)
    variations = [f"Up to {counted(puzzle.most, 'bridge')} between two islands."] * (
        puzzle.most != 2
    )
    scene.caption = " ".join(variations + ["No loops."] * (not puzzle.loops))
    for link, count in bridges_of(position).items():
        a, b = puzzle.links[link]
        scene.add(Line(centre(puzzle.cells[a]), centre(puzzle.cells[b]), "move", strands=count))
    for cell, number, count in zip(puzzle.cells, puzzle.numbers, built_at(position), strict=True):
        fill = "paper" if not number or count < number else "shade" if count == number else "alert"
        scene.add(Circle(centre(cell), RADIUS, fill, "faint" if fill == "shade" else "ink"))
        scene.highlight([cell] * (fill == "alert"), "alert")
        scene.add(Text(centre(cell), str(number or " "), size=0.52, bold=True))
    return scene
