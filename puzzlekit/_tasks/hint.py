"""The easiest next deduction from a position."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from puzzlekit._clock import Deadline
from puzzlekit._engine.game import next_deduction
from puzzlekit._engine.ladder import take
from puzzlekit._engine.proof import Prover
from puzzlekit._engine.rule import Deduction
from puzzlekit._engine.trace import Step, Trace, describe
from puzzlekit._formats.format import Entry
from puzzlekit._model.constraint import Contradiction
from puzzlekit._model.position import Position
from puzzlekit._model.state import OPEN
from puzzlekit._render.flat import Card
from puzzlekit._render.scene import Scene
from puzzlekit._tasks.drawing import scene_of
from puzzlekit._tasks.result import Result
from puzzlekit._tasks.settings import Settings
from puzzlekit._tasks.solve import guessing, lost, outcomes
from puzzlekit._tasks.start import givens, moves, resume, some_solutions, uniqueness

_MOST_EASY_PREMISES = 3


@dataclass(kw_only=True)
class HintResult(Result):
    """`steps` holds the hint, or every one that applies. `next` is the position after the first."""

    steps: list[Step] = field(default_factory=list)
    next: str | None = None

    _told: Step | None = field(default=None, repr=False, compare=False)  # the step to `next`
    _move: Deduction | None = field(default=None, repr=False, compare=False)

    def line(self) -> str:
        return self.next or self.status

    def brief(self) -> str:
        return self.report()[0] if self.steps else super().brief()

    def report(self) -> list[str]:
        return [f"[{step.rule}] {step.text}" for step in self.steps] or super().report()

    def scene(self) -> Scene | None:
        """A step that only removes is shown before it is taken, with the marks that it rests on."""
        kind, before = self._plugin, self._entry.position
        if before and self._told and not self._told.set:
            model = kind.model(before.puzzle)
            if kind.controls.keys(model):
                scene = scene_of(kind, before, before.marks(model), model)
                scene.highlights.update(self._marks)
                return scene
        return super().scene()

    def card(self) -> Card | None:
        card = super().card()
        return card._replace(note=self._told.text) if card and self._told else card


class _Found(NamedTuple):
    step: Step
    deduction: Deduction

    @property
    def needs(self) -> set[int]:
        because = (v for constraint in self.deduction.because for v in constraint.variables)
        return {*because, *self.deduction.using, *self.deduction.changes}


def hint(settings: Settings, entry: Entry) -> HintResult:
    result = HintResult.of(settings.kind, entry)
    if entry.position and not lost(result, settings, entry.position):
        with outcomes(result, settings, entry.position) as deadline:
            _Tutor(settings, entry.position, deadline).advise(result)
    return result


class _Tutor:
    def __init__(self, settings: Settings, position: Position[Any], deadline: Deadline) -> None:
        self.settings, self.kind, self.deadline = settings, settings.kind, deadline
        self.game = self.kind.game(position, settings.options)
        self.position = self.game.position() if self.game else position
        self.model = self.kind.model(self.position.puzzle)
        self.facts = givens(self.model) + moves(self.model, self.position)
        is_unique = uniqueness(self.kind, self.position.puzzle, deadline)
        self.ladder = settings.ladder(is_unique)

    def advise(self, result: HintResult) -> None:
        kind, position = self.kind, self.position
        if self.game and self.game.outcome:
            result.status = self.game.outcome
            return
        if not some_solutions(self.model, self.facts, 1, self.deadline):
            raise Contradiction
        self.state = resume(kind, position, self.deadline)
        others = self._everything() if self.settings.all else []
        if found := self._next_move(result):
            result.steps, result._told = others or [found.step], found.step
            result._marks = dict.fromkeys(found.step.cells, "reason")
            result._marks |= dict.fromkeys(found.step.targets, "target")
            result._move = replace(found.deduction, why=str, because=())  # so that it pickles
            self._make(found.deduction, result)

    def _everything(self) -> list[Step]:
        steps: dict[object, Step] = {}
        for rule, deduction in self.ladder.everything(self.state):
            self.deadline.check()
            effect = (rule.name, frozenset(deduction.set), frozenset(deduction.remove))
            if effect not in steps:
                steps[effect] = describe(self.state.model, rule.name, deduction)
        return sorted(steps.values(), key=lambda step: step.score)

    def _next_move(self, result: HintResult) -> _Found | None:
        """Deduce until something follows that a player can put on the board."""
        state, trace, free = self.state, Trace(), self.settings.rules is None
        prover = Prover(state, self.deadline, trace.stats) if self.kind.hidden and free else None
        premises: list[_Found] = []
        while state.open_count and (named := next_deduction(state, self.ladder, prover)):
            self.deadline.check()
            found = _Found(describe(state.model, *named), named[1])
            if self.kind.is_move(self.position, found.deduction):
                return self._joined(premises, found)
            premises.append(found)
            take(state, trace, *named)
        if not state.open_count:
            result.status, result.message = "solved", "there is nothing left to do."
        elif free and not self.kind.hidden:
            return self._by_search(result)
        elif premises:
            return premises[0]
        else:
            self._stuck(result)
        return None

    def _joined(self, earlier: list[_Found], last: _Found) -> _Found:
        """The move, as one step with the earlier deductions that it rests on."""
        used, needs = [last], last.needs
        for found in reversed(earlier):
            if needs.intersection(found.deduction.changes):
                used.insert(0, found)
                needs |= found.needs
        steps = [found.step for found in used]
        hardest = max(reversed(steps), key=lambda step: step.score)
        told = steps
        if len(steps) > _MOST_EASY_PREMISES + 1:
            told = [step for step in steps[:-1] if step.score >= self.kind.floors[0]] + steps[-1:]
        step = replace(
            last.step,
            rule=hardest.rule,
            score=hardest.score,
            text=" ".join(step.text for step in told),
            cells=tuple(dict.fromkeys(cell for step in reversed(told) for cell in step.cells)),
            set=tuple(change for step in told for change in step.set),
            remove=tuple(change for step in told for change in step.remove),
        )
        return _Found(step, last.deduction)

    def _by_search(self, result: HintResult) -> _Found | None:
        """Past the last rule, the hint is a value that search found."""
        state = self.state
        first, *others = some_solutions(self.model, self.facts, 2, self.deadline)
        is_open = (v for v, value in enumerate(state.values) if value == OPEN)
        for variable in sorted(is_open, key=lambda v: state.candidates[v].bit_count()):
            claim = self.model.say(variable, 1 << first[variable])
            text = f"No technique that is known here applies. Search proves that {claim}."
            if others:
                text = f"There are several solutions, so you must choose. In one, {claim}."
            move = Deduction(lambda: text, [(variable, first[variable])])
            if self.kind.is_move(self.position, move):
                result.status = "multiple" if others else "ok"
                return _Found(
                    describe(self.model, "search", move, "branch" if others else "search"), move
                )
        result.status, result.message = "solved", "there is nothing left to do."
        return None

    def _stuck(self, result: HintResult) -> None:
        result.status, result.message = "stuck", "none of the allowed rules applies."
        if self.settings.rules is None and (policy := self.settings.policy_for(guessing(0, 0))):
            guess = describe(self.model, "guess", policy(self.state), "guess")
            result.message = f"nothing can be proved. {guess.text}"
            result._marks = dict.fromkeys(guess.targets, "target")

    def _make(self, move: Deduction, result: HintResult) -> None:
        if self.game:
            for variable, value in move.set:
                self.game.play(variable, value)
        after = self.game.position() if self.game else self.position.after(move.set, move.remove)
        # What a move uncovers is known only to its game, so without one there may be no next.
        if (line := self.kind.line(after)) != self.kind.line(self.position):
            result.next, result._shown = line, after
