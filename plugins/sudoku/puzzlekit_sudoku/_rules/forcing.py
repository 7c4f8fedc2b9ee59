"""Forcing chains: follow each case, or follow one supposition until it breaks."""

from collections.abc import Iterator
from functools import reduce
from operator import and_
from typing import NamedTuple

from puzzlekit.plugin import Deduction, listing, rule
from puzzlekit_sudoku._grid import Grid, cells_in
from puzzlekit_sudoku._rules.links import (
    Atlas,
    Links,
    alive_in,
    atlas_of,
    cells_of,
    follow_in_words,
    group_label,
    length_score,
    partners_in,
    removals,
    say,
)


@rule(score=8.0, cost="high")
def forcing_chain(grid: Grid) -> Iterator[Deduction]:
    """What fails whichever digit a cell takes, or wherever a unit has a digit, is ruled out."""
    atlas, alive = atlas_of(grid.shape, False), alive_in(grid)
    nodes = cells_in(alive)
    links = Links(atlas, partners_in(grid, grid.shape.digits, True), alive, nodes)
    while links.reach(len(links.kills)):
        grid.deadline.check()
    best: dict[int, tuple[int, int]] = {}  # each victim's fewest nodes, and the group of cases
    for group in dict.fromkeys(group for node in nodes for group in atlas.groups[node]):
        if len(cases := cells_in(group & alive)) > 2:
            for victim in cells_in(reduce(and_, [links.kills[-1][case] for case in cases])):
                size = sum(2 * links.distance(case, victim) + 2 for case in cases)
                best[victim] = min(best.get(victim, (size, group)), (size, group))
    for victim, (size, group) in sorted(best.items(), key=lambda item: item[1][0]):
        paths = [links.path(case, victim) for case in cells_in(group & alive)]
        remove = removals(grid, 1 << victim)
        yield Deduction(
            lambda: (
                f"There are {len(paths)} cases for {group_label(grid, group)}. "
                + " ".join(_case(grid, path, victim) for path in paths)
                + f" So {grid.losing(remove)}."
            ),
            remove=remove,
            using=cells_of(grid, (node for path in paths for node in path)),
            score=length_score(8.0, size),
        )


def _case(grid: Grid, path: list[int], victim: int) -> str:
    way = f"{follow_in_words(grid, path[1:])}; then " if len(path) > 1 else ""
    return f"If {say(grid, path[0])}, {way}{say(grid, victim, 'is not')}."


class _Refutation(NamedTuple):
    """`start` leads to each node of `steps`, the last of its group, and then empties a group."""

    size: int
    start: int
    steps: list[tuple[int, int]]
    emptied: int


@rule(score=8.5, cost="high")
def dynamic_chain(grid: Grid, one_digit: bool = False) -> Iterator[Deduction]:
    """A candidate goes if the singles that follow from it leave no place for something."""
    atlas, size = atlas_of(grid.shape, one_digit), len(grid.values)
    parts = [h << d * size for d, h in enumerate(grid.homes)] if one_digit else [alive_in(grid)]
    found: list[_Refutation] = []
    for index, alive in enumerate(parts):
        if grid.memo.get(index, (0, []))[0] != alive:
            tries = (_refute(grid, atlas, alive, node) for node in cells_in(alive))
            grid.memo[index] = alive, list(filter(None, tries))
        found += grid.memo[index][1] if alive else ()
    for nodes, start, steps, emptied in sorted(found):
        remove = removals(grid, 1 << start)
        yield Deduction(
            lambda: (
                f"Suppose that {say(grid, start)}. "
                + f"Then {listing((_single(grid, *step) for step in steps), most=99)}. "
                * bool(steps)
                + f"Now nothing is left for {group_label(grid, emptied)}. So {grid.losing(remove)}."
            ),
            remove=remove,
            using=cells_of(grid, [*(node for node, _ in steps), *cells_in(emptied & sum(parts))]),
            score=length_score(7.5 if one_digit else 8.5, nodes),
        )


def _single(grid: Grid, node: int, group: int) -> str:
    _, in_unit, unit = group_label(grid, group).partition(" in ")
    return say(grid, node) + f" (by {unit})" * bool(in_unit)


def _refute(grid: Grid, atlas: Atlas, alive: int, start: int) -> _Refutation | None:
    grid.deadline.check()
    left, weak, groups = alive, atlas.weak, atlas.groups
    cause = {start: 0}  # for a node that holds, the group in which it was the last
    killer: dict[int, int] = {}
    holding = [start]
    for node in holding:
        dead = weak[node] & left
        left ^= dead
        offs = cells_in(dead)
        for off in offs:
            killer[off] = node
        for off in offs:
            for group in groups[off]:
                if (rest := group & left).bit_count() > 1:
                    continue
                if not rest:
                    return _needed(alive, cause, killer, group, off)
                if (last := rest.bit_length() - 1) not in cause:
                    cause[last] = group
                    holding.append(last)
    return None


def _needed(
    alive: int, cause: dict[int, int], killer: dict[int, int], emptied: int, last: int
) -> _Refutation:
    """The steps that a contradiction rests on. Its size counts each of its two sides in full."""

    def behind(offs: list[int]) -> tuple[set[int], int]:
        ons = set()
        for off in offs:
            if (on := killer[off]) not in ons:
                ons.add(on)
                offs += cells_in(cause[on] & alive & ~(1 << on))
        return ons, len(ons) + len(set(offs))

    one, one_size = behind([last])
    other, other_size = behind([*cells_in(emptied & alive ^ 1 << last)])
    start, *steps = ((node, group) for node, group in cause.items() if node in one or node in other)
    return _Refutation(one_size + other_size + 1, start[0], steps, emptied)
