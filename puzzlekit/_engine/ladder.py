"""The easiest-first loop."""

import math
from collections.abc import Callable, Iterable, Iterator

from puzzlekit._clock import Deadline
from puzzlekit._engine.rule import Cost, Deduction, Rule
from puzzlekit._engine.trace import StepType, Trace
from puzzlekit._errors import PluginError
from puzzlekit._model.state import State


class Ladder:
    """Rules in order of score. `is_unique` is asked only when a rule needs to know.

    A ladder `is_whole` if it has every rule of its kind.
    """

    def __init__(
        self, rules: Iterable[Rule], is_unique: Callable[[], bool] = bool, is_whole: bool = False
    ) -> None:
        self._is_whole = is_whole
        self.rules = sorted(rules, key=lambda rule: rule.score)
        self._is_unique = is_unique

    def costing(self, *costs: Cost) -> "Ladder":
        """The rules of these costs that need no proof of uniqueness, which is a search itself."""
        return Ladder(rule for rule in self.rules if rule.cost in costs and not rule.needs_unique)

    def below(self, score: float) -> "Ladder":
        return Ladder(rule for rule in self.rules if rule.score < score)

    def easiest(self, state: State, below: float = math.inf) -> tuple[Rule, Deduction] | None:
        """The deduction with the lowest score. A long chain loses a tie to a rule above it."""
        best, state.to_beat = None, math.nextafter(below, 0)
        state.is_past_easier_rules = self._is_whole
        for rule in self.rules:
            if state.to_beat < rule.score:
                break
            state.read_by(rule)
            for deduction in rule.find(state):
                if deduction.score <= state.to_beat and (
                    not rule.needs_unique or self._is_unique()
                ):
                    if deduction.score <= rule.score:
                        deduction.score = rule.score
                        return rule, deduction
                    best, state.to_beat = (rule, deduction), deduction.score
                break
        return best

    def everything(self, state: State) -> Iterator[tuple[Rule, Deduction]]:
        """Each deduction that applies, rule by rule."""
        state.to_beat, state.is_past_easier_rules = math.inf, False
        for rule in self.rules:
            state.read_by(object())
            for deduction in rule.find(state):
                if rule.needs_unique and not self._is_unique():
                    break
                deduction.score = max(deduction.score, rule.score)
                yield rule, deduction

    def count(self, state: State, below: float, most: int) -> int:
        """How many deductions the rules below a score offer, up to `most`."""
        effects, state.is_past_easier_rules = set(), False
        for rule in self.rules:
            if rule.score >= below:
                break
            state.read_by((rule, "counting"))
            for deduction in rule.find(state):
                state.look_again()
                effects.add(frozenset(deduction.changes))
                if len(effects) == most:
                    return most
        return max(len(effects), 1)

    def climb(
        self, state: State, trace: Trace, deadline: Deadline, below: float = math.inf
    ) -> None:
        """Apply the easiest deduction until none is left. It may raise Contradiction."""
        while state.open_count:
            deadline.check()
            found = self.easiest(state, below)
            if not found:
                return
            take(state, trace, found[0].name, found[1])


def take(
    state: State,
    trace: Trace,
    rule: str,
    deduction: Deduction,
    type: StepType = "deduction",
    choices: int = 1,
) -> None:
    """Count a step, apply it, and tell whoever listens."""
    step = trace.note(state.model, rule, deduction, type, choices)
    version = state.version
    try:
        for variable, values in deduction.remove:
            state.remove(variable, values)
        for variable, value in deduction.set:
            state.place(variable, value)
    finally:
        trace.tell(step)
    if state.version == version and type == "deduction":
        raise PluginError(f"the rule {rule} made a deduction that changes nothing")
