"""Makes the Pentominoes course, and prints it for retrogames/pentominoes/library/course.py.

It was run once. The course must never change, as players' progress goes by its numbers, and a later
generator need not make the same boards.
"""

from random import Random

from retrogames.pentominoes import Board, count, solutions
from retrogames.pentominoes.board import write_line
from retrogames.pentominoes.challenges import challenge, grade_of, tries_in_vain
from retrogames.pentominoes.pieces import is_connected

FIRST_STEPS = {"5x4": 2, "5x5": 2, "Heart": 2, "5x6": 3, "6x10": 3, "Duck": 3}  # pieces to place
BOARDS = {
    "easy": "5x4 5x7 5x8 Cat House 8x8 4x15 Fish Fir Tetrominoes Chessboard 6x10",
    "medium": "5x5 5x6 5x7 5x9 5x10 Dog Rabbit Train Cup Crown Elephant 5x12 8x8 6x10 3x20"
    " Pyramid One-sided Mosaic",
    "hard": "5x8 5x11 Heart Duck House Fish 4x15 5x12 8x8 6x10 Chessboard One-sided",
    "expert": "5x10 Cat Dog Elephant Crown Train 4x15 5x12 8x8 6x10 Pyramid Mosaic",
}


def first_step(name, to_place, rng):
    """An easy challenge with pieces put back, until one hole for so many is left."""
    while True:
        answer = next(solutions(challenge(Board.named(name), "easy", rng)))
        lifted = rng.sample(sorted(answer.pieces), to_place)
        board = answer.but(pieces=answer.pieces - set(lifted))
        board = board.but(set=board.set.only(answer.placements))
        if is_connected(board.free) and count(board, raw=True) == 1 and grade_of(board) == "easy":
            return board.but(title=name)


def main():
    rng = Random(1987)
    for name, to_place in FIRST_STEPS.items():
        print("easy |", write_line(first_step(name, to_place, rng)))
    for grade, names in BOARDS.items():
        made = [challenge(Board.named(name), grade, rng).but(title=name) for name in names.split()]
        for board in sorted(made, key=lambda board: (tries_in_vain(board), len(board.free))):
            print(grade, "|", write_line(board))


if __name__ == "__main__":
    main()
