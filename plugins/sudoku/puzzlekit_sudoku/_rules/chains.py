"""Chains of strong and weak links in turn. If one end fails, the other holds.

X-chains use one digit, XY-chains use only bivalue cells, and alternating chains use any link. A
chain whose ends cannot both hold is a cycle, in which every weak link acts as a strong one.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal

from puzzlekit.plugin import Deduction, lowest, rule
from puzzlekit_sudoku._grid import Grid
from puzzlekit_sudoku._rules.links import (
    Hit,
    Links,
    alive_in,
    atlas_of,
    cells_of,
    follow_in_words,
    length_score,
    partners_in,
    removals,
    say,
)

Family = Literal["x", "xy", "alternating"]


@rule(score=7.0, name="alternating-chain", cost="high")
def chain(grid: Grid, family: Family = "alternating", base: float = 7.0) -> Iterator[Deduction]:
    """One end of a chain of strong and weak links holds, so what conflicts with both ends goes."""
    left = alive = alive_in(grid)
    for score, links, hit in _shortest_first(grid, family, base, extra_nodes=2):
        while victims := hit.victims & left:
            path = [hit.start, *links.path(hit.first, lowest(victims))]
            victims = links.atlas.weak[path[0]] & links.atlas.weak[path[-1]] & alive
            left &= ~victims
            remove = removals(grid, victims)
            yield Deduction(
                lambda: (
                    f"Suppose that {follow_in_words(grid, path)}. So {say(grid, path[0])} or "
                    f"{say(grid, path[-1])}: {grid.losing(remove)}."
                ),
                remove=remove,
                using=cells_of(grid, path),
                score=score,
            )


@rule(score=7.0, name="alternating-cycle", cost="high")
def cycle(grid: Grid, family: Family = "alternating", base: float = 7.0) -> Iterator[Deduction]:
    """In a closed chain one end of every link holds, so what conflicts with both ends goes."""
    left = alive = alive_in(grid)
    for score, links, hit in _shortest_first(grid, family, base, extra_nodes=0):
        for path in _rings(links, hit, left) if hit.victims & left else ():
            if length_score(base, len(path)) != score:
                continue
            weak, victims = links.atlas.weak, 0
            for one, other in zip(path[1::2], [*path[2::2], path[0]], strict=True):
                victims |= weak[one] & weak[other] & alive
            left &= ~victims
            remove = removals(grid, victims)
            yield Deduction(
                lambda: (
                    f"Suppose that {follow_in_words(grid, path)}; which leads back to the start. "
                    "So either all of that is true or all of it is the other way round. "
                    f"In both cases {grid.losing(remove)}."
                ),
                remove=remove,
                using=cells_of(grid, path),
                score=score,
            )
            break


def _rings(links: Links, hit: Hit, wanted: int) -> Iterator[list[int]]:
    """The chains of a hit that end in a rival of their start, and kill something that is wanted."""
    killed, weak = links.kills[-1][hit.first], links.atlas.weak
    for last in sorted(links.atlas.rivals[hit.start] & links.partners.keys()):
        if weak[last] & hit.victims & wanted:
            for off in links.partners[last]:
                if off != hit.start and killed >> off & 1:
                    path = [hit.start, *links.path(hit.first, off), off, last]
                    if len(set(path)) == len(path):
                        yield path


def _shortest_first(
    grid: Grid, family: Family, base: float, extra_nodes: int
) -> Iterator[tuple[float, Links, Hit]]:
    searches = [(links, links.hits()) for links in _links(grid, family) if len(links.partners) > 3]
    for length in count(2):
        score = length_score(base, 2 * length + extra_nodes)
        if not searches or score > grid.to_beat:
            return
        grid.deadline.check()
        for links, search in searches[:]:
            if (hits := next(search, None)) is None:
                searches.remove((links, search))
            for hit in hits or ():
                yield score, links, hit


def _links(grid: Grid, family: Family) -> Sequence[Links]:
    """A family's links. They are kept, with all that was worked out, until one of them changes."""

    def kept(slot: object, key: object, digits: Sequence[int], cells: bool) -> Links:
        known: tuple[object, Links] | None = grid.shared.get((family, slot))
        if not known or known[0] != key:
            atlas = atlas_of(grid.shape, family != "alternating")
            links = Links(atlas, partners_in(grid, digits, cells), alive_in(grid))
            known = grid.shared[family, slot] = key, links
        return known[1]

    if family == "x":
        return [kept(d, homes, [d], False) for d, homes in enumerate(grid.homes) if homes]
    if family == "xy":
        return [kept(None, grid.bivalue, (), True)]
    return [kept(None, grid.version, grid.shape.digits, True)]
