"""How hard a puzzle is: the grade of the hardest step that it needs."""

import math
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, ClassVar

from puzzlekit._clock import Deadline
from puzzlekit._engine.game import Game, play
from puzzlekit._engine.ladder import take
from puzzlekit._engine.reasoning import finish
from puzzlekit._engine.trace import Effort, Stats, Trace
from puzzlekit._formats.format import Entry
from puzzlekit._model.constraint import Contradiction
from puzzlekit._model.position import Position
from puzzlekit._tasks.catalogue import grade_of
from puzzlekit._tasks.check import count_solutions
from puzzlekit._tasks.result import Result, tally
from puzzlekit._tasks.settings import Settings
from puzzlekit._tasks.solve import outcomes
from puzzlekit._tasks.start import start, uniqueness

_SMALL = 81  # open variables


@dataclass(kw_only=True)
class Rating(Result):
    """With `lower_bound`, the puzzle is beyond every rule and its true score is higher.

    `measures` holds the kind's own figures, which a record has among its other fields.
    """

    grade: str | None = None
    score: float | None = None
    hardest: str | None = None
    lower_bound: bool = False
    stats: Stats = field(default_factory=Stats)
    measures: dict[str, int] = field(default_factory=dict)

    _SUCCESSES: ClassVar[tuple[str, ...]] = ("solved", "ok")

    def record(self) -> dict[str, Any]:
        record = super().record()
        measures: dict[str, Any] = record.pop("measures")
        return record | measures

    def line(self) -> str:
        return f"{self.puzzle}\t{self.grade}\t{self.score}" if self.grade else self.status

    def brief(self) -> str:
        if not self.grade:
            return super().brief()
        score = f"{self.score}{'+' * self.lower_bound}"
        return f"{self.puzzle}  {self.grade:7}  {score}  {self.hardest or ''}"

    def report(self) -> list[str]:
        measures = [f"{name.upper()}: {value}" for name, value in self.measures.items()]
        if not self.grade:
            return [*super().report(), *measures]
        if self.lower_bound:
            verdict = f"at least {self.score}. It is beyond every technique here, and needs search"
        else:
            verdict = f"{self.score}" + f". The hardest step is {self.hardest}" * bool(self.hardest)
        return [f"{self.grade.capitalize()}, {verdict}.", *measures, tally(self.stats)]


def rate(settings: Settings, entry: Entry) -> Rating:
    """Rate the clues. A player's moves count only where the clues alone leave several solutions."""
    result = Rating.of(settings.kind, entry)
    if position := entry.position:
        with outcomes(result, settings, position) as deadline:
            if position.has_moves and (
                settings.kind.hidden or uniqueness(settings.kind, position.puzzle, deadline)()
            ):
                position = Position(position.puzzle)
            grade(result, settings, position, deadline)
    return result


def grade(result: Rating, settings: Settings, position: Position[Any], deadline: Deadline) -> None:
    kind, trace = settings.kind, Trace(efforts=[])
    result.stats, result.measures = trace.stats, dict(kind.measures(position.puzzle))
    result.status = "solved"
    if game := kind.game(position, settings.options):
        _play(result, settings, game, trace, deadline)
    elif kind.hidden:
        result.status, result.message = "stuck", "only a board can be rated, not a position."
    else:
        _climb(result, settings, position, trace, deadline)
    if result.status == "solved":
        hardest, name = trace.hardest
        result.grade, result.hardest = grade_of(kind, hardest), name or None
        result.score = round(float(kind.score(position.puzzle, trace.efforts or [])), 2)


def _play(result: Rating, settings: Settings, game: Game, trace: Trace, deadline: Deadline) -> None:
    state = start(settings.kind, game.position(), deadline)
    play(game, state, settings.ladder(), trace, deadline, search=True, policy=None)
    if game.outcome != "won":
        result.status, result.message = "stuck", "the board needs a guess, so it has no grade."


def _climb(
    result: Rating, settings: Settings, position: Position[Any], trace: Trace, deadline: Deadline
) -> None:
    kind = settings.kind
    state = start(kind, position, deadline)
    is_unique = uniqueness(kind, position.puzzle, deadline, None if position.has_moves else state)
    ladder = settings.ladder(is_unique)

    def climb(below: float) -> None:
        while state.open_count and (found := ladder.easiest(state, below)):
            deadline.check()
            rule, deduction = found
            choices = 1
            if kind.breadth > 1:
                ceiling = next((f for f in kind.floors if f > deduction.score), deduction.score)
                choices = ladder.count(state, ceiling, kind.breadth)
            take(state, trace, rule.name, deduction, choices=choices)

    # On a large puzzle the hardest rules are slow, and would be wasted if it has several solutions.
    climb(kind.floors[-1] if state.open_count > _SMALL else math.inf)
    if state.open_count and (position.has_moves or not is_unique()):
        count_solutions(result, settings, position, deadline)
        if result.status != "solved":
            return
    climb(math.inf)
    if state.open_count:
        top = max(kind.floors[-1], trace.hardest[0], *(rule.score for rule in ladder.rules))
        list(islice(finish(state, ladder, trace, deadline), 1))
        trace.hardest, result.lower_bound = (top, "search"), True
        trace.efforts = [*(trace.efforts or []), Effort(top, 1)]
    elif state.model.broken(state.values):
        raise Contradiction
