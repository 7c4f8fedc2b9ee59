"""Hashi, also called Hashiwokakero or Bridges."""

from puzzlekit_hashi._kind import Hashi
from puzzlekit_hashi._sea import Sea

__all__ = ["Hashi", "Sea"]
