"""Hashi, as the core sees it."""

from collections.abc import Mapping
from typing import Any

from puzzlekit.plugin import InvalidPuzzle, Kind, Model, Position, Scene, quoted
from puzzlekit_hashi._draw import draw
from puzzlekit_hashi._formats import FORMATS
from puzzlekit_hashi._formats.ids import parse_game_id, write_game_id
from puzzlekit_hashi._model import model_of
from puzzlekit_hashi._puzzle import HashiPosition, Puzzle
from puzzlekit_hashi._rules import LADDER
from puzzlekit_hashi._sea import Sea


class Hashi(Kind[Puzzle]):
    """Join the islands with bridges that match their numbers, never cross, and connect them all."""

    name = "hashi"
    rules = LADDER
    free_rules = False
    formats = FORMATS

    def model(self, puzzle: Puzzle) -> Model:
        return model_of(puzzle)

    def view(self, model: Model, puzzle: Puzzle) -> Sea:
        return Sea(model, puzzle)

    def parse(self, text: str) -> Puzzle:
        return self.parse_line(text).puzzle

    def parse_line(self, text: str) -> HashiPosition:
        if (position := parse_game_id(text)) is None:
            raise InvalidPuzzle(f"{quoted(text)} is not a game ID")
        return position

    def write(self, puzzle: Puzzle) -> str:
        return write_game_id(Position(puzzle))

    def line(self, position: HashiPosition) -> str:
        return write_game_id(position)

    def from_record(self, record: Mapping[str, Any]) -> HashiPosition | str | None:
        return super().from_record(record) or record.get("problem")

    def draw(self, position: HashiPosition) -> Scene:
        return draw(position)
