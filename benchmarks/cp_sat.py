"""The peer for hashi: OR-Tools' CP-SAT on one worker, with connectivity as lazy cuts."""

from itertools import pairwise
from pathlib import Path

from ortools.sat.python import cp_model


def first_solution(path: Path) -> None:
    """Solve a `.has` file."""
    rows = [line.split() for line in path.read_text().splitlines()[1:]]
    islands = {(r, c): int(n) for r, row in enumerate(rows) for c, n in enumerate(row) if n != "0"}
    across = [(a, b) for a, b in pairwise(sorted(islands)) if a[0] == b[0]]
    down = [(a, b) for a, b in pairwise(sorted(islands, key=lambda i: i[::-1])) if a[1] == b[1]]
    model = cp_model.CpModel()
    used = {link: model.new_bool_var("") for link in across + down}
    double = {link: model.new_bool_var("") for link in used}
    links_of = {island: [] for island in islands}
    for link in used:
        model.add_implication(double[link], used[link])
        for island in link:
            links_of[island].append(link)
    for island, number in islands.items():
        model.add(sum(used[link] + double[link] for link in links_of[island]) == number)
    over = {(a[0], column): (a, b) for a, b in across for column in range(a[1] + 1, b[1])}
    for a, b in down:
        for row in range(a[0] + 1, b[0]):
            if (row, a[1]) in over:
                model.add_bool_or(~used[a, b], ~used[over[row, a[1]]])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    while solver.solve(model) == cp_model.OPTIMAL:
        piece = {island: {island} for island in islands}
        for a, b in used:
            if solver.value(used[a, b]) and piece[a] is not piece[b]:
                piece[a] |= piece[b]
                piece.update(dict.fromkeys(piece[b], piece[a]))
        pieces = {min(members): members for members in piece.values()}
        if len(pieces) == 1:
            return
        for members in pieces.values():
            model.add_bool_or(used[a, b] for a, b in used if (a in members) != (b in members))
    raise ValueError(f"CP-SAT found no solution to {path}")
