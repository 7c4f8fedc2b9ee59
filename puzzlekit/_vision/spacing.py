"""A regular spacing in scattered places, such as islands or keys."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit._vision.arrays import Numbers

_MOST_DIVISIONS = 6


class Spacing(NamedTuple):
    """The point `points[i]` lies near `origin + pitch * steps[i]`. Steps start at 0."""

    origin: Numbers
    pitch: float
    steps: Numbers


def fit_spacing(points: ArrayLike, least: float, slack: float = 0.15) -> Spacing | None:
    """The widest spacing, of at least `least`, that has every point within `slack` of a step.

    The points are numbers, or rows such as (x, y), whose axes then share one pitch.
    """
    places = np.asarray(points, float)
    if len(places) < 2:
        return None
    axes = places.reshape(len(places), -1)
    gaps = np.diff(np.sort(axes, axis=0), axis=0)
    gaps = gaps[gaps > least * (1 - 2 * slack)]
    if not gaps.size:
        return None
    smallest = np.median(gaps[gaps < gaps.min() * (1 + 2 * slack)])
    for divisions in range(1, _MOST_DIVISIONS + 1):
        steps = np.column_stack([_count(axis, smallest / divisions) for axis in axes.T])
        centred = steps - steps.mean(axis=0)
        if not centred.any():
            continue
        pitch = float((centred * axes).sum() / (centred**2).sum())
        origin = (axes - pitch * steps).mean(axis=0)
        if pitch >= least and np.abs(axes - origin - pitch * steps).max() <= slack * pitch:
            return Spacing(origin.reshape(places.shape[1:]), pitch, steps.reshape(places.shape))
    return None


def _count(places: Numbers, pitch: float) -> Numbers:
    """Steps are counted from one place to the next, so that an error in the pitch does not grow."""
    order = places.argsort()
    steps = np.zeros(len(places), int)
    steps[order[1:]] = np.round(np.diff(places[order]) / pitch).cumsum()
    return steps
