"""What the lights show when an attempt ends, frame by frame, and the running of such a show."""

from collections.abc import Callable
from typing import NamedTuple

from retrogames.language import tr, tr_count
from retrogames.lightsoff.levels import LEVELS, WARM_UPS
from retrogames.lightsoff.lights import DARK, ORIGINAL, Field, Lit
from retrogames.lightsoff.rules import Attempt, extra_steps
from retrogames.ui.timers import Timers

CROSS = ORIGINAL.pictured("#...# .#.#. ..#.. .#.#. #...#")
_SMILE = ORIGINAL.pictured(".#.#. .#.#. ..... #...# .###.")
_DIGIT_ROWS = 5
_SETTLE_SECONDS = 0.35
_DIGITS = (
    "### #.# #.# #.# ###",
    ".#. ##. .#. .#. ###",
    "### ..# ### #.. ###",
    "### ..# .## ..# ###",
    "#.# #.# ### ..# ..#",
    "### #.. ### ..# ###",
    "### #.. ### #.# ###",
    "### ..# ..# .#. .#.",
    "### #.# ### #.# ###",
    "### #.# ### ..# ###",
)


class LightShow(NamedTuple):
    caption: str
    frames: list[Lit]
    seconds: float
    still: Lit  # in place of the frames, for a player who wants no blinking
    is_surprise: bool = False  # it comes while the player is still pressing away

    def frame(self, progress: float) -> Lit:
        return self.frames[min(len(self.frames) - 1, int(progress * len(self.frames)))]


def ending(attempt: Attempt) -> LightShow:
    field = attempt.puzzle.field
    if attempt.is_lost:  # only a level can be
        return LightShow(tr("Too many steps. Try again!"), [CROSS], 1.6, CROSS, is_surprise=True)
    if not (extra := extra_steps(attempt)):
        frames = _running_lights(field)
        display = LightShow(verdict(attempt), frames, 2, DARK.union(*frames))
    elif field.size.rows < _DIGIT_ROWS:
        display = LightShow(verdict(attempt), _bursts(field) * 2, 1.6, DARK)
    else:
        frames = numeral(extra, field)
        still = frames[0] if len(frames) == 1 else DARK  # the caption has the number too
        display = LightShow(verdict(attempt), frames, max(1.6, 0.18 * len(frames)), still)
    if attempt.puzzle.warm_up == WARM_UPS[-1]:
        return display._replace(caption=tr("That was the last warm-up. On to the levels!"))
    return _with_finale(display) if attempt.puzzle.level == LEVELS[-1] else display


def helping(before: Lit, button: int) -> LightShow:
    return LightShow(
        tr("Help makes this step for you"), [before ^ {button}, before] * 3, 0.9, before
    )


def verdict(attempt: Attempt) -> str:
    """On a win."""
    if extra := extra_steps(attempt):
        return tr_count("Solved, with {n} extra step", "Solved, with {n} extra steps", extra)
    return tr("Perfect!") if attempt.counts else tr("Solved in the fewest steps")


def numeral(number: int, field: Field = ORIGINAL) -> list[Lit]:
    """It stands still in the middle if it fits, and else scrolls through from the right."""
    digits = [_DIGITS[int(digit)].split() for digit in str(number)]
    lines = [".".join(parts) for parts in zip(*digits, strict=True)]
    (rows, columns), width = field.size, len(lines[0])
    top = (rows - _DIGIT_ROWS) // 2
    lefts = [(columns - width) // 2] if width <= columns else range(columns - 1, -width, -1)
    return [
        frozenset(
            field.button_at(top + row, column)
            for row, line in enumerate(lines)
            for column, mark in enumerate(line, left)
            if mark == "#" and 0 <= column < columns
        )
        for left in lefts
    ]


def _running_lights(field: Field) -> list[Lit]:
    """Two trains of lights, opposite each other, go twice round the rim."""
    bottom, right = (side - 1 for side in field.size)
    half = [(0, column) for column in range(right)] + [(row, right) for row in range(bottom)]
    places = half + [(bottom - row, right - column) for row, column in half]
    rim = [field.button_at(*place) for place in places]
    tails = [start + light for start in (0, len(half)) for light in range(len(rim) // 5)]
    return [
        frozenset(rim[(step + tail) % len(rim)] for tail in tails) for step in range(2 * len(rim))
    ]


def _bursts(field: Field) -> list[Lit]:
    """Rings that spread from the middle, and then darkness."""
    rows, columns = field.size

    def radius(button: int) -> int:
        row, column = field.place(button)
        return abs(2 * row + 1 - rows) // 2 + abs(2 * column + 1 - columns) // 2

    return [frozenset(b for b in field.buttons if radius(b) == r) for r in range(radius(1) + 2)]


def _with_finale(display: LightShow) -> LightShow:
    frame_seconds = 0.08
    count = round(display.seconds / frame_seconds)
    opening = [display.frame(step / count) for step in range(count)]
    all_lit = frozenset(ORIGINAL.buttons)
    frames = [*opening, *_bursts(ORIGINAL) * 4, *[all_lit] * 4, DARK, *[_SMILE] * 20]
    return LightShow(
        tr("That was the last level. Well done!"), frames, frame_seconds * len(frames), _SMILE
    )


class Animation:
    """Runs a show, and decides which clicks and keys may cut it short."""

    def __init__(self, timers: Timers, is_calm: Callable[[], bool]) -> None:
        self._timers, self._is_calm = timers, is_calm
        self.show: LightShow | None = None

    @property
    def frame(self) -> Lit | None:
        progress = self._timers.progress("display")
        if not self.show or progress is None:
            return None
        return self.show.still if self._is_calm() else self.show.frame(progress)

    @property
    def is_settling(self) -> bool:
        """A surprise has only just gone, so a press now was not meant for what followed it."""
        return self._timers.is_running("settle")

    def start(self, show: LightShow, then: Callable[[], None]) -> None:
        def finish() -> None:
            self.show = None
            then()
            if show.is_surprise:
                self._timers.start("settle", _SETTLE_SECONDS, lambda: None)

        self.show = show
        self._timers.animate("display", show.seconds, finish)

    def interrupt(self) -> bool:
        """True if a show takes the input. A surprise stays for half its time, to be seen."""
        progress = self._timers.progress("display")
        if self.show and self.show.is_surprise and progress is not None and progress < 0.5:
            return True
        return self.finish()

    def finish(self) -> bool:
        return self._timers.finish("display")

    def stop(self) -> None:
        self.show = None
        self._timers.stop("display")
        self._timers.stop("settle")
