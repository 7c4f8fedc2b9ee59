"""What a hashi rule sees."""

from collections.abc import Iterable, Iterator
from typing import cast

from puzzlekit.plugin import OPEN, Model, State, cell_name, counted, listing, lowest, span
from puzzlekit_hashi._model import Island
from puzzlekit_hashi._puzzle import UNNUMBERED, Puzzle

# A link's fewest and most bridges, by its candidates.
FEWEST = [lowest(mask) for mask in range(32)]
MOST = [mask.bit_length() - 1 for mask in range(32)]


class Sea(State):
    """Keeps up what a player sees without a thought: no link offers more than its ends need."""

    def __init__(self, model: Model, puzzle: Puzzle) -> None:
        super().__init__(model)
        self.puzzle = puzzle
        self.islands = cast(list[Island], model.constraints[: len(puzzle.cells)])
        self.ends = [(self.islands[a], self.islands[b]) for a, b in puzzle.links]
        for island in self.islands:
            if island.high < puzzle.most:
                self._cap(island)

    def changed_islands(self) -> Iterator[Island]:
        for island in self.changed():
            if isinstance(island, Island) and island.low != UNNUMBERED:
                yield island

    def need(self, island: Island) -> int:
        """The bridges that an island still lacks; for one with no number, has room for."""
        need, candidates = island.high, self.candidates
        for link in island.variables:
            need -= FEWEST[candidates[link]]
        return need

    def open_links(self, island: Island) -> list[int]:
        values = self.values
        return [link for link in island.variables if values[link] == OPEN]

    def across(self, island: Island, link: int) -> Island:
        one, other = self.ends[link]
        return other if one is island else one

    def towards(self, island: Island, links: Iterable[int], last: str = "and") -> str:
        """The names of the islands at the far ends."""
        cells = self.puzzle.cells
        return listing((cell_name(cells[self.across(island, k).index]) for k in links), last)

    def place(self, variable: int, value: int) -> None:
        before = self.candidates[variable]
        super().place(variable, value)
        self._after_change(variable, before)

    def remove(self, variable: int, values: int) -> None:
        before = self.candidates[variable]
        super().remove(variable, values)
        if self.candidates[variable].bit_count() == 1:
            super().place(variable, FEWEST[self.candidates[variable]])
        self._after_change(variable, before)

    def _after_change(self, link: int, before: int) -> None:
        if FEWEST[self.candidates[link]] > FEWEST[before]:
            for island in self.ends[link]:
                self._cap(island)

    def _cap(self, island: Island) -> None:
        if 0 < (need := self.need(island)) < self.puzzle.most:
            for link in island.variables:
                super().remove(link, ~span(0, FEWEST[self.candidates[link]] + need))


def bridges(count: int) -> str:
    return counted(count, "bridge")
