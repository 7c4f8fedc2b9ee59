"""A kind's drawing, with the pencil marks that every kind with a keypad gets."""

from collections.abc import Mapping
from typing import Any

from puzzlekit._kind import Kind
from puzzlekit._model.model import Model
from puzzlekit._model.position import Position
from puzzlekit._render.scene import Scene


def scene_of(
    kind: Kind[Any],
    position: Position[Any],
    marks: Mapping[int, int] | None = None,
    model: Model | None = None,
) -> Scene:
    """Unless they are given, marks are drawn only once one says something that values do not."""
    scene = kind.draw(position)
    if marks or position.removed:
        model = model or kind.model(position.puzzle)
        keys = kind.controls.keys(model)
        for variable, held in (marks or position.marks(model)).items() if keys else ():
            labels = [label * (held >> value & 1) for value, label in keys.items()]
            scene.pencil(model.cells(variable)[0], labels)
    return scene
