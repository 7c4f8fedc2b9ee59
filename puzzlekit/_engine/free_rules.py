"""The two rules that every puzzle has, because they need only its constraints."""

from collections.abc import Iterator, Sequence

from puzzlekit._engine.propagation import Change, Propagator
from puzzlekit._engine.reasoning import failure
from puzzlekit._engine.rule import Deduction, keep, rule
from puzzlekit._model.bits import members
from puzzlekit._model.constraint import Constraint, Contradiction
from puzzlekit._model.model import Model
from puzzlekit._model.state import OPEN, State
from puzzlekit._words import listing


@rule(score=1.9)
def narrow(state: State) -> Iterator[Deduction]:
    """What one constraint forbids on its own is ruled out."""
    model, candidates = state.model, state.candidates
    for constraint in state.changed(Constraint):
        for variable in constraint.variables:
            mask = candidates[variable]
            if state.values[variable] == OPEN and not mask & (mask - 1):
                yield keep(
                    state,
                    [(variable, mask)],
                    lambda: f"Nothing else is left, so {model.say(variable, mask)}.",
                )
        if narrowing := constraint.narrow(candidates):
            yield keep(
                state,
                narrowing,
                lambda: (
                    f"To satisfy {constraint.label}, "
                    f"{listing(model.say(variable, kept) for variable, kept in narrowing)}."
                ),
                [constraint],
                constraint.variables,
            )


@rule(score=2.0, cost="high")
def refute(state: State, base: float = 2.0, per_link: float = 0.2) -> Iterator[Deduction]:
    """A value that leads to a contradiction is ruled out. Shorter chains come first."""
    model = state.model
    propagator = Propagator(model.constraints, list(state.candidates))
    refutations = []
    for variable, mask in enumerate(state.candidates):
        for value in members(mask) if mask & (mask - 1) else ():
            state.deadline.check()
            try:
                propagator.assume(variable, 1 << value)
            except Contradiction as found:
                refutations.append((_chain(propagator.trail, found), found))
            propagator.undo(0)
    for chain, dead_end in sorted(refutations, key=lambda refutation: len(refutation[0])):
        reasons = [link.reason for link in chain if link.reason]
        deduction = keep(
            state,
            [(chain[0].variable, ~chain[0].after)],
            lambda: _explain(model, chain, dead_end),
            [*reasons, dead_end.constraint] if dead_end.constraint else reasons,
            [link.variable for link in chain],
        )
        deduction.score = round(base + min(per_link * len(reasons), 2.9), 2)
        yield deduction


def _chain(trail: Sequence[Change], dead_end: Contradiction) -> list[Change]:
    """The assumption, and the changes after it that the contradiction rests on."""
    needed = set(dead_end.constraint.variables if dead_end.constraint else ())
    chain = []
    for change in reversed(trail[1:]):
        if change.variable in needed and change.reason:
            chain.append(change)
            needed.update(change.reason.variables)
    return [trail[0], *reversed(chain)]


def _explain(model: Model, chain: Sequence[Change], dead_end: Contradiction) -> str:
    start, *links = chain
    text = f"Suppose that {model.say(start.variable, start.after)}."
    for link in links:
        assert link.reason
        text += f" Then, by {link.reason.label}, {model.say(link.variable, link.after)}."
    conclusion = model.say(start.variable, start.after, "is not")
    return f"{text} Now {failure(model, dead_end)}. So {conclusion}."
