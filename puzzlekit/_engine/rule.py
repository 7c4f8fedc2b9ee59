"""Rules, and the deductions that they yield."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from puzzlekit._model.bits import lowest
from puzzlekit._model.constraint import Constraint, Contradiction
from puzzlekit._model.state import State


@dataclass(slots=True)
class Deduction:
    """Something that must hold, and why.

    `why` words the sentence. It is called only when someone asks, and before either the state or
    the rule moves on, so it may be a lambda over the rule's local variables. `set` pairs variables
    with values and `remove` pairs them with bit sets. `because` and `using` are the constraints
    and variables that the argument rests on. `score` counts only if it is above the rule's own.
    """

    why: Callable[[], str]
    set: Sequence[tuple[int, int]] = ()
    remove: Sequence[tuple[int, int]] = ()
    because: Sequence[Constraint] = ()
    using: Sequence[int] = ()
    score: float = 0.0

    @property
    def changes(self) -> list[int]:
        """The variables that it sets or removes from."""
        return [variable for variable, _ in (*self.set, *self.remove)]


def keep(
    state: State,
    narrowing: Iterable[tuple[int, int]],
    why: Callable[[], str],
    because: Sequence[Constraint] = (),
    using: Sequence[int] = (),
) -> Deduction:
    """The deduction that variables keep only these candidates. One left with a value is set."""
    place, remove = [], []
    for variable, allowed in narrowing:
        kept = state.candidates[variable] & allowed
        if not kept:
            raise Contradiction(because[0] if because else None, variable)
        if kept & (kept - 1):
            remove.append((variable, state.candidates[variable] ^ kept))
        else:
            place.append((variable, lowest(kept)))
    return Deduction(why, place, remove, because, using)


Cost = Literal["low", "medium", "high"]
Finder = Callable[..., Iterator[Deduction]]


@dataclass(frozen=True, eq=False)
class Rule:
    """One technique, on one rung of the ladder.

    `score` is the least that its deductions score. A rule of "low" `cost` runs at every node of a
    search, one of "medium" cost only before the search, and one of "high" cost only to explain and
    to rate. One that `needs_unique` runs only on a puzzle that is proved to have one solution.
    """

    name: str
    score: float
    find: Finder
    summary: str = ""
    cost: Cost = "low"
    needs_unique: bool = False

    def rung(
        self, score: float, name: str = "", cost: Cost | None = None, **arguments: Any
    ) -> "Rule":
        """The same technique at another score, with keyword arguments for its function."""
        return replace(
            self,
            name=name or self.name,
            score=score,
            cost=cost or self.cost,
            find=partial(self.find, **arguments) if arguments else self.find,
        )


def rule(
    score: float, *, name: str = "", cost: Cost = "low", needs_unique: bool = False
) -> Callable[[Finder], Rule]:
    """Make a rule of a function that reads a state and yields deductions, easiest first."""

    def decorate(find: Finder) -> Rule:
        summary = " ".join((inspect.getdoc(find) or "").split("\n\n")[0].split())
        find.__qualname__ += ".find"  # where pickle must look, now that a Rule has its name
        return Rule(
            name or find.__name__.replace("_", "-"), score, find, summary, cost, needs_unique
        )

    return decorate
