"""Hashi, also called Hashiwokakero or Bridges."""

from puzzlekit_hashi._kind import Hashi

__all__ = ["Hashi"]
