"""Reading an unstarted hashi from a screenshot. Importing this loads OpenCV."""

from puzzlekit_hashi._picture.reading import recognise

__all__ = ["recognise"]
