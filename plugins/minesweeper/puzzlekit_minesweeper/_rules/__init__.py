"""The ladder. A score's whole part is its grade: 1 is easy and 4 is extreme."""

from puzzlekit_minesweeper._rules.counting import counting
from puzzlekit_minesweeper._rules.gauss import gauss
from puzzlekit_minesweeper._rules.hypothesis import hypothesis
from puzzlekit_minesweeper._rules.local import all_mines, all_safe, mine_total, subset

LADDER = (all_mines, all_safe, mine_total, subset, gauss, hypothesis, counting)
