"""Measure LightsOff's solver and dealer on every field, each from a cold start.

The exit status is 1 if a deal has the wrong length, or a solution takes over 0.2 s of CPU time.
"""

import random
import sys
from itertools import product
from time import process_time

from retrogames.core.size import Size
from retrogames.lightsoff import solve
from retrogames.lightsoff.rules import SIDES, Field
from retrogames.lightsoff.solver import random_board, step_range

ALLOWED_SECONDS = 0.2


def measure(field: Field) -> dict[str, float]:
    start = process_time()
    solve(field.reach(1), size=field.size, wrap=field.wrap)
    solved = process_time()
    steps = step_range(field)[-1]
    ranged = process_time()
    lit = random_board(random.Random(1), steps, field)
    dealt = process_time()
    if len(solve(lit, size=field.size, wrap=field.wrap) or ()) != steps:
        sys.exit(f"{field}: a deal of {steps} presses has another length")
    return {"solve": solved - start, "step_range": ranged - solved, "random_board": dealt - ranged}


def main() -> None:
    fields = [Field(Size(*sides), wrap) for *sides, wrap in product(SIDES, SIDES, (False, True))]
    times = {field: measure(field) for field in fields}
    for job in "solve", "step_range", "random_board":
        seconds, (size, wrap) = max((each[job], field) for field, each in times.items())
        print(f"{job}: at worst {seconds:.3f} s, on {size}{' with wrapping' * wrap}")
    if any(each["solve"] > ALLOWED_SECONDS for each in times.values()):
        sys.exit(f"a solution took over {ALLOWED_SECONDS} s")


if __name__ == "__main__":
    main()
