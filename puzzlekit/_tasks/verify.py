"""Judging someone else's answer."""

import json
import re
from dataclasses import dataclass
from typing import Any

from puzzlekit._errors import InvalidPuzzle
from puzzlekit._formats.format import Entry
from puzzlekit._model.bits import lowest
from puzzlekit._model.constraint import Contradiction
from puzzlekit._model.position import Position
from puzzlekit._sources.reader import Reader
from puzzlekit._tasks.result import Result
from puzzlekit._tasks.settings import Settings
from puzzlekit._words import counted


@dataclass(kw_only=True)
class Verdict(Result):
    """The status is `correct`, `wrong` or `incomplete`."""

    answer: str | None = None


def verify(settings: Settings, entry: Entry) -> Verdict:
    """Judge the record's `answer`, or its `solution` if it has none. Any valid one is correct."""
    result = Verdict.of(settings.kind, entry)
    if not entry.position:
        return result
    if "answer" not in entry.record and "solution" not in entry.record:
        result.status, result.error = "invalid", "there is no `answer` beside this puzzle"
        return result
    answer = entry.record.get("answer", entry.record.get("solution"))
    is_text = answer is None or isinstance(answer, str)
    result.answer = answer if is_text else json.dumps(answer, default=str)
    try:
        result.status, result.message = _judge(settings, entry.position.puzzle, answer, result)
    except InvalidPuzzle as error:
        result.status, result.message = "wrong", f"{str(error).removeprefix('line 1: ')}."
    return result


def _judge(settings: Settings, puzzle: Any, given: Any, result: Verdict) -> tuple[str, str | None]:
    kind = settings.kind
    if given and isinstance(given, list) and not any(isinstance(row, str) for row in given):
        answer = Reader(kind, settings.options).rows(given)
    else:
        answer = _read(settings, puzzle, result.answer or "")
    result._shown = answer
    model, candidates = kind.model(puzzle), kind.answer(puzzle, answer)
    for variable, mask in enumerate(candidates):
        given = 1 << model.givens[variable] if variable in model.givens else -1
        if not mask & given & model.candidates[variable]:
            return "wrong", f"the answer changes the clue at {model.name(variable)}."
    gaps = [variable for variable, mask in enumerate(candidates) if mask & (mask - 1)]
    broken = None if gaps else model.broken([mask.bit_length() - 1 for mask in candidates])
    # Without a keypad, players leave a cell blank to mean its lowest value.
    is_blank_a_value = not kind.hidden and not kind.controls.keys(model)
    if gaps and is_blank_a_value and not model.broken([lowest(mask) for mask in candidates]):
        return "correct", None
    for constraint in model.constraints if gaps else ():
        try:
            constraint.narrow(candidates)
        except Contradiction:
            broken = broken or constraint
    if broken:
        return "wrong", f"the answer breaks {broken.label}."
    if gaps:
        return "incomplete", f"{counted(len(gaps), 'gap')}, such as {model.name(gaps[0])}."
    return "correct", None


def _read(settings: Settings, puzzle: Any, answer: str) -> Position[Any]:
    """An answer in any format, or only its moves."""
    if not answer.strip():
        raise InvalidPuzzle("the answer is empty")
    if own := settings.kind.parse_answer(puzzle, answer):
        return own
    if re.match(r"\s*r[0-9]+c[0-9]", answer, re.IGNORECASE):
        answer = " ".join([settings.kind.write(puzzle), *answer.split()])
    return Reader(settings.kind, settings.options).one(answer)
