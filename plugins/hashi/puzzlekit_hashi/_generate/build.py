"""One draft: connect some islands, add loops and doubles, and tune them to the grade."""

from collections.abc import Callable

from puzzlekit.plugin import Random
from puzzlekit_hashi._generate.bounds import TIGHT
from puzzlekit_hashi._generate.chance import Stream
from puzzlekit_hashi._generate.chart import Chart, stretch
from puzzlekit_hashi._generate.grow import grow
from puzzlekit_hashi._generate.layout import Layout, lay_out
from puzzlekit_hashi._generate.plan import FEWEST_ISLANDS, Plan
from puzzlekit_hashi._generate.repair import Desk, repair, settles, stir
from puzzlekit_hashi._generate.weave import weave
from puzzlekit_hashi._puzzle import Puzzle

_LAYOUTS = 4  # on a small grid, few layouts can be made hard
_STIRS = 20


def build(plan: Plan, random: Random, spend: Callable[[int], None]) -> Puzzle | None:
    """A puzzle with one solution, and very likely of the planned grade; or None."""
    stream, area = random.words(1), plan.width * plan.height
    for _ in range(_LAYOUTS):
        spend(50 + area // 4)
        chart = grow(plan.width, plan.height, plan.islands, plan.biases.short, stream)
        if chart is None and plan.islands:
            spend(50 + area // 2)
            chart = weave(plan.width, plan.height, plan.islands, random)
        if chart is not None and stretch(chart) and (puzzle := _puzzle(chart, plan, stream)):
            return puzzle
    return None


def _puzzle(chart: Chart, plan: Plan, stream: Stream) -> Puzzle | None:
    layout = lay_out(chart, 1 - plan.biases.fresh, 0.8 * (1 - plan.biases.low), stream)
    if len(layout.cells) < FEWEST_ISLANDS or not _tune(layout, plan, stream):
        return None
    cells = tuple(divmod(cell, plan.width) for cell in layout.cells.tolist())
    return Puzzle(plan.width, plan.height, cells, tuple(layout.numbers.tolist()))


def _tune(layout: Layout, plan: Plan, stream: Stream) -> bool:
    """Change the bridges until the grade's strength settles them, and the one below does not."""
    desk, strength, islands = Desk.of(layout), plan.grade, len(layout.cells)
    for _ in range(min(islands, _STIRS)):
        if not repair(layout, desk, strength, stream):
            return False
        if strength == TIGHT or not plan.strict or not settles(layout, desk, strength - 1, stream):
            return True
        stir(layout, 4 + min(islands // 16, 40), stream)
    return False
