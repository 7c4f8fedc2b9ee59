"""The easiest-first loop."""

from collections.abc import Callable, Iterable, Iterator

from puzzlekit._clock import Deadline
from puzzlekit._engine.rule import Cost, Deduction, Rule
from puzzlekit._engine.trace import StepType, Trace
from puzzlekit._errors import PluginError
from puzzlekit._model.state import State


class Ladder:
    """Rules in order of score. `is_unique` is asked only when a rule needs to know."""

    def __init__(self, rules: Iterable[Rule], is_unique: Callable[[], bool] = bool) -> None:
        self.rules = sorted(rules, key=lambda rule: rule.score)
        self._is_unique = is_unique

    def costing(self, *costs: Cost) -> "Ladder":
        """The rules of these costs that need no proof of uniqueness, which is a search itself."""
        return Ladder(rule for rule in self.rules if rule.cost in costs and not rule.needs_unique)

    def easiest(self, state: State) -> tuple[Rule, Deduction] | None:
        """The deduction with the lowest score. A long chain may lose to a rule above it."""
        best = None
        for rule in self.rules:
            if best and best[1].score <= rule.score:
                break
            state.read_by(rule)
            for deduction in rule.find(state):
                if deduction.score < rule.score:
                    deduction.score = rule.score
                allowed = not rule.needs_unique or self._is_unique()
                if allowed and (not best or deduction.score < best[1].score):
                    best = rule, deduction
                break
        return best

    def everything(self, state: State) -> Iterator[tuple[Rule, Deduction]]:
        """Each deduction that applies, rule by rule."""
        for rule in self.rules:
            state.read_by(object())
            for deduction in rule.find(state):
                if rule.needs_unique and not self._is_unique():
                    break
                deduction.score = max(deduction.score, rule.score)
                yield rule, deduction

    def climb(self, state: State, trace: Trace, deadline: Deadline) -> None:
        """Apply the easiest deduction until none is left. It may raise Contradiction."""
        while state.open_count:
            deadline.check()
            found = self.easiest(state)
            if not found:
                return
            take(state, trace, found[0].name, found[1])


def take(
    state: State, trace: Trace, rule: str, deduction: Deduction, type: StepType = "deduction"
) -> None:
    """Count a step, apply it, and tell whoever listens."""
    step = trace.note(state.model, rule, deduction, type)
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
