"""Candidates, and the links between them that chains are made of.

A *node* is one digit in one cell, numbered `digit * cells + cell`, so that a digit's homes shift
into a bit set of nodes. Two nodes that cannot both hold have a *weak* link. Two that cannot both
fail have a *strong* link, and are *partners*. A node that holds *kills* those that must then fail.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple, TypeVar

from puzzlekit.plugin import bits, highest, lowest
from puzzlekit_sudoku._grid import Grid, cells_in
from puzzlekit_sudoku._puzzle import Shape

T = TypeVar("T")
Partners = dict[int, list[int]]


class _ByNode(dict[int, T]):
    """A table that fills as it is used, since a large grid's would not fit in memory."""

    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, node: int) -> T:
        value = self[node] = self._work_out(node)
        return value


class Atlas:
    """Each node's weak links. They lie in its units and, unless `one_digit`, in its cell too."""

    def __init__(self, shape: Shape, one_digit: bool) -> None:
        self.cells = cells = shape.size**2
        first_cell = bits(digit * cells for digit in shape.digits)

        def groups(node: int) -> list[int]:
            digit, cell = divmod(node, cells)
            units = [unit.cells << digit * cells for unit in shape.units_of[cell]]
            return units if one_digit else [first_cell << cell, *units]

        def weak(node: int) -> int:
            digit, cell = divmod(node, cells)
            mates = 0 if one_digit else first_cell << cell ^ 1 << node
            return shape.peers[cell] << digit * cells | mates

        #: The bit sets of nodes, exactly one of which holds, that a node is in.
        self.groups = _ByNode(groups)
        self.weak = _ByNode(weak)


atlas_of = cache(Atlas)


class Hit(NamedTuple):
    """If `start` fails, its partner `first` holds. Either way, the `victims` fail."""

    start: int
    first: int
    victims: int


class Links:
    """What follows from each node, one strong link at a time and for all nodes at once.

    `kills[k][node]` is the bit set that the node kills by way of at most k strong links.
    """

    def __init__(
        self, atlas: Atlas, partners: Partners, alive: int, nodes: Iterable[int] | None = None
    ) -> None:
        self.atlas, self.partners = atlas, partners
        weak, self._strong = atlas.weak, bits(partners)
        self.kills = [{node: weak[node] & alive for node in nodes or partners}]
        self._next: list[tuple[int, list[int]]] = []  # the nodes that each one makes hold
        for node in self.kills[0]:
            followers = []
            for off in cells_in(weak[node] & self._strong):
                followers += partners[off]
            if len(followers) > (node in followers):  # most lead only back to themselves
                self._next.append((node, followers))
        self._is_complete = False
        self._hits: list[list[Hit]] = []
        self._rings: dict[int, list[list[int]]] = {}

    def reach(self, links: int) -> bool:
        """Work out `kills` this far, and say whether that many links add anything."""
        while len(self.kills) <= links and not self._is_complete:
            before = self.kills[-1]
            after = before.copy()
            for node, followers in self._next:
                killed = before[node]
                for follower in followers:
                    killed |= before[follower]
                after[node] = killed
            self._is_complete = after == before
            if not self._is_complete:
                self.kills.append(after)
        return links < len(self.kills)

    def hits(self) -> Iterator[list[Hit]]:
        """The chains of at most 2 strong links, then of at most 3, and so on."""
        for links in count(2):
            if not self.reach(links - 1):
                return
            if len(self._hits) < links - 1:
                self._hits.append(self._hits_within(self.kills[links - 1]))
            yield self._hits[links - 2]

    def _hits_within(self, far: dict[int, int]) -> list[Hit]:
        near = self.kills[0]
        return [
            Hit(start, first, victims)
            for start, firsts in self.partners.items()
            for first in firsts
            if (victims := near[start] & far[first])
        ]

    def rings(self, most: int) -> list[list[int]]:
        """Chains of up to `most` strong links that end in a rival of their start, and kill."""
        if most not in self._rings:
            self.reach(most - 1)
            self._rings[most] = list(self._closed(most)) if most > 1 else []
        return self._rings[most]

    def _closed(self, most: int) -> Iterator[list[int]]:
        near, short, far = self.kills[0], self.kills[: most - 1][-1], self.kills[:most][-1]
        for start, first, victims in self._hits_within(far):
            for last in cells_in(self.atlas.weak[start] & self._strong):
                for off in self.partners[last] if start < last and near[last] & victims else ():
                    if off != start and first != last and short[first] >> off & 1:
                        path = [start, *self.path(first, off), off, last]
                        if len(set(path)) == len(path):
                            yield path

    def distance(self, node: int, victim: int) -> int:
        return next(k for k, kills in enumerate(self.kills) if kills[node] >> victim & 1)

    def path(self, node: int, victim: int) -> list[int]:
        """The shortest way for a node to kill a victim: nodes that hold and fail in turn."""
        path = [node]
        for links in reversed(range(self.distance(node, victim))):
            offs = cells_in(self.atlas.weak[path[-1]] & self._strong)
            steps = ((off, on) for off in offs for on in self.partners[off])
            path += next(step for step in steps if self.kills[links][step[1]] >> victim & 1)
        return path


