import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from puzzlekit._cli.main import main


@pytest.fixture(scope="session")
def corpus():
    """The folder of published puzzles, which is not part of the project."""
    folder = os.environ.get("PUZZLEKIT_CORPUS")
    if not folder:
        pytest.skip("PUZZLEKIT_CORPUS is not set")
    return Path(folder)


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def records(self):
        return [json.loads(line) for line in self.lines]


class Cli:
    """`cli("solve", "sudoku", "-", stdin=text)` runs the command in this process."""

    def __call__(self, *arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        piped = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "utf-8")
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.setattr(sys, "stdin", piped)
            code = main([str(argument) for argument in arguments])
        return Run(code, *(s.buffer.getvalue().decode(errors="replace") for s in (out, err)))

    def read(self, kind, text, *options):
        """The line form of each puzzle in a text or a file, or the error in its place."""
        source, piped = (text, "") if isinstance(text, Path) else ("-", text)
        run = self("convert", kind, source, "--format", "json", *options, stdin=piped)
        return [r.get("error") or r.get("position") or r["puzzle"] for r in run.records]

    def spawn(self, *arguments, stdin="", **environment):
        """Run it in a process of its own, with these environment variables added."""
        done = subprocess.run(
            [sys.executable, "-m", "puzzlekit", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1"} | environment,
            timeout=300,
        )
        return Run(done.returncode, done.stdout, done.stderr)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """The command line as a user has it, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    for name in ("PUZZLEKIT_DEBUG", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return Cli()
