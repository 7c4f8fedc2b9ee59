"""The slow answers, which need the solver. They run in worker processes."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlekit._engine.game import play
from puzzlekit._engine.trace import Step, Trace
from puzzlekit._errors import InvalidPuzzle, UsageError
from puzzlekit._formats.format import Entry
from puzzlekit._model.position import Position
from puzzlekit._registry import find
from puzzlekit._sources.pictures import parse_corrections
from puzzlekit._sources.reader import Reader
from puzzlekit._sources.source import Source
from puzzlekit._tasks import check as checking
from puzzlekit._tasks import hint as hinting
from puzzlekit._tasks.generate import generate
from puzzlekit._tasks.request import fresh_seed, request_for
from puzzlekit._tasks.result import Result, tally
from puzzlekit._tasks.settings import Settings
from puzzlekit._tasks.solve import outcomes, reached, solve
from puzzlekit._tasks.start import resume
from puzzlekit._web.table import MOST_CELLS, Table
from puzzlekit._web.views import Json, Mark, marks_of, picture
from puzzlekit._words import counted, sentence

_SECONDS = 20
_MOST_REPLAY = 16 << 20  # characters of positions


class _ReplayFull(Exception):
    pass


def new(kind: str, difficulty: str, size: str, seed: str, options: Json) -> Json:
    if seed and not seed.strip().isdecimal():
        raise UsageError("a seed is a whole number")
    settings = Settings(find(kind), options, seed=int(seed[:20]) if seed else fresh_seed())
    request = request_for(settings, size.strip() or None, difficulty or None)
    if request.size and request.size[0] * request.size[1] > MOST_CELLS:
        raise UsageError(f"the page plays puzzles of up to {MOST_CELLS:,} cells")
    made = generate(settings, request, 0, rated=False)
    level = made.grade or request.difficulty or "any"
    return {"puzzle": made.puzzle, "moves": "", "label": f"{level}, seed {settings.seed}"}


def open_file(kind: str, name: str, options: Json, corrections: str, data: bytes) -> Json:
    """The first puzzle of an upload. Its name only says what format it may be in."""
    settings, notices = Settings(find(kind), options), list[str]()
    sure = parse_corrections((corrections,))
    reader = Reader(settings.kind, settings.options, None, notices.append, sure)
    entries = list(islice(Source(Path(name) if name else None, data=data).entries(reader), 2))
    if not entries or not (position := entries[0].position):
        raise InvalidPuzzle(entries[0].error if entries else "there is no puzzle in this")
    notices += ["There are several puzzles in this; here is the first."] * (len(entries) > 1)
    if photo := entries[0].photo:
        notices += [
            "This is what the picture shows; compare the two.",
            *map("{}.".format, photo.sighting.changes),
        ]
        notices += ["The marked cells were hard to read."] * bool(photo.sighting.doubtful)
    table = Table.of(settings.kind, position)
    return {
        "puzzle": settings.kind.write(position.puzzle),
        "moves": table.moves,
        "label": str(entries[0].id or name)[:80],
        "message": " ".join(map(sentence, notices)),
        "isPicture": bool(photo),
        "marks": marks_of(dict.fromkeys(photo.sighting.doubtful if photo else (), "alert")),
    }


def check(kind: str, puzzle: str, moves: str) -> Json:
    table = Table.read(kind, puzzle, moves)
    result = _check(table, table.position)
    if result.status not in ("solved", "multiple"):
        return _verdict(result)
    if (noted := table.with_notes_as_moves()) and (doubt := _check(table, noted)).conflict:
        return _verdict(doubt) | {"message": f"Look at your pencil marks: {doubt.message}"}
    hidden = table.kind.hidden
    good = "Nothing contradicts what you can see." if hidden else "This can still be completed."
    return {"good": True, "message": good, "marks": []}


def _check(table: Table, position: Position[Any]) -> Result:
    """A game is judged by what is visible, so that checking gives nothing away."""
    game = table.game()
    return checking.check(_settings(table), Entry(game.position() if game else position))


def hint(kind: str, puzzle: str, moves: str) -> Json:
    table = Table.read(kind, puzzle, moves)
    position = _trusted(table)
    result = hinting.hint(_settings(table), Entry(position))
    if not (step := result._told) or not (move := result._move):
        return _verdict(result)
    if game := table.game():
        for variable, value in move.set:
            game.play(variable, value)
    after = table.at(game.moves() if game else position.after(move.set, move.remove))
    needs_marks = step.remove and position is table.position and table.keys
    note = ""
    if position is table.position and table.with_notes_as_moves():
        note = "Your pencil marks rule out too much, so this ignores them. Check shows where."
    elif needs_marks and table.notes:
        note = "This step needs all the pencil marks, so taking it replaces yours."
    return {
        "note": note,
        "rule": step.rule,
        "text": step.text,
        "where": marks_of(dict.fromkeys(step.cells, "reason")),
        "marks": _marks(step),
        "before": table.typed("fill", (0, 0), 0).moves if needs_marks else moves,
        "after": after.moves,
    }


def easy(kind: str, puzzle: str, moves: str) -> Json:
    """Take every step of the lowest grade."""
    table, trace = Table.read(kind, puzzle, moves), Trace()
    position, settings = _trusted(table), _settings(table)
    if (result := _check(table, position)).status not in ("solved", "multiple"):
        return _verdict(result)
    ladder = settings.ladder().below(table.kind.floors[0])
    game = table.game()
    with outcomes(result, settings, position) as deadline:
        state = resume(table.kind, game.position() if game else position, deadline)
        if game:
            play(game, state, ladder, trace, deadline, search=False, policy=None)
        else:
            ladder.climb(state, trace, deadline, table.kind.floors[0])
        after = table.at(game.moves() if game else reached(position, state))
        if not trace.stats.steps or after.moves == table.moves:
            return {"message": "No easy step is left. Try a hint.", "marks": []}
        return {"after": after.moves, "message": f"Took {tally(trace.stats)}", "marks": []}
    return _verdict(result)


def watch(kind: str, puzzle: str, moves: str) -> Json:
    """The solver's steps from the start, each with the position after it."""
    table, room = Table.read(kind, puzzle, ""), _MOST_REPLAY
    steps: list[Json] = []

    def keep(step: Step, position: Position[Any]) -> None:
        nonlocal room
        frame = {
            "puzzle": table.kind.write(position.puzzle),
            "moves": replace(table, position=position).at(position).moves,
        }
        if (room := room - sum(map(len, frame.values()))) < 0:
            raise _ReplayFull
        told = {"type": step.type, "rule": step.rule, "text": step.text, "depth": step.depth}
        steps.append(told | frame | {"marks": _marks(step)})

    with suppress(_ReplayFull):
        result = solve(_settings(table), Entry(table.position), keep)
        return {"steps": steps, "message": Result.report(result)[0]}
    return {"steps": steps, "message": f"Only the first {counted(len(steps), 'step')} are shown."}


def overlay(kind: str, puzzle: str, moves: str, marks: list[Mark]) -> Json:
    table = Table.read(kind, puzzle, moves)
    return picture(table, marks, table.kind.controls.overlaid(table.position))


def _settings(table: Table) -> Settings:
    return Settings(table.kind, timeout=_SECONDS)


def _trusted(table: Table) -> Position[Any]:
    """The position with what its pencil marks rule out, unless they rule out too much."""
    noted = table.with_notes_as_moves()
    return noted if noted and not _check(table, noted).conflict else table.position


def _marks(step: Step) -> list[Mark]:
    fill = "target" if step.type == "deduction" else "alert"
    return marks_of(dict.fromkeys(step.cells, "reason") | dict.fromkeys(step.targets, fill))


def _verdict(result: Result) -> Json:
    message = result.report()[0] if result.conflict else sentence(result.message or result.status)
    return {"good": not result.conflict, "message": message, "marks": marks_of(result._marks)}
