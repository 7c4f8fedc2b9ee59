"""A simulated sudoku app, which draws its screen and reacts to taps."""

import io
from dataclasses import dataclass, field
from functools import cache

from PIL import Image, ImageDraw, ImageFont

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
OTHER = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
#: Seven cells short of the end, for the tests that need no whole game.
NEARLY = "".join("." if c in (2, 6, 17, 22, 46, 54, 58) else d for c, d in enumerate(SOLUTION))

LIGHT = {"paper": "white", "clue": "black", "own": "#2962ff", "lit": "#bbdefb", "key": "#e8eaf6"}
DARK = {"paper": "#16181d", "clue": "#eeeeee", "own": "#6fa8ff", "lit": "#37474f", "key": "#2a2e38"}
#: Each key's (column, row).
PADS = {
    "row": [(i, 0) for i in range(9)],
    "block": [(i % 3, i // 3) for i in range(9)],
    "calculator": [(i % 3, 2 - i // 3) for i in range(9)],
    "5+4": [(i % 5, i // 5) for i in range(9)],
    "5+4 centred": [(i % 5 + i // 5 / 2, i // 5) for i in range(9)],
    "two columns": [(i // 5, i % 5) for i in range(9)],
}
font = cache(ImageFont.load_default)


@dataclass
class App:
    puzzle: str = NEARLY
    own: dict = field(default_factory=dict)  # the player's digits, by cell
    size: tuple = (540, 1080)
    capture: tuple | None = None  # the screenshot's size, where it is not the display's
    letterbox: bool = False
    theme: dict = field(default_factory=LIGHT.copy)
    pad: str = "row"
    labels: str = "123456789"
    counts: bool = False
    used_up: str = "stay"  # or what a finished digit's key does: "hide", "close up", "move on"
    digit_first: bool = False
    pencil: bool = False
    cell: int | None = None
    digit: int | None = None
    victory: bool = False
    interruption: tuple | None = None  # after how many taps, and what
    missed_taps: tuple = ()
    lag: int = 0  # how many screenshots after a tap are stale

    def __post_init__(self):
        self.taps = self.stray_taps = self.mistakes = self.stale = 0
        self.notes, self.frame = set(), None
        width, height = self.size
        self.pitch = 0.1 * min(width, height)
        self.left, self.top = self.pitch / 2, self.pitch * (2 if height > width else 0.5)

    @property
    def grid(self):
        return "".join(str(self.own.get(cell, clue)) for cell, clue in enumerate(self.puzzle))

    @property
    def cover(self):
        if self.interruption and self.taps >= self.interruption[0]:
            return self.interruption[1]
        return "victory" if self.victory and self.grid == SOLUTION else None

    @property
    def keys(self):
        """The centre of each key that shows."""
        width, height = self.size
        places = PADS[self.pad]
        left, top = (0, 12.5 * self.pitch) if height > width else (10 * self.pitch, 2 * self.pitch)
        step = (width - left) / (max(column for column, _ in places) + 1)
        centres = [(left + (c + 0.5) * step, top + 1.5 * r * self.pitch) for c, r in places]
        digits = [d for d in range(1, 10) if self.used_up == "stay" or self.missing(d)]
        if self.used_up == "close up":
            return dict(zip(digits, centres, strict=False))
        return {digit: centres[digit - 1] for digit in digits}

    def missing(self, digit):
        return 9 - self.grid.count(str(digit))

    def tap(self, x, y):
        covered = self.cover
        self.taps += 1
        self.stale = self.lag
        column, row = (x - self.left) // self.pitch, (y - self.top) // self.pitch
        reach = self.pitch / 2
        keys = [d for d, (a, b) in self.keys.items() if max(abs(x - a), abs(y - b)) < reach]
        if self.taps in self.missed_taps:
            return
        if not covered and 0 <= row < 9 and 0 <= column < 9:
            self.tap_cell(int(9 * row + column))
        elif not covered and keys:
            self.tap_key(keys[0])
        else:
            self.stray_taps += 1

    def tap_cell(self, cell):
        if not self.digit_first:
            self.cell = cell
        elif self.digit:
            self.write(cell, self.digit)
            if self.used_up == "move on" and not self.missing(self.digit):
                self.digit = next((d for d in range(1, 10) if self.missing(d)), None)

    def tap_key(self, digit):
        if self.digit_first:
            self.digit = None if self.digit == digit else digit
        elif self.cell is not None:
            self.write(self.cell, digit)

    def write(self, cell, digit):
        if self.puzzle[cell] != ".":
            return
        if self.pencil:
            self.notes ^= {(cell, digit)}
        elif self.own.get(cell) == digit:
            del self.own[cell]
        else:
            self.own[cell] = digit
            self.mistakes += str(digit) != SOLUTION[cell]

    def screenshot(self):
        if self.stale and self.frame:
            self.stale -= 1
            return self.frame
        image = self.draw()
        if self.letterbox:
            bars = Image.new("RGB", self.capture)
            bars.paste(image, [(a - b) // 2 for a, b in zip(self.capture, self.size, strict=True)])
            image = bars
        file = io.BytesIO()
        image.resize(self.capture or self.size).save(file, "PNG", compress_level=1)
        self.frame = file.getvalue()
        return self.frame

    def draw(self):
        if self.cover == "another puzzle":
            return App(OTHER, size=self.size).draw()
        image = Image.new("RGB", self.size, self.theme["paper"])
        pen = ImageDraw.Draw(image)
        if self.cover in ("advert", "victory"):
            self.text(pen, (self.size[0] / 2, self.size[1] / 2), self.cover, 1)
            return image
        self.text(pen, (self.size[0] - self.pitch, self.pitch / 3), "12:34", 0.3)
        self.draw_cells(pen)
        self.draw_lines(pen)
        if self.cover != "banner":
            self.draw_pad(pen)
        return image.point(lambda level: level * 0.6) if self.cover == "dimmed" else image

    def draw_cells(self, pen):
        for cell, digit in enumerate(self.grid):
            x, y = self.centre(cell)
            if cell == self.cell or digit == str(self.digit):
                half = self.pitch / 2
                pen.rectangle((x - half, y - half, x + half, y + half), self.theme["lit"])
            if digit != ".":
                self.text(pen, (x, y), digit, 0.7, "own" if cell in self.own else "clue")
        for cell, digit in self.notes:
            (x, y), (row, column) = self.centre(cell), divmod(digit - 1, 3)
            step = 0.3 * self.pitch
            self.text(pen, (x + (column - 1) * step, y + (row - 1) * step), digit, 0.26)

    def draw_lines(self, pen):
        side = 9 * self.pitch
        for line in range(10):
            x, y = self.left + line * self.pitch, self.top + line * self.pitch
            width = max(1, round(self.pitch * (0.02 if line % 3 else 0.05)))
            pen.line((x, self.top, x, self.top + side), "grey", width)
            pen.line((self.left, y, self.left + side, y), "grey", width)

    def draw_pad(self, pen):
        half = 0.48 * self.pitch
        for digit, (x, y) in self.keys.items():
            colour = self.theme["lit" if digit == self.digit else "key"]
            pen.rounded_rectangle((x - half, y - half, x + half, y + 1.6 * half), half / 3, colour)
            self.text(pen, (x, y), self.labels[digit - 1], 0.7, "own")
            if self.counts:
                self.text(pen, (x, y + 1.1 * half), self.missing(digit), 0.28)

    def centre(self, cell):
        row, column = divmod(cell, 9)
        return self.left + (column + 0.5) * self.pitch, self.top + (row + 0.5) * self.pitch

    def text(self, pen, centre, text, size, colour="clue"):
        pen.text(centre, str(text), self.theme[colour], font(round(size * self.pitch)), "mm")
