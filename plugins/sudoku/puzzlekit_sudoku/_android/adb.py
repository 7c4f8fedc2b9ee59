"""Talking to a phone through the `adb` program."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from puzzlekit import PuzzlekitError
from puzzlekit.plugin import listing, quoted

#: Seconds for one call. Starting adb's server, or a batch of slow taps, takes several.
TIMEOUT = 30.0
_PNG = b"\x89PNG\r\n\x1a\n"
_LONGEST_QUOTE = 200

_NO_ADB = (
    "adb is not on the PATH; install Android's platform tools "
    "(apt install adb, or brew install android-platform-tools)"
)
_NO_DEVICE = (
    "adb sees no device; connect the phone, unlock it, "
    "and turn on USB debugging in its Developer options"
)
_DENIED = (
    'the phone denied the tap; in its Developer options, turn on "USB debugging (Security '
    'settings)" or whatever else allows simulated input, and restart it'
)
_REMEDIES = {
    "unauthorized": 'is unauthorized; unlock it and accept "Allow USB debugging?"',
    "offline": "is offline; unplug it and connect it again, or run: adb reconnect offline",
    "no permissions": "gives this user no permissions; add a udev rule for it, and plug it in anew",
}


class Size(NamedTuple):
    width: int
    height: int


@dataclass(frozen=True)
class Phone:
    serial: str

    def screenshot(self) -> bytes:
        """A PNG. A phone with several displays prints a warning before it."""
        done = self._call("exec-out", "screencap", "-p")
        if (start := done.stdout.find(_PNG)) < 0:
            raise self._failure("take a screenshot", done)
        return done.stdout[start:]

    def size_override(self) -> Size | None:
        """The size that `wm size` has forced on the display, if it has and the phone will say."""
        match = re.search(
            r"Override size: ([1-9]\d*)x([1-9]\d*)", _said(self._call("shell", "wm", "size"))
        )
        return Size(int(match[1]), int(match[2])) if match else None

    def tap(self, points: Iterable[tuple[int, int]]) -> None:
        done = self._call("shell", " && ".join(f"input tap {x} {y}" for x, y in points))
        # Before Android 7, the shell's exit code is lost and only its words show a denial.
        if re.search("SecurityException|INJECT_EVENTS", _said(done)):
            raise PuzzlekitError(_DENIED)
        if done.returncode:
            raise self._failure("tap", done)

    def _call(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return _adb("-s", self.serial, *arguments)

    def _failure(self, action: str, done: subprocess.CompletedProcess[bytes]) -> PuzzlekitError:
        return PuzzlekitError(
            f"adb could not {action} ({_complaint(done)}); check that the phone is still "
            "connected and unlocked, and that its Developer options allow USB debugging "
            "and simulated input"
        )


def connect(serial: str | None) -> Phone:
    """The phone with this serial, or the one that adb's own variable names, or the only one."""
    states = _devices()
    serial = serial or os.environ.get("ANDROID_SERIAL")
    if not states:
        raise PuzzlekitError(_NO_DEVICE)
    if not serial and len(states) > 1:
        raise PuzzlekitError(f"adb sees several devices, {listing(states)}; pick one with --serial")
    serial = serial or next(iter(states))
    if serial not in states:
        others = listing(states, "or")
        raise PuzzlekitError(f"adb sees no device {quoted(serial)}; give --serial {others}")
    if (state := states[serial].partition(" (")[0].partition(";")[0]) != "device":
        remedy = _REMEDIES.get(state, f"is not ready ({state}); wait for Android to start")
        raise PuzzlekitError(f"the device {serial} {remedy}")
    return Phone(serial)


def _devices() -> dict[str, str]:
    """Each device's state, by its serial."""
    done = _adb("devices")
    if done.returncode:
        raise PuzzlekitError(
            f"adb could not list devices ({_complaint(done)}); see that `adb devices` works"
        )
    return dict(re.findall(r"^(.+)\t([^\r\n]+)", done.stdout.decode(errors="replace"), re.M))


def _adb(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    if not (program := shutil.which("adb")):
        raise PuzzlekitError(_NO_ADB)
    try:
        return subprocess.run(
            [program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT
        )
    except subprocess.TimeoutExpired:
        raise PuzzlekitError(
            f"adb gave no answer in {TIMEOUT:g} s; unplug the phone and connect it again"
        ) from None
    except OSError as error:
        raise PuzzlekitError(f"{program} does not run ({error.strerror}); reinstall it") from error


def _said(done: subprocess.CompletedProcess[bytes]) -> str:
    return (done.stderr + done.stdout).decode(errors="replace")


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    words = " ".join(_said(done).split())
    return quoted(words, _LONGEST_QUOTE) if words else f"exit code {done.returncode}, and no output"
