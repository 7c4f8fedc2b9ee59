from random import Random

import pytest

import puzzlekit
from tests.oracles import minesweeper
from tests.samples import replay

LADDER = ["all-mines", "all-safe", "mine-total", "subset", "gauss", "hypothesis", "counting"]


def deduced(position, rules):
    result = puzzlekit.solve("minesweeper", position, rules=rules, search=False, steps=True)
    return replay(result.steps)


def certain(position):
    return {cell: odds for cell, odds in minesweeper.odds(position).items() if odds in (0, 1)}


# A dot is a covered cell. So are `s` and `m`, which the rule must find safe or a mine.
POSITIONS = {
    "all-mines": (
        "all-mines",
        4,
        """
        3m..
        mm..
        """,
    ),
    "all-safe": (
        "all-safe",
        1,
        """
        0s..
        ss..
        """,
    ),
    "no mines left": ("mine-total", 0, "sss"),
    "as many mines as cells": ("mine-total", 3, "mmm"),
    "one number's cells within another's": (
        "subset",
        2,
        """
        11s..
        ..s..
        """,
    ),
    "numbers that overlap": (
        "subset",
        5,
        """
        ..m2
        ....
        ..s1
        """,
    ),
    "three numbers together": (
        "gauss",
        5,
        """
        ...m
        23.3
        ...m
        """,
    ),
    "what all placements agree on": (
        "hypothesis",
        2,
        """
        ..1.
        .s.1
        ..1.
        """,
    ),
    "the total settles it": (
        "counting",
        2,
        """
        s.2.
        s...
        s1ss
        """,
    ),
}


@pytest.mark.parametrize(("rule", "mines", "picture"), POSITIONS.values(), ids=POSITIONS)
def test_each_rule_cracks_what_the_earlier_ones_cannot(rule, mines, picture):
    position = minesweeper.position(picture.replace("s", ".").replace("m", "."), mines)
    expected = {
        minesweeper.name(cell): "sm".index(mark)
        for cell, mark in minesweeper.marks(minesweeper.position(picture, mines)).items()
        if mark in "sm"
    }
    assert deduced(position, LADDER[: LADDER.index(rule)]) == {}
    assert deduced(position, [rule]) == expected
    assert expected.items() <= certain(position).items()
    (step,) = puzzlekit.hint("minesweeper", position).steps
    assert step.rule == rule and all(cell in step.text for cell, _ in step.set)


def test_gauss_alone_reads_a_column_of_numbers():
    position = minesweeper.position("1. 1. 2. 2. 2.", 3)
    assert deduced(position, ["gauss"]) == {"r1c2": 0, "r2c2": 1, "r3c2": 0, "r4c2": 1, "r5c2": 1}


@pytest.mark.parametrize("rule", LADDER)
def test_no_rule_decides_a_fifty_fifty(rule):
    assert deduced(minesweeper.position("1. 1.", 1), [rule]) == {}


@pytest.mark.parametrize(
    ("picture", "mines", "by_total"), [("..2. .... .1..", 2, True), ("11... .....", 2, False)]
)
def test_counting_says_when_the_total_settled_it(picture, mines, by_total):
    position = minesweeper.position(picture, mines)
    (step,) = puzzlekit.hint("minesweeper", position, rules=["counting"]).steps
    assert ("mine total" in step.text) == by_total


def test_each_rule_is_sound_and_counting_and_search_are_complete():
    for rng in map(Random, range(120)):
        position = minesweeper.random_position(rng, 5, 4, rng.randint(2, 5), rng.randint(4, 10))
        truth = certain(position)
        for rule in LADDER:
            assert deduced(position, [rule]).items() <= truth.items(), (rule, position)
        assert deduced(position, ["counting"]) == truth, position
        searched = puzzlekit.solve("minesweeper", position, rules=["all-safe"], steps=True)
        assert replay(searched.steps) == truth, position
