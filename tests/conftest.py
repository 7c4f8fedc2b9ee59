import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpus():
    """The folder of published puzzles, which is not part of the project."""
    folder = os.environ.get("PUZZLEKIT_CORPUS")
    if not folder:
        pytest.skip("PUZZLEKIT_CORPUS is not set")
    return Path(folder)
