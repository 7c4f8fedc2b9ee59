"""Puzzles that many tests use, and how to follow a solve's steps."""

import puzzlekit

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
CLASH = "11" + "." * 79
EMPTY = "." * 81


def replay(steps):
    """The values that the steps leave set."""
    standing = []
    for step in steps:
        if step.type == "backtrack":
            standing = [earlier for earlier in standing if earlier.depth <= step.depth]
        standing.append(step)
    values = {}
    for name, value in (change for step in standing for change in step.set):
        assert values.setdefault(name, value) == value
    assert not any(values.get(name) == value for step in standing for name, value in step.remove)
    return values


def follow_hints(kind, position):
    """The last position that `next` leads to."""
    seen = {position}
    while (hint := puzzlekit.hint(kind, position)).next:
        assert hint.next not in seen
        seen.add(position := hint.next)
    return position
