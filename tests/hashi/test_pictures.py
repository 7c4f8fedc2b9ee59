"""Reading screenshots: several looks as drawn here, our own pictures, and Tatham's."""

import csv
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from puzzlekit.plugin import InvalidPuzzle
from puzzlekit_hashi._kind import Hashi

pytest.importorskip("cv2")

SMALL = "7x7m2:2c1c2d3g2a4a3c1g2d2c4a4"
EVERY_NUMBER = "7x6m2:3a5a4a1g6a8a7a3g3a4a3h1"
EVERY_SECOND = "5x5m2:2a3a1e3a4a1e1a1b"
MARGIN = 60
LOOKS = {
    "large rings": {"pitch": 24, "radius": 0.6},
    "small rings": {"pitch": 70, "radius": 0.35},
    "dark": {"water": "#15181c", "fill": "#15181c", "ring": "#dddddd", "ink": "#dddddd"},
    "filled": {"fill": "#2060c0", "ring": "#2060c0", "ink": "white"},
    "ruled": {"water": "white", "ruling": "#c8c8c8"},
    "pale and ruled": {"water": "white", "fill": "#ccddee", "ring": "#ccddee", "ruling": "#e8e8e8"},
}


def drawn(
    name,
    pitch=40,
    radius=0.45,
    water="#d5d5d5",
    fill="white",
    ring="black",
    ink="black",
    ruling=None,
    bridges=(),
):
    """Drawn large and then reduced, for smooth edges."""
    puzzle, fine = Hashi().parse(name), 3
    size = [fine * (2 * MARGIN + pitch * (n - 1)) for n in (puzzle.width, puzzle.height)]
    image = Image.new("RGB", size, water)
    pen, reach = ImageDraw.Draw(image), fine * pitch * radius

    def at(row, column):
        return fine * (MARGIN + pitch * column), fine * (MARGIN + pitch * row)

    for row in range(puzzle.height if ruling else 0):
        pen.line([at(row, 0), at(row, puzzle.width - 1)], ruling, fine)
    for column in range(puzzle.width if ruling else 0):
        pen.line([at(0, column), at(puzzle.height - 1, column)], ruling, fine)
    for first, second in bridges:
        pen.line([at(*first), at(*second)], "#777777", 2 * fine)
    font = ImageFont.load_default(1.2 * reach)
    for cell, number in zip(puzzle.cells, puzzle.numbers, strict=True):
        x, y = at(*cell)
        pen.ellipse((x - reach, y - reach, x + reach, y + reach), fill, ring, 2 * fine)
        pen.text((x, y), str(number), ink, font, "mm", stroke_width=1)
    return image.reduce(fine)


def sight(image, corrections=None):
    return Hashi().recognise(np.array(image), {}, corrections or {})


def read(image):
    sighting = sight(image)
    assert not sighting.doubtful
    return Hashi().line(sighting.position)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("name", [SMALL, EVERY_NUMBER, EVERY_SECOND])
def test_each_look_is_read(name, look):
    assert read(drawn(name, **LOOKS[look])) == name


def test_an_apps_bars_and_buttons_are_left_out():
    screen = Image.new("RGB", (500, 900), "#d5d5d5")
    screen.paste(drawn(SMALL), (70, 200))
    pen = ImageDraw.Draw(screen)
    pen.rectangle((0, 0, 500, 90), "navy")
    pen.text((20, 20), "Level 608   00:09", "white", ImageFont.load_default(44))
    for x in (112, 232, 352):
        pen.ellipse((x, 800, x + 36, 836), "white", "black", 2)
        pen.rectangle((x + 12, 812, x + 24, 824), "black")
    assert read(screen) == SMALL
    assert np.allclose(sight(screen).corners[::2], [(110, 240), (390, 520)], atol=1)


def test_the_size_is_that_which_the_islands_span():
    assert read(drawn("5x6m2:f1a2g1a2k")) == "3x3m2:1a2c1a2"


def test_our_own_picture_is_read_back(cli, tmp_path):
    for index, name in enumerate((SMALL, EVERY_SECOND)):
        assert cli("convert", "hashi", name, "-o", path := tmp_path / f"{index}.png").code == 0
        assert cli.read("hashi", path) == [name]


@pytest.mark.parametrize("look", LOOKS)
def test_a_started_puzzle_is_refused(look):
    with pytest.raises(InvalidPuzzle, match="bridges in it, as from r1c1 to r1c5"):
        sight(drawn(SMALL, **LOOKS[look], bridges=[((0, 0), (0, 4))]))


def test_faint_lines_along_every_link_are_no_bridges():
    puzzle = Hashi().parse(SMALL)
    links = [(puzzle.cells[a], puzzle.cells[b]) for a, b in puzzle.links]
    assert read(drawn(SMALL, water="#b0b0b0", bridges=links)) == SMALL


def test_a_smudged_island_is_doubtful_until_it_is_corrected():
    image = drawn(SMALL)
    ImageDraw.Draw(image).rectangle((131, 171, 149, 189), "black")
    assert (3, 2) in sight(image).doubtful
    corrected = sight(image, {(3, 2): 4})
    assert (Hashi().line(corrected.position), corrected.doubtful) == (SMALL, [])


def test_an_island_under_the_pointer_is_not_dropped_silently():
    image = drawn(SMALL)
    ImageDraw.Draw(image).polygon([(150, 188), (150, 208), (164, 202)], "black")
    assert (3, 2) in sight(image).doubtful


def test_an_island_that_is_cut_off_is_not_dropped_silently():
    image = drawn("3x4m2:2a3c1a3b1")
    with pytest.raises(InvalidPuzzle, match="cut off"):
        sight(image.crop((0, 0, image.width, image.height - MARGIN + 11)))


def test_a_correction_adds_or_removes_an_island():
    position = sight(drawn(EVERY_SECOND), {(4, 4): 1, (0, 0): 0}).position
    assert Hashi().line(position) == "5x5m2:b3a1e3a4a1e1a1a1"


@pytest.mark.parametrize(
    ("cell", "number", "reason"), [((7, 0), 1, "outside"), ((0, 0), 9, "to 8")]
)
def test_a_correction_that_does_not_fit_is_refused(cell, number, reason):
    with pytest.raises(InvalidPuzzle, match=reason):
        sight(drawn(SMALL), {cell: number})


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (300, 200), "white"),
        np.random.default_rng(0).integers(256, size=(200, 200, 3), dtype=np.uint8),
    ],
    ids=["dot", "blank", "noise"],
)
def test_a_picture_with_no_islands_is_refused(image):
    with pytest.raises(InvalidPuzzle, match="no islands"):
        sight(image)


def test_of_the_corpus_only_the_hashi_are_read(corpus):
    folder = corpus / "images/other"
    for label in csv.DictReader((folder / "labels.tsv").read_text().splitlines(), delimiter="\t"):
        image = Image.open(folder / label["file"]).convert("RGB")
        if name := re.search(r"game id (\S+)", label["notes"]):
            assert read(image) == name[1]
        else:
            with pytest.raises(InvalidPuzzle):
                sight(image)
