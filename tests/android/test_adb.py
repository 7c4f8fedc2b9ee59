"""Trouble with adb and with the phone."""

import subprocess
import sys

import pytest

from tests.android.app import SOLUTION, App


def assert_fails(run, words):
    assert run.code == 3 and words in run.err and "Traceback" not in run.err, run.err


def test_no_adb(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert_fails(cli("sudoku", "android"), "apt install adb")


@pytest.mark.parametrize(
    ("devices", "words"),
    [
        ({}, "turn on USB debugging"),
        ({"one": "device", "two": "device"}, "one and two; pick one with --serial"),
        ({"one": "unauthorized"}, "Allow USB debugging"),
        ({"one": "offline"}, "adb reconnect"),
        ({"one": "no permissions (user in plugdev group); see the manual"}, "udev"),
        ({"one": "recovery"}, "not ready"),
    ],
)
def test_no_usable_device(server, play, devices, words):
    server.devices = devices
    assert_fails(play(App()), words)


def test_a_serial_is_one_argument(server, play):
    serial = "my phone; (2)"
    server.devices[serial] = "device"
    assert_fails(play(App(), "--serial", "other"), "no device 'other'")
    assert play(App(SOLUTION), "--serial", serial).code == 0
    assert server.used == {serial}


@pytest.mark.parametrize("features", ["shell_v2", ""], ids=["new shell", "old shell"])
def test_a_denied_tap(server, play, features):
    server.denies_taps, server.features = True, features
    assert_fails(play(App()), "Security settings")


def test_a_warning_before_the_screenshot(server, play):
    server.warning = b"[Warning] Multiple displays were found, but no display id was specified!\n"
    assert play(App(SOLUTION)).code == 0


def test_a_phone_that_gives_no_screenshot(play):
    app = App()
    app.screenshot = lambda: b"Capturing failed.\n"
    assert_fails(play(app), "Capturing failed")


def test_a_phone_that_is_unplugged_midway(server, play):
    app = App()
    app.tap = lambda x, y: server.devices.clear()
    assert_fails(play(app), "still connected")


def test_a_phone_that_hangs(server, play, monkeypatch):
    monkeypatch.setattr("puzzlekit_sudoku._android.adb.TIMEOUT", 0.3)
    server.hangs = True
    assert_fails(play(App()), "no answer")


def test_without_opencv(server):
    def run(*arguments):
        script = (
            "import sys; sys.modules['cv2'] = None\n"
            "from puzzlekit._cli.main import main; sys.exit(main())"
        )
        command = [sys.executable, "-c", script, "sudoku", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    assert "android" in run("--help").stdout
    done = run("android")
    assert done.returncode == 3 and "needs the extra `vision`" in done.stderr
