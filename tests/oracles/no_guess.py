"""A minesweeper player that opens a cell only when a SAT solver can put no mine there."""

from itertools import combinations

from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

from tests.oracles.minesweeper import Board, around


def is_cleared(line, use_total=True):
    """Whether a game ID can be won from its first click without a guess."""
    board = Board(line)
    names = {cell: name for name, cell in enumerate(board.cells, 1)}
    opened, touched, clauses, safe = set(), set(), [], {board.start}
    with Solver(name="minisat22") as solver:
        while safe:
            for cell in safe:
                assert cell not in board.mines
                cells = around(cell) & names.keys()
                new = [[-names[cell]], *_exactly(board.number(cell), [names[c] for c in cells])]
                solver.append_formula(new)
                clauses += new
                touched |= cells
            opened |= safe
            if len(opened) + len(board.mines) == len(names):
                return True
            safe = _never_mines(solver, {cell: names[cell] for cell in touched - opened})
            if not safe and use_total:
                covered = {cell: name for cell, name in names.items() if cell not in opened}
                safe = _safe_by_total(solver, clauses, covered, len(board.mines), len(names))
    return False


def _exactly(count, names):
    yield from ([-name for name in some] for some in combinations(names, count + 1))
    yield from map(list, combinations(names, len(names) - count + 1))


def _never_mines(solver, names):
    return {cell for cell, name in names.items() if not solver.solve([name])}


def _safe_by_total(solver, clauses, covered, total, last_name):
    unknown = {cell: name for cell, name in covered.items() if solver.solve([-name])}
    left = total - (len(covered) - len(unknown))
    count = CardEnc.equals(list(unknown.values()), left, last_name, encoding=EncType.totalizer)
    with Solver(name="cadical153", bootstrap_with=clauses + count.clauses) as with_total:
        return _never_mines(with_total, unknown)
