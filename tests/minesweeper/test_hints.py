from random import Random

import puzzlekit
from tests.oracles import minesweeper
from tests.samples import follow_hints


def test_hints_on_a_position_flag_mines_until_a_cell_can_be_opened():
    for seed in range(20):
        position = minesweeper.random_position(Random(seed), opened=11)
        odds, last = minesweeper.odds(position), follow_hints("minesweeper", position)
        flags = [minesweeper.name(c) for c, mark in minesweeper.marks(last).items() if mark == "F"]
        assert all(odds[cell] == 1 for cell in flags)
        steps = puzzlekit.hint("minesweeper", last).steps
        assert bool(steps) == (0 in odds.values())
        assert all(odds[cell] == value == 0 for step in steps for cell, value in step.set)
