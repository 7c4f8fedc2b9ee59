"""What every task gives back."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, ClassVar, Self

from puzzlekit._drafting import GRADES
from puzzlekit._engine.trace import Stats, Step
from puzzlekit._formats.format import Entry
from puzzlekit._kind import Kind
from puzzlekit._model.grid import Cell, cell_name
from puzzlekit._model.position import Position
from puzzlekit._render.flat import Card, framed
from puzzlekit._render.scene import Scene
from puzzlekit._render.svg import to_svg
from puzzlekit._sources.records import SCHEMA
from puzzlekit._tasks.drawing import scene_of
from puzzlekit._words import counted, listing, sentence

_GOOD = ("solved", "won", "correct", "ok")


def optional() -> Any:
    """A field that records leave out when it is None."""
    return field(default=None, metadata={"optional": True})


@dataclass(kw_only=True)
class Result:
    """The outcome for one puzzle. `puzzle` and `position` are line forms.

    `error` says why input was `invalid`. `message` says in words what else went wrong, and
    `conflict` names the clues or moves at fault. For a picture, `doubtful` names the cells that
    were hard to read, and `changes` says what was read otherwise than it looked.
    """

    kind: str
    id: Any = optional()
    puzzle: str | None = None
    position: str | None = optional()
    status: str = "ok"
    error: str | None = optional()
    message: str | None = optional()
    conflict: list[str] | None = optional()
    doubtful: list[str] | None = optional()
    changes: list[str] | None = optional()
    meta: Any = optional()

    _plugin: Kind[Any] = field(repr=False, compare=False)
    _shown: Position[Any] | None = field(default=None, repr=False, compare=False)
    _solved: Position[Any] | None = field(default=None, repr=False, compare=False)
    _entry: Entry = field(default_factory=Entry, repr=False, compare=False)
    _marks: dict[Cell, str] = field(default_factory=dict, repr=False, compare=False)

    _SUCCESSES: ClassVar[tuple[str, ...]] = (*_GOOD, "multiple")

    @classmethod
    def of(cls, kind: Kind[Any], entry: Entry) -> Self:
        """A result that says which puzzle it is about, and nothing more yet."""
        result = cls(kind=kind.name, id=entry.id, meta=entry.meta, _plugin=kind, _entry=entry)
        if entry.photo:
            result.doubtful = [cell_name(cell) for cell in entry.photo.sighting.doubtful]
            result.changes = list(entry.photo.sighting.changes)
        if position := entry.position:
            result.puzzle, result._shown = kind.write(position.puzzle), position
            line = kind.line(position) if position.has_moves else None
            result.position = None if line == result.puzzle else line
        else:
            result.status, result.error = "invalid", entry.error
        return result

    @property
    def exit_code(self) -> int:
        return 0 if self.status in self._SUCCESSES else 2 if self.status == "invalid" else 1

    @property
    def grid(self) -> list[list[int]] | None:
        """What the result shows, as rows of numbers: the solution, if `solve` found one."""
        return self._plugin.to_rows(self._shown) if self._shown else None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array(self.grid, dtype)

    def _repr_svg_(self) -> str | None:
        """Jupyter draws this."""
        card = self.card()
        return to_svg(framed(card, "")).decode() if card else None

    def record(self) -> dict[str, Any]:
        """The JSON record."""
        record: dict[str, Any] = {"schema": SCHEMA}
        for column in fields(self):
            value = getattr(self, column.name)
            if not column.name.startswith("_") and not (value is None and column.metadata):
                record[column.name] = _plain(value)
        return record

    def line(self) -> str:
        """What the `line` format prints."""
        return self.status

    def brief(self) -> str:
        """The line for people, among those of many puzzles."""
        line = self.line()
        words = [line] if self.status in (line, *_GOOD) else [line, self.status]
        return "  ".join([*words, *filter(None, [self.error or self.message])])

    def report(self) -> list[str]:
        """The lines for people, under the picture of one puzzle."""
        reason = self.error or self.message
        return [f"{self.status.capitalize()}{': ' + reason if reason else '.'}"]

    def narration(self) -> list[Step]:
        """The steps for people, above the picture."""
        return []

    def scene(self) -> Scene | None:
        """The picture, with the cells that matter highlighted."""
        if self._shown is None:
            return None
        scene = scene_of(self._plugin, self._shown)
        scene.highlights.update(self._marks)
        return scene

    def card(self) -> Card | None:
        """The picture with its words, for SVG, PNG and PDF."""
        if not (scene := self.scene()):
            return None
        stored = next((grade for grade in GRADES if grade == self._entry.record.get("grade")), None)
        label = [getattr(self, "grade", None) or stored, self.id]
        return Card(
            scene,
            "  ·  ".join(str(part) for part in label if part is not None),
            sentence(self.message or ""),
            self._plugin.draw(self._solved) if self._solved else None,
            self.kind,
            self._plugin.summary,
        )

    def blame(self, status: str, message: str, cells: list[Cell], names: list[str]) -> None:
        self.status, self.message = status, message
        self.conflict = names or [cell_name(cell) for cell in cells]
        self._marks = dict.fromkeys(cells, "alert")


def _plain(value: Any) -> Any:
    if isinstance(value, list) and value and isinstance(value[0], Step):
        return [step.record() for step in value]
    return asdict(value) if isinstance(value, Stats) else value


def tally(stats: Stats) -> str:
    """`57 steps: 50 hidden-single and 7 naked-single.`"""
    parts = [f"{count:,} {rule}" for rule, count in stats.rules.items()]
    for count, noun, plural in [
        (stats.branches, "branch", "branches"),
        (stats.backtracks, "backtrack", ""),
        (stats.guesses, "guess", "guesses"),
        (stats.searches, "hand-over to clause learning", "hand-overs to clause learning"),
    ]:
        parts += [counted(count, noun, plural)] if count else []
    return f"{counted(stats.steps, 'step')}{': ' if parts else ''}{listing(parts, most=100)}."
