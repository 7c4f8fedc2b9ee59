"""What the server answers, without a browser."""

from puzzlekit._web import tutor, views
from tests.oracles import hashi, minesweeper
from tests.samples import EASY

MINES = minesweeper.game_id("s.... ..... ..*.. ....* *....")


def play(kind, puzzle, moves, action, row=1, column=1):
    return views.move(kind, puzzle, moves, action, [column - 0.5, row - 0.5], [0, 0], 0)


def shapes(picture, name):
    return [fields for shape, *fields in picture["shapes"] if shape == name]


def test_a_lost_game_shows_its_mines_and_wrong_flags():
    flagged = play("minesweeper", MINES, "", "alt", 5, 3)
    assert not shapes(flagged, "circle")
    lost = play("minesweeper", MINES, flagged["moves"], "click", 3, 3)
    assert {mine[0] for mine in shapes(lost, "circle")} == {(2.5, 2.5), (4.5, 3.5), (0.5, 4.5)}
    assert sum(rect[-1] == "alert" for rect in shapes(lost, "rect")) == 2


def test_the_odds_show_the_players_flags_and_no_others():
    for moves, flags in [("", 0), ("r1c2=1", 1), ("r1c4=1", 1)]:
        picture = tutor.overlay("minesweeper", "5x1x2:1HHHH", moves, [])
        assert len(shapes(picture, "polygon")) == flags


def test_hints_get_on_in_a_pasted_position():
    puzzle, seen = "5x1x1:1HHHH", [""]
    while "after" in (hint := tutor.hint("minesweeper", puzzle, seen[-1])):
        assert hint["after"] not in seen
        seen.append(hint["after"])
    assert "r1c3=0" in seen[-1]
    assert "r1c3" not in play("minesweeper", puzzle, seen[-1], "click", 1, 3)["moves"]


def test_a_hint_says_when_it_ignores_pencil_marks():
    marks = play("sudoku", EASY, "", "fill")["moves"]
    assert not tutor.hint("sudoku", EASY, marks)["note"]
    assert "too much" in tutor.hint("sudoku", EASY, marks.replace("r1c3~4", ""))["note"]


def test_bridges_show_between_islands_that_touch():
    picture = views.view("hashi", hashi.game_id("22"), "", [])
    assert all(radius < 0.35 for _, radius, *_ in shapes(picture, "circle"))
