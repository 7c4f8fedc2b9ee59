"""Synthetic cells: newsprint, apps, islands, bevelled tiles and keys."""

from random import Random

import cv2
import numpy as np

from puzzlekit._vision.arrays import Numbers, Pixels
from puzzlekit._vision.network import OTHER
from training.camera import photograph, screenshot
from training.canvas import Canvas, Colour, against, any_colour, mix
from training.glyphs import DIGITS, SIGNS, bitmap_faces, load_faces, pixelated
from training.strokes import pen_face

EMPTY = 0
_LABEL_WEIGHTS = (3.4, *[1] * 9, 1.1)
#: These read as digits when they are upside down.
_SYMMETRIC = "1689"
_SIDES = (
    (-0.5, -0.7, -0.5, 0.7),
    (0.5, -0.7, 0.5, 0.7),
    (-0.7, -0.5, 0.7, -0.5),
    (-0.7, 0.5, 0.7, 0.5),
)
_PENS, _PEN_SHARE = 300, 0.12
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


class Sampler:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.between = self.random.uniform
        self.faces, self.face_weights = load_faces()
        self.bitmaps = bitmap_faces()
        self.face = self.faces[0]
        self.pens = [pen_face(self.random) for _ in range(_PENS)]

    def sample(self) -> tuple[Pixels, int]:
        """A crop and its class."""
        styles = (self.newsprint, self.app, self.island, self.tile, self.key)
        [style] = self.random.choices(styles, (44, 34, 8, 7, 7))
        [label] = self.random.choices(range(OTHER + 1), _LABEL_WEIGHTS)
        [self.face] = self.random.choices(self.faces, self.face_weights)
        if self.chance(_PEN_SHARE):
            self.face = self.face | self.random.choice(self.pens)
        return style(label), label

    def newsprint(self, label: int) -> Pixels:
        paper = mix(_WHITE, any_colour(self.random), self.between(0.05, 0.4))
        black = mix(_BLACK, paper, self.between(0.05, 0.6))
        ink = against(self.random, paper, 60) if self.chance(0.25) else black
        canvas, height = Canvas(paper), self.random.triangular(0.32, 0.82, 0.42)
        if self.chance(0.3):
            self.show_through(canvas, mix(paper, ink, self.between(0.02, 0.13)))
        self.rule(canvas, paper, black)
        for _ in range(self.random.choice((0, 0, 0, 0, 0, 1, 1, 2))):
            self.blemish(canvas, paper, black)
        if label == EMPTY and self.chance(0.08):
            self.pencil(canvas, paper, ink)
        self.write(canvas, label, height, ink)
        return photograph(canvas.pixels, self.random, height)

    def app(self, label: int) -> Pixels:
        paper = any_colour(self.random)
        canvas, height = Canvas(paper), self.between(0.27, 0.8)
        self.neighbours(canvas, paper)
        if self.chance(0.15):
            paper = self.highlight(canvas, paper, max(0.36, 0.62 * height))
        ink = against(self.random, paper, self.random.choice((25, 60, 60)))
        self.rule(canvas, paper, against(self.random, paper))
        if self.chance(0.1):
            self.cage(canvas, mix(paper, ink, self.between(0.25, 1)))
        if label == EMPTY and self.chance(0.7):
            self.pencil(canvas, paper, ink)
        self.write(canvas, label, height, ink)
        if height > 0.4 and self.chance(0.08):
            return photograph(canvas.pixels, self.random, 0.7 * height)
        return screenshot(canvas.pixels, self.random, height)

    def island(self, label: int) -> Pixels:
        paper = any_colour(self.random)
        inside = paper if self.chance(0.5) else any_colour(self.random)
        ink, radius = against(self.random, inside, 70), self.between(0.33, 0.62)
        canvas, width = Canvas(paper), self.random.randint(1, 5)
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if self.chance(0.15):
                canvas.line(0, 0, x, y, ink, width)
            if self.chance(0.15):
                canvas.circle(x * 2.05 * radius, y * 2.05 * radius, radius, ink, width)
        canvas.circle(0, 0, radius, inside, -1)
        canvas.circle(0, 0, radius, ink if self.chance(0.85) else inside, width)
        height = max(0.28, radius * self.between(0.7, 1.3))
        self.write(canvas, label, height, ink, stray=0.015)
        return screenshot(canvas.pixels, self.random, height)

    def tile(self, label: int) -> Pixels:
        paper = mix((self.between(150, 235),) * 3, any_colour(self.random), self.between(0, 0.3))
        canvas, shade = Canvas(paper), mix(paper, _BLACK, self.between(0.15, 0.5))
        if self.chance(0.5):
            light = mix(paper, _WHITE, self.between(0.4, 1))
            self.bevel(canvas, paper, *self.random.sample((light, shade), 2))
        else:
            self.rule(canvas, paper, shade)
        height, ink = self.between(0.42, 0.78), against(self.random, paper, 35)
        if label in (EMPTY, OTHER) or self.chance(0.35):
            self.write(canvas, label, height, ink)
        else:
            canvas.stamp(self.blocky(str(label)), 0, 0, height, ink, self.between(0.8, 1.25))
        return screenshot(canvas.pixels, self.random, height)

    def key(self, label: int) -> Pixels:
        paper = any_colour(self.random)
        canvas, height = Canvas(paper), self.between(0.3, 0.7)
        if self.chance(0.5):
            paper = self.highlight(canvas, paper, max(0.36, 0.65 * height))
        ink = against(self.random, paper, 60)
        if label != EMPTY and self.chance(0.65):
            small = height * self.between(0.3, 0.52)
            below, beside = (height + small) / 2 + self.between(0.05, 0.2), 0.5 * height + 0.12
            x, y = self.random.choice(((0, below), (beside, self.between(-0.35, 0.35))))
            canvas.stamp(self.any_digit(), x, y, small, mix(paper, ink, self.between(0.5, 1)))
        self.write(canvas, label, height, ink)
        return screenshot(canvas.pixels, self.random, height)

    def write(
        self, canvas: Canvas, label: int, height: float, ink: Colour, stray: float = 0.03
    ) -> None:
        if label == EMPTY:
            return
        x, y = self.random.gauss(0, stray), self.random.gauss(0, stray)
        if label == OTHER:
            height = max(height, 0.38)  # smaller signs pass for pencil marks
        if label == OTHER and self.chance(0.12):
            self.icon(canvas, height / 2, ink)
            return
        glyph = self.other() if label == OTHER else self.face[str(label)]
        if self.chance(0.12):
            glyph = cv2.dilate(np.pad(glyph, 1), np.ones((self.random.randint(2, 3),) * 2))
        height /= max(1, glyph.shape[1] / glyph.shape[0])
        canvas.stamp(glyph, x, y, height, ink, self.between(0.72, 1.2))

    def other(self) -> Numbers:
        if self.chance(0.3):
            return self.face[self.random.choice(SIGNS)]
        digit = self.random.choice(DIGITS)
        turns = self.random.choice((1, 3) if digit in _SYMMETRIC else (1, 2, 2, 3))
        return np.ascontiguousarray(np.rot90(self.face[digit], turns))

    def icon(self, canvas: Canvas, radius: float, ink: Colour) -> None:
        """A mine, or a flag."""
        if self.chance(0.5):
            canvas.circle(0, 0, 0.75 * radius, ink, -1)
            for x, y in ((1, 0), (0, 1), (0.7, 0.7), (0.7, -0.7))[: self.random.choice((0, 2, 4))]:
                canvas.line(-x * radius, -y * radius, x * radius, y * radius, ink, 2)
        else:
            pole, tip = 0.2 * radius, self.random.choice((-0.9, 1.1)) * radius
            cloth = ink if self.chance(0.4) else (230, 0, 0)
            canvas.line(pole, -radius, pole, radius, ink, 2)
            canvas.box(-0.7 * radius, 0.75 * radius, 0.9 * radius, radius, ink, -1)
            canvas.polygon([(pole, -radius), (tip, -0.45 * radius), (pole, 0.1 * radius)], cloth)

    def blocky(self, digit: str) -> Numbers:
        if self.chance(0.6):
            return self.random.choices(self.bitmaps, (1, 1, 3))[0][digit]
        bold = cv2.dilate(np.pad(self.face[digit], 2), np.ones((3, 5)))
        return pixelated(bold, self.random.randint(9, 14))

    def pencil(self, canvas: Canvas, paper: Colour, ink: Colour) -> None:
        """Small digits: each in its own place, or in a row at the centre or along the top."""
        height, layout = self.between(0.13, 0.29), self.random.random()
        if layout < 0.5:
            pitch = self.between(max(0.24, 1.1 * height), 0.33)
            slots = self.random.sample(range(9), self.random.choice((1, 1, 2, 2, 3, 4, 5, 7, 9)))
            places = [((slot % 3 - 1) * pitch, (slot // 3 - 1) * pitch) for slot in slots]
        else:
            places = self.row(height, centred=layout < 0.85)
            if self.chance(0.25):
                places += self.row(height, centred=False)
        if len(places) == 1 and max(map(abs, places[0])) < 0.2:
            height = min(height, 0.235)  # any taller, and it is a small digit
        if self.chance(0.25):
            spot = mix(paper, against(self.random, paper), self.between(0.3, 0.7))
            canvas.circle(*self.random.choice(places), height * self.between(0.7, 1), spot, -1)
        for x, y in places:
            canvas.stamp(self.any_digit(), x, y, height, ink)

    def row(self, height: float, centred: bool) -> list[tuple[float, float]]:
        count = self.random.choice((1, 1, 2, 2, 3, 3, 4, 5))
        pitch = min(height * self.between(0.7, 0.95), 0.95 / count)
        left, y = (-pitch * (count - 1) / 2, 0) if centred else (-0.36, height / 2 - 0.43)
        return [(left + index * pitch, y) for index in range(count)]

    def rule(self, canvas: Canvas, paper: Colour, ink: Colour) -> None:
        for side in _SIDES:
            if self.chance(0.9):
                colour = mix(paper, ink, self.between(0.2, 1))
                canvas.line(*side, colour, self.random.choice((1, 1, 1, 2, 2, 3, 5)))

    def neighbours(self, canvas: Canvas, paper: Colour) -> None:
        for x0, y0, x1, y1 in _SIDES:
            if self.chance(0.2):
                colour = mix(paper, any_colour(self.random), self.between(0.2, 1))
                canvas.box(x0, y0, 2 * x1, 2 * y1, colour, -1)

    def highlight(self, canvas: Canvas, paper: Colour, least: float) -> Colour:
        """Draw a disc, a square or an outline, and return the colour within it."""
        colour, reach = any_colour(self.random), self.between(least, max(least, 0.5))
        width = self.random.choice((-1, -1, -1, 1, 2, 3))
        if self.chance(0.5):
            canvas.circle(0, 0, reach, colour, width)
        else:
            canvas.box(-reach, -reach, reach, reach, colour, width)
        return colour if width < 0 else paper

    def cage(self, canvas: Canvas, ink: Colour) -> None:
        """A killer sudoku's dashes and sum."""
        inset = self.between(0.37, 0.44)
        for edge in (-inset, inset):
            across, down = self.chance(0.6), self.chance(0.6)
            for start in np.arange(-0.4, 0.4, 0.16):
                if across:
                    canvas.line(start, edge, start + 0.08, edge, ink, 1)
                if down:
                    canvas.line(edge, start, edge, start + 0.08, ink, 1)
        for x in (-0.35, -0.2)[: self.random.randint(0, 2)]:
            canvas.stamp(self.any_digit(), x, -0.32, self.between(0.15, 0.23), ink)

    def bevel(self, canvas: Canvas, paper: Colour, upper: Colour, lower: Colour) -> None:
        inner = self.between(0.36, 0.46)
        canvas.polygon([(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5)], upper)
        canvas.polygon([(0.5, 0.5), (0.5, -0.5), (-0.5, 0.5)], lower)
        canvas.box(-inner, -inner, inner, inner, paper, -1)

    def show_through(self, canvas: Canvas, ink: Colour) -> None:
        """The print on the other side of the page."""
        for _ in range(self.random.randint(1, 4)):
            glyph = np.ascontiguousarray(self.face[self.random.choice(DIGITS + SIGNS)][:, ::-1])
            x, y = self.between(-0.4, 0.4), self.between(-0.4, 0.4)
            canvas.stamp(glyph, x, y, self.between(0.2, 0.7), ink)

    def blemish(self, canvas: Canvas, paper: Colour, ink: Colour) -> None:
        """A speck, a smudge or a crease."""
        x, y = self.between(-0.45, 0.45), self.between(-0.45, 0.45)
        if self.chance(0.35):
            canvas.circle(x, y, self.between(0.01, 0.06), mix(paper, ink, self.between(0.3, 1)), -1)
        elif self.chance(0.25):
            canvas.circle(x, y, self.between(0.1, 0.3), mix(paper, ink, self.between(0, 0.25)), -1)
        else:
            ends = self.random.choice(((-0.7, x, 0.7, y), (x, -0.7, y, 0.7)))
            shade = mix(paper, self.random.choice((ink, ink, _WHITE)), self.between(0.1, 0.45))
            canvas.line(*ends, shade, self.random.randint(1, 6))

    def any_digit(self) -> Numbers:
        return self.face[self.random.choice(DIGITS)]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability
