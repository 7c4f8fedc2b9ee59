"""Whether a position has one solution, several or none."""

from dataclasses import dataclass
from typing import Any, ClassVar

from puzzlekit._clock import Deadline
from puzzlekit._engine.game import Game, play
from puzzlekit._engine.trace import Trace
from puzzlekit._formats.format import Entry
from puzzlekit._model.constraint import Contradiction
from puzzlekit._model.position import Position
from puzzlekit._tasks.result import Result, optional
from puzzlekit._tasks.settings import Settings
from puzzlekit._tasks.solve import lost, outcomes
from puzzlekit._tasks.start import givens, moves, resume, some_solutions


@dataclass(kw_only=True)
class CheckResult(Result):
    """With several solutions, `solutions` holds two and `differences` says where they differ."""

    solution: str | None = None
    solutions: list[str] | None = optional()
    differences: list[str] | None = optional()

    _SUCCESSES: ClassVar[tuple[str, ...]] = ("solved",)

    def report(self) -> list[str]:
        if self.status != "solved":
            return super().report()
        return ["Logic alone clears it." if self._plugin.hidden else "It has exactly one solution."]


def check(settings: Settings, entry: Entry) -> CheckResult:
    result = CheckResult.of(settings.kind, entry)
    if (position := entry.position) and not lost(result, settings, position):
        with outcomes(result, settings, position) as deadline:
            if game := settings.kind.game(position, settings.options):
                _check_game(result, settings, game, deadline)
            else:
                count_solutions(result, settings, position, deadline)
    return result


def count_solutions(
    result: Result, settings: Settings, position: Position[Any], deadline: Deadline
) -> None:
    """Set the status to `solved` or `multiple`, or raise Contradiction."""
    kind = settings.kind
    model = kind.model(position.puzzle)
    found = some_solutions(model, givens(model) + moves(model, position), 2, deadline)
    if not found:
        raise Contradiction
    lines = [kind.solution_line(position.completed(values)) for values in found]
    differing = [v for v, (a, b) in enumerate(zip(found[0], found[-1], strict=True)) if a != b]
    result.status = "multiple" if differing else "solved"
    if differing:
        result.message = f"two solutions differ at {model.names(differing)}."
        result._marks = {cell: "target" for v in differing for cell in model.cells(v)}
    if isinstance(result, CheckResult):
        result.solution = lines[0]
        if differing:
            result.solutions, result.differences = lines, [model.name(v) for v in differing]


def _check_game(result: CheckResult, settings: Settings, game: Game, deadline: Deadline) -> None:
    kind = settings.kind
    state = resume(kind, game.position(), deadline)
    play(game, state, settings.ladder(), Trace(), deadline, search=True, policy=None)
    result._shown = game.position()
    if game.outcome == "won":
        result.status, result.solution = "solved", kind.solution_line(game.position())
    else:
        result.status = game.outcome or "stuck"
        result.message = "logic alone does not clear this board."
