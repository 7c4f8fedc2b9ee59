"""The example plugins, which have no JavaScript, found through their own entry points."""

import os
import re
import tomllib
from pathlib import Path

import pytest
from pypdf import PdfReader

import puzzlekit
from puzzlekit_akari import Akari
from puzzlekit_futoshiki import Futoshiki

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def installed(tmp_path):
    """Environment variables under which both examples count as installed."""
    for example in ("akari", "futoshiki"):
        project = tomllib.loads((EXAMPLES / example / "pyproject.toml").read_text())["project"]
        (info := tmp_path / f"puzzlekit_{example}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
        ((group, points),) = project["entry-points"].items()
        (info / "entry_points.txt").write_text(f"[{group}]\n{example} = {points[example]}\n")
    folders = [tmp_path, EXAMPLES / "akari", EXAMPLES / "futoshiki"]
    return {"PYTHONPATH": os.pathsep.join(map(str, folders))}


@pytest.mark.parametrize("name", ["akari", "futoshiki"])
def test_an_example_is_short_and_makes_a_booklet(cli, installed, name):
    (source,) = (EXAMPLES / name).glob("puzzlekit_*/*.py")
    assert len(source.read_text().splitlines()) <= 150
    request = ("--difficulty", "easy", "--count", 3, "--seed", 1)
    assert cli.spawn("generate", name, *request, "-o", "book.pdf", **installed).code == 0
    text = "".join(page.extract_text() for page in PdfReader("book.pdf").pages)
    assert text.count("easy") == 3 and "Solutions" in text


@pytest.mark.parametrize("kind", [Akari(), Futoshiki()], ids=lambda kind: kind.name)
def test_an_example_is_won_in_the_browser(player, serve, installed, kind):
    with serve(kind.name, "--seed", 1, "--port", 0, env=os.environ | installed) as address:
        me = player(address)
        solution = puzzlekit.solve(kind, me.start(kind.name, "medium", 5, 3)).solution
        for stage in ("Hint", "Explain", "Do it"):
            me.push(stage)
        assert me.moves
        me.push("Undo")
        for row, column, value in re.findall(r"r(\d)c(\d)=([1-9])", solution):
            me.click(int(row), int(column))
            if kind.name == "futoshiki":
                me.keys(value)
        me.sees("Solved!")
