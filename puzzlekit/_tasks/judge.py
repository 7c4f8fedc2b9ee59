"""Judging drafts by the same steps that `rate` takes, up to the grade that was asked for."""

import math
from typing import Any, NamedTuple

from puzzlekit._clock import Deadline
from puzzlekit._drafting import GRADES, Judge, Request
from puzzlekit._engine.game import play
from puzzlekit._engine.solutions import random_solution
from puzzlekit._engine.trace import Stats, Trace
from puzzlekit._model.constraint import Contradiction
from puzzlekit._model.grid import Cell
from puzzlekit._model.position import Position
from puzzlekit._model.state import State
from puzzlekit._random import Random
from puzzlekit._tasks.catalogue import grade_of
from puzzlekit._tasks.settings import Settings
from puzzlekit._tasks.start import givens, narrowed, start, uniqueness

_MOST_TRIAL = 30_000  # steps; a huge puzzle too gets several tries


class Spent(Exception):
    """The budget for one puzzle is used up."""


class _Meter(Deadline):
    """It never runs out, but counts the looks at it: a measure of work that always repeats."""

    looks = 0

    def check(self) -> None:
        self.looks += 1


class Trial(NamedTuple):
    puzzle: Any
    grade: str | None
    stats: Stats


class RuleJudge(Judge[Any]):
    def __init__(self, settings: Settings, request: Request, random: Random, budget: int) -> None:
        self.random = random
        self._settings, self._request, self._left = settings, request, budget
        self._kind = settings.kind
        self._to_the_top = request.grade in (None, GRADES[-1])
        self._ceiling = self._kind.floors[
            -1 if self._to_the_top else GRADES.index(request.grade or "")
        ]
        self._meter = _Meter()
        self._last: Trial | None = None

    def grade(self, puzzle: Any) -> str | None:
        return self.trial(puzzle).grade

    def is_unique(self, puzzle: Any) -> bool:
        self.spend(len(self._kind.write(puzzle)))
        return uniqueness(self._kind, puzzle, self._meter)()

    def fits(self, puzzle: Any) -> bool:
        if self._to_the_top and not self._kind.hidden:
            return self.is_unique(puzzle)
        return self.grade(puzzle) is not None

    def fill(self, puzzle: Any) -> dict[Cell, int] | None:
        model = self._kind.model(puzzle)
        self.spend(len(model.candidates))
        values = random_solution(model, narrowed(model, givens(model)), self.random)
        return model.by_cell(dict(enumerate(values))) if values else None

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise Spent

    def trial(self, puzzle: Any) -> Trial:
        if not self._last or self._last.puzzle != puzzle:
            trace, looks = Trace(), self._meter.looks
            try:
                grade, state = (self._play if self._kind.hidden else self._climb)(puzzle, trace)
            except Contradiction:
                grade, state = None, None
            self._last = Trial(puzzle, grade, trace.stats)
            work = 2 * (self._meter.looks - looks) + (len(state.values) if state else 0)
            self.spend(min(work, _MOST_TRIAL))
        return self._last

    def _climb(self, puzzle: Any, trace: Trace) -> tuple[str | None, State]:
        state = start(self._kind, Position(puzzle), self._meter)
        is_unique = uniqueness(self._kind, puzzle, self._meter, state)
        ladder = self._settings.ladder(is_unique)
        ladder.climb(state, trace, self._meter, self._ceiling)
        if not state.open_count:
            is_broken = state.model.broken(state.values)
            return None if is_broken else grade_of(self._kind, trace.hardest[0]), state
        if not self._to_the_top or not is_unique():
            return None, state
        if self._request.require:
            ladder.climb(state, trace, self._meter)
        return GRADES[-1], state

    def _play(self, puzzle: Any, trace: Trace) -> tuple[str | None, State]:
        game = self._kind.game(Position(puzzle), self._settings.options)
        assert game
        state = start(self._kind, game.position(), self._meter)
        below = math.inf if self._to_the_top else self._ceiling
        ladder = self._settings.ladder().below(below)
        play(game, state, ladder, trace, self._meter, search=self._to_the_top, policy=None)
        return grade_of(self._kind, trace.hardest[0]) if game.outcome == "won" else None, state
