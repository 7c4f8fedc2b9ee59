"""What came of playing a phone."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class AndroidResult:
    """`status` is `solved`, `ok` for a dry run, `multiple`, `unsolvable` or `stuck`.

    `message` says what happened, and what to do about it.
    """

    serial: str
    #: The grid as it was read, and its one solution, in line form.
    puzzle: str
    solution: str | None = None
    status: str = "stuck"
    message: str = ""
    #: Whether the last screenshot showed the whole solution. A victory screen can hide it.
    confirmed: bool = False
    #: How many digits were seen to go in, and how many taps were sent.
    entered: int = 0
    taps: int = 0
    #: `cell-first` or `digit-first`, once the app has shown which it is.
    order: str | None = None
    #: Where a dry run drew its plan.
    picture: Path | None = None

    @property
    def exit_code(self) -> int:
        return 0 if self.status in ("solved", "ok") else 1


class Stuck(Exception):
    """It would not be safe to tap any more. The message says why."""
