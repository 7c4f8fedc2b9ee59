"""Reading what a user asks to have made."""

import re
import secrets

from puzzlekit._errors import UsageError
from puzzlekit._kind import Request
from puzzlekit._tasks.settings import Settings
from puzzlekit._words import quoted

Size = str | int | tuple[int, int] | None


def request_for(settings: Settings, size: Size, difficulty: str | float | None) -> Request:
    level = None if difficulty is None else str(difficulty).strip().lower()
    return Request(_parse_size(size), level, settings.options)


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return secrets.randbelow(10**9)


def _parse_size(size: Size) -> tuple[int, int] | None:
    if size is None:
        return None
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    match = re.fullmatch(r"\s*([1-9][0-9]{0,8})(?:\s*[xX\u00d7]\s*([1-9][0-9]{0,8}))?\s*", text)
    if not match:
        raise UsageError(f"a size is WxH, or N for a square, and not {quoted(text)}")
    return int(match[1]), int(match[2] or match[1])
