"""Finding the digit pad in phones' screenshots."""

import csv
from argparse import Namespace
from math import dist
from pathlib import Path

import numpy as np
from PIL import Image

import puzzlekit
from benchmarks.measure import report, seconds
from puzzlekit.vision import Grid
from puzzlekit_sudoku._android.pad import find_pad

# In cells: how far from its label a key may be found.
_NEAR = 0.35


def pads(options: Namespace) -> None:
    """The digit pads of the corpus's screenshots. Every key must be in its place."""
    folder = options.corpus / "images/screens"
    with (folder / "labels.tsv").open() as file:
        labels = {row["file"]: _keys(row["pad"]) for row in csv.DictReader(file, delimiter="\t")}
    verdicts = {}
    slowest = max(
        seconds(lambda: verdicts.update({name: _verdict(folder / name, keys)}))
        for name, keys in labels.items()
    )
    shown, outcomes = sum(map(bool, labels.values())), list(verdicts.values())
    report(f"pads found, of {shown}", outcomes.count("found"), least=0.9 * shown)
    report(f"wrong pads, in {len(labels)} screenshots", outcomes.count("wrong"))
    report("the slowest, with reading the grid", slowest, "s")
    for name, verdict in verdicts.items():
        if verdict in ("missed", "wrong"):
            print(f"  {verdict}: {name}")


def _keys(label: str | None) -> dict[int, tuple[int, ...]]:
    pairs = (word.split(":") for word in (label or "").split())
    return {int(digit): tuple(map(int, point.split(","))) for digit, point in pairs}


def _verdict(path: Path, keys: dict[int, tuple[int, ...]]) -> str:
    photo, pad = next(puzzlekit.read("sudoku", path)).photo, None
    if photo:
        grid = Grid.between(photo.sighting.corners, 9, 9)
        pad = find_pad(np.asarray(Image.open(path).convert("RGB")), grid)
    if not pad:
        return "missed" if keys else "none"
    misplaced = (dist(pad.keys[d], keys[d]) > _NEAR * grid.pitch for d in keys.keys() & pad.keys)
    if not keys or any(misplaced):
        return "wrong"
    return "found" if keys.keys() <= pad.keys.keys() else "missed"
