"""Reading sudokus from pictures."""

import csv
import statistics
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

import puzzlekit
from benchmarks.measure import report, seconds

_LEAST_EXACT = {"photos": 52, "screens": 14}


class _Outcome(NamedTuple):
    seconds: float
    refused: bool
    wrong: set[tuple[int, int]]
    doubtful: set[tuple[int, int]]
    repaired: bool


def pictures(options: Namespace) -> None:
    """Sudokus read from photos and screenshots, decoding included."""
    images = options.corpus / "images"
    _read(*_labelled(images / "screens")[0])  # loads OpenCV and the weights
    for folder, least in _LEAST_EXACT.items():
        outcomes = [_read(path, label) for path, label in _labelled(images / folder)]
        read = [outcome for outcome in outcomes if not outcome.refused]
        exact = sum(not outcome.wrong for outcome in read)
        times = [outcome.seconds for outcome in outcomes]
        report(f"{folder}: read exactly", exact, f"of {len(outcomes)}", least=least)
        report(f"{folder}: repaired", sum(outcome.repaired for outcome in read))
        report(f"{folder}: with a doubtful cell", sum(bool(o.doubtful) for o in read))
        report(f"{folder}: silently wrong", sum(bool(o.wrong - o.doubtful) for o in read))
        report(f"{folder}: median", statistics.median(times), "s")
        report(f"{folder}: the slowest", max(times), "s", most=0.5)
    others = [_read(path, "") for path, _ in _labelled(images / "other")]
    refused = sum(outcome.refused for outcome in others)
    report("no sudoku: refused", refused, f"of {len(others)}", least=len(others))
    report("no sudoku: the slowest", max(outcome.seconds for outcome in others), "s")


def _labelled(folder: Path) -> list[tuple[Path, str]]:
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        return [(folder / row["file"], row["grid"]) for row in csv.DictReader(file, delimiter="\t")]


def _read(path: Path, label: str) -> _Outcome:
    entries = []
    spent = seconds(lambda: entries.extend(puzzlekit.read("sudoku", path)), 2)
    if entries[0].error:
        return _Outcome(spent, True, set(), set(), False)
    position, _, doubtful, changes = entries[0].photo.sighting
    pairs = zip(position.puzzle.givens, label.replace(".", "0"), strict=False)
    wrong = {divmod(cell, 9) for cell, (seen, true) in enumerate(pairs) if seen != int(true)}
    return _Outcome(spent, False, wrong, set(doubtful), bool(changes))
