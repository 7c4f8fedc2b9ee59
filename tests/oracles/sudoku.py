"""Sudoku as an exact cover (Knuth's Algorithm X)."""

import re
from itertools import islice
from math import isqrt

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


def digits(line):
    """Each cell's digit, given or played, or 0."""
    cells = line.split()[0].replace("+", "")
    if "," in cells:
        return [0 if cell == "." else int(cell) for cell in cells.split(",")]
    return [SYMBOLS.index(cell) for cell in cells]


def line_of(cells):
    if len(cells) > 25 * 25:
        return ",".join(str(digit or ".") for digit in cells)
    return "".join(SYMBOLS[digit] for digit in cells)


def box_of(size):
    """A box's height and width."""
    height = max(h for h in range(1, isqrt(size) + 1) if size % h == 0)
    return height, size // height


def _covers(size, cell, digit):
    (row, column), (height, width) = divmod(cell, size), box_of(size)
    box = row // height, column // width
    return ("cell", cell), ("row", row, digit), ("column", column, digit), ("box", box, digit)


def is_solution(puzzle, answer):
    given, filled = digits(puzzle), digits(answer)
    size = isqrt(len(given))
    covered = {need for cell, digit in enumerate(filled) for need in _covers(size, cell, digit)}
    return (
        len(filled) == len(given)
        and all(1 <= digit <= size for digit in filled)
        and all(clue in (0, digit) for clue, digit in zip(given, filled, strict=True))
        and len(covered) == 4 * size * size
    )


def solutions(line):
    """Each solution of a puzzle, or of a position with its digits and removed candidates."""
    grid = digits(line)
    size = isqrt(len(grid))
    removed = {
        ((int(row) - 1) * size + int(column) - 1, int(digit))
        for row, column, digit in re.findall(r" r(\d+)c(\d+)-(\d+)", line)
    }
    met = [need for cell, digit in enumerate(grid) if digit for need in _covers(size, cell, digit)]
    if len(taken := set(met)) < len(met):
        return
    choices, needs = {}, {}
    for cell in range(size * size):
        for digit in range(1, size + 1):
            covers = _covers(size, cell, digit)
            for need in covers:
                if need not in taken:
                    needs.setdefault(need, set())
            if (cell, digit) not in removed and taken.isdisjoint(covers):
                choices[cell, digit] = covers
                for need in covers:
                    needs[need].add((cell, digit))

    def search():
        if not needs:
            yield line_of(grid)
            return
        for choice in sorted(min(needs.values(), key=len)):
            grid[choice[0]] = choice[1]
            closed = {need: needs.pop(need) for need in choices[choice]}
            rivals = set().union(*closed.values())
            links = [(needs[n], rival) for rival in rivals for n in choices[rival] if n in needs]
            for ways, rival in links:
                ways.remove(rival)
            yield from search()
            for ways, rival in links:
                ways.add(rival)
            needs.update(closed)

    yield from search()


def count(line, most=2):
    return len(list(islice(solutions(line), most)))


def full_grid(size, rng):
    """The digits of a shuffled pattern that obeys the rules."""
    height, width = box_of(size)

    def shuffled(groups, each):
        order = rng.sample(range(groups), groups)
        return [group * each + n for group in order for n in rng.sample(range(each), each)]

    names = rng.sample(range(1, size + 1), size)
    rows, columns = shuffled(width, height), shuffled(height, width)
    return [names[(r % height * width + r // height + c) % size] for r in rows for c in columns]


def random_puzzle(size, givens, rng):
    """A puzzle with at least one solution."""
    kept = set(rng.sample(range(size * size), givens))
    return line_of([digit * (cell in kept) for cell, digit in enumerate(full_grid(size, rng))])
