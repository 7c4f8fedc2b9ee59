"""Naked subsets, hidden subsets and fish are one idea: n things with n places between them."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from puzzlekit.plugin import Deduction, bits, lowest, rule
from puzzlekit_sudoku._grid import Grid, cells_in

T = TypeVar("T")


def locked_sets(things: Sequence[tuple[T, int]], size: int) -> list[tuple[tuple[T, ...], int]]:
    """Each `size` things that have just `size` places between them, and so use them all up.

    A thing comes with the bit set of its places. One with a single place is a simpler pattern.
    """
    few = [(thing, places) for thing, places in things if 1 < places.bit_count() <= size]
    if len(few) < size:
        return []
    sets: list[tuple[tuple[T, ...], int, int]] = [((), 0, 0)]
    for _ in range(size):
        sets = [
            ((*chosen, thing), union | places, index + 1)
            for chosen, union, first in sets
            for index, (thing, places) in enumerate(few[first:], first)
            if (union | places).bit_count() <= size
        ]
    return [(chosen, union) for chosen, union, _ in sets if union.bit_count() == size]


@rule(score=3.0, name="naked-pair")
def naked_subset(grid: Grid, size: int = 2) -> Iterator[Deduction]:
    """If n cells of a unit have only n digits between them, no other cell there has those."""
    for unit in grid.changed_units():
        empty = [(cell, grid.candidates[cell]) for cell in grid.empty(unit.variables)]
        for cells, digits in locked_sets(empty, size):
            if remove := [
                (c, mask & digits) for c, mask in empty if mask & digits and c not in cells
            ]:
                yield Deduction(
                    lambda: (
                        f"In {unit.label}, {grid.names(cells)} can only be "
                        f"{grid.digits(digits, 'or')}, so they use those up: {grid.losing(remove)}."
                    ),
                    remove=remove,
                    because=[unit],
                    using=cells,
                )


@rule(score=3.4, name="hidden-pair")
def hidden_subset(grid: Grid, size: int = 2, direct: bool = False) -> Iterator[Deduction]:
    """If n digits fit only n cells of a unit, those cells hold nothing else."""
    homes = grid.homes
    for unit in grid.changed_units():
        places = [(digit, cells & unit.cells) for digit, cells in enumerate(homes)]
        for digits, cells in locked_sets(places, size):

            def lock() -> str:
                return (
                    f"In {unit.label}, {grid.digits(bits(digits))} fit only "
                    f"{grid.names(cells)}, so they fill those cells"
                )

            if not direct and (remove := grid.removals(cells, ~bits(digits))):
                yield Deduction(
                    lambda: f"{lock()}: {grid.losing(remove)}.", (), remove, [unit], cells_in(cells)
                )
            for digit, others in places if direct else ():
                if others & cells and (left := others & ~cells).bit_count() == 1:
                    yield Deduction(
                        lambda: (
                            f"{lock()}. Then only {grid.name(lowest(left))} "
                            f"can be {grid.digit(digit)}."
                        ),
                        [(lowest(left), digit)],
                        because=[unit],
                        using=cells_in(cells),
                    )
