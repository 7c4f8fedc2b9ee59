"""What a user may choose about a picture or a booklet."""

from dataclasses import dataclass
from pathlib import Path

from puzzlekit._errors import UsageError

PAPERS = ("a4", "letter")
MOST_PER_PAGE = 24
_MOST_TITLE = 200


@dataclass(frozen=True)
class Layout:
    title: str = ""
    paper: str = PAPERS[0]
    per_page: int | None = None
    font: Path | None = None

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise UsageError(f"the paper must be {' or '.join(PAPERS)}")
        if self.per_page is not None and not 1 <= self.per_page <= MOST_PER_PAGE:
            raise UsageError(f"a page holds 1 to {MOST_PER_PAGE} puzzles")
        if len(self.title) > _MOST_TITLE:
            raise UsageError(f"a title may have at most {_MOST_TITLE} characters")
