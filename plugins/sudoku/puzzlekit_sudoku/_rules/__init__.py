"""The ladder. Scores are Sudoku Explainer's."""

from puzzlekit_sudoku._rules.intersections import claiming, pointing
from puzzlekit_sudoku._rules.singles import full_house, hidden_single, naked_single
from puzzlekit_sudoku._rules.subsets import hidden_subset, naked_subset

LADDER = (
    full_house,
    hidden_single,
    hidden_single.rung(1.5, boxes=False),
    naked_single,
    pointing,
    claiming,
    naked_subset,
    hidden_subset,
)