def alive_in(grid: Grid) -> int:
    cells, alive = len(grid.values), 0
    for homes in reversed(grid.homes):
        alive = alive << cells | homes
    return alive


def partners_in(grid: Grid, digits: Iterable[int], cells: bool) -> Partners:
    """The strong links of these digits in units, and with `cells` those in bivalue cells."""
    size = len(grid.values)
    pairs = {
        (digit * size + a, digit * size + b): None
        for digit in digits
        for _, a, b in grid.conjugates(grid.homes[digit])
    }
    for marks, twins in grid.bivalue if cells else ():
        for cell in cells_in(twins):
            pairs[lowest(marks) * size + cell, highest(marks) * size + cell] = None
    partners: Partners = {}
    for one, other in pairs:
        partners.setdefault(one, []).append(other)
        partners.setdefault(other, []).append(one)
    return partners


@cache
def length_score(base: float, nodes: int) -> float:
    """Sudoku Explainer adds 0.1 each time that a chain passes 4, 6, 8, 12, 16, 24... nodes."""
    notches = 0
    while nodes - 2 > (6 if notches % 2 else 4) << notches // 2:
        notches += 1
    return round(base + notches / 10, 1)


def removals(grid: Grid, nodes: int) -> list[tuple[int, int]]:
    marks: dict[int, int] = {}
    for node in cells_in(nodes):
        digit, cell = divmod(node, len(grid.values))
        marks[cell] = marks.get(cell, 0) | 1 << digit
    return sorted(marks.items())


def cells_of(grid: Grid, nodes: Iterable[int]) -> list[int]:
    return [node % len(grid.values) for node in nodes]


def say(grid: Grid, node: int, verb: str = "is") -> str:
    digit, cell = divmod(node, len(grid.values))
    return grid.model.say(cell, 1 << digit, verb)


def group_label(grid: Grid, group: int) -> str:
    """`r1c2` for the nodes of a cell, and `5 in row 1` for those of a digit in a unit."""
    size = len(grid.values)
    digit, cell = divmod(lowest(group), size)
    for unit in grid.shape.units_of[cell]:
        if unit.cells << digit * size == group:
            return f"{grid.digit(digit)} in {unit.label}"
    return grid.name(cell)


def follow_in_words(grid: Grid, path: Sequence[int]) -> str:
    """Nodes that fail and hold in turn, each strong link with the unit that makes it one."""
    steps = []
    for off, on in zip(path[::2], path[1::2], strict=True):
        (_, one), (digit, other) = divmod(off, len(grid.values)), divmod(on, len(grid.values))
        pairs = grid.conjugates(grid.homes[digit])
        units = (unit for unit, *cells in pairs if cells == sorted((one, other)))
        result = f"it is {grid.digit(digit)}" if one == other else say(grid, on)
        unit = "" if one == other else f" (by {next(units).label})"
        steps.append(f"{say(grid, off, 'is not')}, so {result}{unit}")
    return "; then ".join(steps)
