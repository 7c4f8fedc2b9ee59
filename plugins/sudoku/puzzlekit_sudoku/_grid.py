"""What a sudoku rule sees."""

from collections.abc import Iterable, Iterator, Sequence

from puzzlekit.plugin import OPEN, Model, State, listing, members
from puzzlekit_sudoku._puzzle import Shape, Unit


def cells_in(cells: int) -> list[int]:
    """The cells of a bit set."""
    found = []
    while cells:
        bit = cells & -cells
        found.append(bit.bit_length() - 1)
        cells ^= bit
    return found


class Grid(State):
    def __init__(self, model: Model, shape: Shape) -> None:
        super().__init__(model)
        self.shape = shape
        self._homes: list[int] = []
        self._homes_version = -1

    def changed_units(self) -> Iterator[Unit]:
        return self.changed(Unit)

    def empty(self, cells: Iterable[int]) -> list[int]:
        values = self.values
        return [cell for cell in cells if values[cell] == OPEN]

    @property
    def homes(self) -> list[int]:
        """For each digit, the bit set of the empty cells that can hold it."""
        if self._homes_version != self.version:
            homes = [0] * (self.shape.size + 1)
            for cell in self.empty(range(len(self.values))):
                bit = 1 << cell
                for digit in members(self.candidates[cell]):
                    homes[digit] |= bit
            self._homes, self._homes_version = homes, self.version
        return self._homes

    def removals(self, cells: int, digits: int) -> list[tuple[int, int]]:
        """Those of the digits that these cells still have; both are bit sets."""
        candidates = self.candidates
        return [(c, candidates[c] & digits) for c in cells_in(cells) if candidates[c] & digits]

    def name(self, cell: int) -> str:
        return self.model.name(cell)

    def names(self, cells: int | Iterable[int], last: str = "and") -> str:
        return self.model.names(cells_in(cells) if isinstance(cells, int) else cells, last)

    def digit(self, digit: int) -> str:
        return self.shape.symbols[digit]

    def digits(self, digits: int, last: str = "and") -> str:
        return listing(map(self.digit, members(digits)), last)

    def losing(self, removals: Sequence[tuple[int, int]]) -> str:
        """`r1c1 and r1c2 cannot be 5; r1c3 cannot be 5 or 6`."""
        cells_by_digits: dict[int, list[int]] = {}
        for cell, digits in removals:
            cells_by_digits.setdefault(digits, []).append(cell)
        return "; ".join(
            f"{self.names(cells)} cannot be {self.digits(digits, 'or')}"
            for digits, cells in cells_by_digits.items()
        )
