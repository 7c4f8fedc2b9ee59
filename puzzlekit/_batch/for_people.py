"""A result in the `text` format."""

from puzzlekit._formats.format import Photo
from puzzlekit._render.scene import SMALL, Scene, Text, centre
from puzzlekit._render.terminal import to_terminal
from puzzlekit._tasks.result import Result

_DEEPEST_INDENT = 12


def in_brief(result: Result) -> str:
    return "\n".join([*_steps(result), result.brief()])


def in_full(result: Result, colour: bool, unicode: bool) -> str:
    parts, scene = [], result.scene()
    if photo := result._entry.photo:
        read = result._plugin.draw(photo.sighting.position)
        scene = None if scene == read else scene
        parts.append(
            f"Read from the picture:\n{to_terminal(_doubted(read, photo), colour, unicode)}"
        )
    parts += ["\n".join(_steps(result)), to_terminal(scene, colour, unicode) if scene else ""]
    return "\n\n".join(filter(None, [*parts, "\n".join(result.report())]))


def _steps(result: Result) -> list[str]:
    return [
        f"{number:4}. {'  ' * min(step.depth, _DEEPEST_INDENT)}[{step.rule}] {step.text}"
        for number, step in enumerate(result.narration(), 1)
    ]


def _doubted(scene: Scene, photo: Photo) -> Scene:
    """The scene with a question mark in each doubtful cell."""
    scene.add(*(Text(centre(cell), "?", "ink", SMALL) for cell in photo.sighting.doubtful))
    scene.highlight(photo.sighting.doubtful, "alert")
    return scene
