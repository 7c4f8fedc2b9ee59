import shutil
import threading

import pytest

from tests.android.app import App
from tests.android.server import Server


@pytest.fixture
def server(monkeypatch):
    """The only server that adb can reach. With a numeric address, adb never starts its own."""
    if not shutil.which("adb"):
        pytest.skip("adb is not installed")
    pytest.importorskip("cv2", reason="the vision extra is not installed")
    # The simulated app answers at once, so there is nothing to wait for.
    monkeypatch.setattr("puzzlekit_sudoku._android.player.PATIENCE", 0)
    with Server() as server:
        server.app = App()
        monkeypatch.setenv("ADB_SERVER_SOCKET", server.address)
        monkeypatch.delenv("ANDROID_SERIAL", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def play(server, cli):
    """`play(app, "--dry-run")` runs the command on a phone that shows this app."""

    def play(app, *options):
        server.app = app
        return cli("sudoku", "android", *options)

    return play
