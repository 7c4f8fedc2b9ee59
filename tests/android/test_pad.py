"""Finding the digit pad, and being told where it is."""

from math import dist

import numpy as np
import pytest

from puzzlekit import UsageError
from puzzlekit_sudoku._android.keys import parse_pad
from tests.android.app import DARK, LIGHT, PADS, PUZZLE, SOLUTION, App


def pad_of(app):
    pytest.importorskip("cv2", reason="the vision extra is not installed")
    from puzzlekit.vision import Grid
    from puzzlekit_sudoku._android.pad import find_pad

    square = np.array([(0, 0), (9, 0), (9, 9), (0, 9)])
    grid = Grid.between(square * app.pitch + (app.left, app.top), 9, 9)
    return find_pad(np.asarray(app.draw()), grid, [d for d in range(1, 10) if app.missing(d)])


def assert_found(app):
    keys = pad_of(app).keys
    assert all(dist(keys[digit], centre) < app.pitch / 4 for digit, centre in app.keys.items())


@pytest.mark.parametrize("pad", PADS)
@pytest.mark.parametrize(
    ("theme", "finished"), [(LIGHT, ""), (DARK, "16"), (DARK, "23"), (LIGHT, "59")]
)
def test_layouts(pad, theme, finished):
    own = {c: int(d) for c, d in enumerate(SOLUTION) if d in finished}
    assert_found(App(PUZZLE, own, (540, 1200), pad=pad, theme=theme, counts=True, used_up="hide"))


def test_a_key_that_cannot_be_read_is_placed_by_the_others():
    assert_found(App(PUZZLE, labels="123*56789"))


@pytest.mark.parametrize("labels", ["*********", "582917364", "ABCDEFGHI"])
def test_other_buttons_are_no_pad(labels):
    assert pad_of(App(PUZZLE, labels=labels, counts=True)) is None


@pytest.mark.parametrize(
    ("text", "six"),
    [
        ("10,50:90,50", (60, 50)),
        ("50,10:50,90", (50, 60)),
        ("10,10:30,50", (30, 30)),
        ("10,10:40,50:5", (10, 50)),
        (":".join(f"{d},{d * d}" for d in range(1, 10)), (6, 36)),
    ],
)
def test_a_given_pad(text, six):
    assert parse_pad(text).keys[6] == six


@pytest.mark.parametrize("text", ["", "1,2", "1,2:1,2", "1,2:3,4:4", "1,2:3,4:0", "1,2:3,4:5,6"])
def test_a_badly_given_pad(text):
    with pytest.raises(UsageError, match="--pad"):
        parse_pad(text)
