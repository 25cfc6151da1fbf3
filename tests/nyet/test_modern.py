import pytest

from retrogames.nyet.rules import INSTANT, Aid, Classic, Clear, Ending, Modern, Move, Spin, spin
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import KINDS, Well
from tests.nyet.helpers import do, game_with, give, picture

# Right and up, for the turns 0 to R, R to 2, 2 to L and L to 0.
KICKS = """(0,0) (-1,0) (-1,1) (0,-2) (-1,-2) | (0,0) (-2,0) (1,0) (-2,-1) (1,2)
           (0,0) (1,0) (1,-1) (0,2) (1,2)     | (0,0) (-1,0) (2,0) (-1,2) (2,-1)
           (0,0) (1,0) (1,1) (0,-2) (1,-2)    | (0,0) (2,0) (-1,0) (2,1) (-1,-2)
           (0,0) (-1,0) (-1,-1) (0,2) (-1,2)  | (0,0) (1,0) (-2,0) (1,-2) (-2,1)"""
GAP = "JJJJ.JJJJJ "  # for an upright I
T_SLOT = "JJJJ...... JJJ...JJJJ JJJJ.JJJJJ"


def offsets(kind, position):
    words = KICKS.splitlines()[position].split("|")[kind == "I"].split()
    return [tuple(map(int, word.strip("()").split(","))) for word in words]


def solid_but_for(cells):
    return Well.of(
        "".join("." if (row, column) in cells else "J" for column in range(10)) for row in range(20)
    )


@pytest.mark.parametrize(
    ("kind", "shape"),
    {
        "T": "....T..... ...TTT....",
        "J": "...J...... ...JJJ....",
        "L": ".....L.... ...LLL....",
        "S": "....SS.... ...SS.....",
        "Z": "...ZZ..... ....ZZ....",
        "O": "....OO.... ....OO....",
        "I": "...IIII...",
    }.items(),
)
def test_pieces_enter_flat_side_down_just_above_the_well(kind, shape):
    piece = Modern.PIECES[kind]
    assert piece.bottom == -1
    assert picture(Well().landed(Well().dropped(piece))[0]) == shape


def test_pieces_turn_inside_their_boxes_and_o_does_not_move():
    def cells(kind, letters):
        game = game_with(Modern, kind)
        assert do(game, letters)
        return set(game.piece.cells)

    assert cells("T", "C") == cells("T", "AAA") == {(-2, 4), (-1, 4), (0, 4), (-1, 5)}
    assert cells("S", "CC") == {(-1, 4), (-1, 5), (0, 3), (0, 4)}
    assert cells("I", "C") == {(row, 5) for row in range(-2, 2)}
    assert cells("I", "CC") == {(0, column) for column in range(3, 7)}
    assert cells("I", "A") == {(row, 4) for row in range(-2, 2)}
    assert cells("O", "C") == cells("O", "A") == cells("O", "")


@pytest.mark.parametrize("kind", "JLSTZI")
@pytest.mark.parametrize("position", range(4))
@pytest.mark.parametrize("way", [1, -1])
def test_every_kick_is_tried_in_its_order(kind, position, way):
    start = Modern.PIECES[kind].moved(10, 0).turned(position + (way < 0))
    turn = Move.CLOCKWISE if way > 0 else Move.ANTICLOCKWISE
    targets = [start.turned(way).moved(-way * y, way * x) for x, y in offsets(kind, position)]
    assert list(Modern.kicks(start, turn)) == targets
    for number, target in enumerate(targets):
        assert Modern.steered(solid_but_for(target.cells), start, turn) == target
        for later in targets[number:]:
            well = solid_but_for({*target.cells, *later.cells})
            assert Modern.steered(well, start, turn) in targets[: number + 1]
    assert Modern.steered(solid_but_for(start.cells), start, turn) is None


def test_a_piece_kicks_off_the_wall_and_the_pointer_can_reach_either_wall():
    for letters in "C", "A":
        for wall, flat in (0, range(4)), (9, range(6, 10)):
            game = game_with(Modern, "I")
            do(game, letters)
            game.shift_towards(wall)
            assert {column for _, column in game.piece.cells} == {wall}
            assert do(game, "C")
            assert {column for _, column in game.piece.cells} == set(flat)


def test_each_of_the_seven_comes_once_in_seven_and_five_are_shown():
    game, kinds, shown = Modern(3), [], []
    for _ in range(70):
        kinds.append(game.piece.kind)
        shown.append(list(game.coming))
        game.well = Well()
        do(game, "X")
    assert all(set(kinds[start : start + 7]) == set(KINDS) for start in range(0, 70, 7))
    assert all(shown[at] == kinds[at + 1 : at + 6] for at in range(65))


def test_the_shadow_and_the_fair_deal_are_no_aids_here_and_there_is_no_peek():
    game = Modern(0, aids=frozenset([Aid.SHADOW, Aid.FAIR]))
    assert not any(do(game, letter) for letter in "SFP")
    assert (game.has(Aid.SHADOW), game.aids_used) == (True, set())


def test_hold_works_once_for_each_piece_that_locks():
    game = Modern(1)
    first, (second, third, *_) = game.piece.kind, game.coming
    assert do(game, "CLK")
    assert (game.held, game.piece) == (first, Modern.PIECES[second])
    assert not do(game, "K")
    assert do(game, "XK")
    assert (game.held, game.piece) == (third, Modern.PIECES[first])


def test_the_speed_of_each_level_up_to_the_fifteenth():
    for level in range(1, 16):
        seconds = (0.8 - 0.007 * (level - 1)) ** (level - 1)
        assert Modern(0, level).row_microseconds() == pytest.approx(1e6 * seconds, abs=1)
    game = Modern(0)
    game.rows = 500
    assert game.level == 15


def test_steering_in_the_air_leaves_the_fall_alone():
    game = game_with(Modern, "T")
    for _ in range(30):
        game.advance(100)
        do(game, "LRCA")
    assert (game.piece.row, game.score) == (2, 0)


def test_a_soft_drop_is_twenty_times_as_fast_and_earns_one_a_row():
    game = game_with(Modern, "O")
    assert not do(game, "E")
    do(game, "D")
    assert not do(game, "D")
    game.advance(499)
    assert (game.piece.bottom, game.score) == (9, 10)
    do(game, "E")
    game.advance(999)
    assert game.piece.bottom == 9
    game.advance(1)
    assert (game.piece.bottom, game.score) == (10, 10)


def test_a_hard_drop_earns_two_a_row_locks_at_once_and_ends_a_soft_drop():
    game = game_with(Modern, "O", start_level=5)
    do(game, "DX")
    assert (game.placed, game.score, game.is_soft_dropping) == (1, 1 + 2 * 19, False)


def resting(kind="O", well="", rows=20):
    game = game_with(Modern, kind, well)
    game.advance(1000 * rows)
    return game


def assert_locks_after(game, milliseconds):
    game.advance(milliseconds - 1)
    assert game.placed == 0
    game.advance(1)
    assert game.placed == 1


def test_a_piece_locks_half_a_second_after_landing_whatever_down_does():
    game = resting()
    game.advance(200)
    do(game, "DED")
    assert_locks_after(game, 300)


@pytest.mark.parametrize("letters", ["LR", "CA"])
def test_a_move_or_turn_restarts_the_lock_fifteen_times(letters):
    game = resting()
    for letter in (letters * 8)[:15]:
        game.advance(400)
        assert do(game, letter)
    game.advance(400)
    assert do(game, letters[1])
    assert_locks_after(game, 100)


def test_a_blocked_move_restarts_nothing():
    game = resting()
    game.shift_towards(0)
    game.advance(400)
    assert not do(game, "L")
    assert_locks_after(game, 100)


def test_a_new_lowest_row_restores_the_fifteen():
    game = resting(well="JJJJJJ....", rows=19)
    do(game, "LR" * 8 + "RR")
    game.advance(1000)
    assert game.piece.bottom == 19
    for letter in ("RL" * 8)[:15]:
        game.advance(400)
        do(game, letter)
    assert_locks_after(game, 500)


def test_a_piece_kicked_off_the_floor_gets_its_half_second_but_cannot_stall_for_ever():
    game = resting("T")
    do(game, "CA")
    assert game.piece.bottom == 18
    assert_locks_after(game, 1500)
    game = resting("T")
    for _ in range(8):
        assert game.placed == 0
        do(game, "CA")
        game.advance(1000)
    assert game.placed == 1


@pytest.mark.parametrize(("rows", "points"), [(0, 0), (1, 100), (2, 300), (3, 500), (4, 800)])
def test_rows_score_times_the_level(rows, points):
    game = game_with(Modern, "I", ".JJJ.JJJJJ " * (4 - rows) + GAP * rows, start_level=3)
    game.edition = 1  # so that emptying the well adds nothing
    do(game, "AX")
    assert (game.rows, game.score) == (rows, 3 * points + 2 * 18)


def spun(game, well, turns, letter, row=18, column=4):
    """The points for turning a T, which stands there, and locking it."""
    game.well, before = Well.of(well.split()), game.score
    give(game, "T")
    game.piece = game.piece._replace(row=row, column=column, turns=turns)
    assert do(game, letter + "X")
    return game.score - before


@pytest.mark.parametrize(
    ("well", "points"),
    [
        ("JJJJ...... .JJ...JJJJ .JJJ.JJJJJ", 400),
        ("JJJJ...... .JJ...JJJJ JJJJ.JJJJJ", 800),
        (T_SLOT, 1200),
    ],
)
def test_t_spins(well, points):
    assert spun(Modern(0, 2), well, 1, "C") == 2 * points


def test_a_t_spin_with_three_rows():
    well = "JJ........ J......... J.JJJJJJJJ J..JJJJJJJ J.JJJJJJJJ"
    game = Modern(0)
    assert spun(game, well, 0, "C", row=16, column=2) == 1600
    assert game.last_clear == Clear(3, Spin.FULL)


@pytest.mark.parametrize(("well", "points"), [(".JJJJJJJJ.", 100), (".JJJJJJJJJ", 200)])
def test_a_mini_has_one_front_corner_blocked(well, points):
    assert spun(Modern(0), well, 0, "C", column=1) == points


def test_a_mini_with_two_rows():
    assert Clear(2, Spin.MINI).points(3) == 1200


@pytest.mark.parametrize("turns", range(4))
def test_which_corners_make_a_spin(turns):
    piece = Modern.PIECES["T"].moved(11, 0).turned(turns)
    point = (-1, 0), (0, 1), (1, 0), (0, -1)
    corners = [(row, column) for row in (9, 11) for column in (3, 5)]
    for corner in corners:
        well = solid_but_for([*piece.cells, corner])
        is_in_front = (corner[0] - 10) * point[turns][0] + (corner[1] - 4) * point[turns][1] > 0
        assert spin(well, piece, 3) is (Spin.MINI if is_in_front else Spin.FULL)
        assert spin(well, piece, 4) is Spin.FULL  # the fifth offset
        assert spin(well, piece, None) is Spin.NONE
    assert spin(solid_but_for([*piece.cells, *corners[:2]]), piece, 4) is Spin.NONE
    assert spin(solid_but_for([]), Modern.PIECES["L"].moved(11, 0), 0) is Spin.NONE


def test_walls_count_as_corners():
    for column, turns, well in (0, 1, ".J........"), (9, 3, "........J."):
        piece = Modern.PIECES["T"]._replace(row=18, column=column, turns=turns)
        assert spin(Well.of([well]), piece, 0) is Spin.MINI


def test_a_shift_or_a_fall_after_the_turn_is_no_spin():
    game = game_with(Modern, "T", "J......... ..........")
    game.piece = game.piece._replace(row=18, column=2, turns=3)
    do(game, "C")
    game.piece = game.piece._replace(row=19)
    assert do(game, "LX")
    assert (game.last_landing.piece.column, game.score) == (1, 0)
    for last in "X", "DX":
        game = game_with(Modern, "T", "...J...... .......... ...J.J....")
        game.piece = game.piece._replace(row=14, turns=0)
        assert do(game, "C" + last)
        assert game.last_landing.piece.row == 18
        assert game.last_clear.spin is Spin.NONE


def cleared(game, rows):
    game.well = Well.of((".JJJ.JJJJJ " * (4 - rows) + GAP * rows).split())
    before, game.edition = game.score, 1  # so that emptying the well adds nothing
    give(game, "I")
    do(game, "AX")
    return game.score - before - 2 * 18


def test_a_hard_clear_after_another_earns_half_as_much_again():
    game = Modern(0, 5)
    assert [cleared(game, rows) / 5 for rows in (4, 0, 4, 0)] == [800, 0, 1200, 0]
    assert spun(game, "JJJJ...... .JJ...JJJJ .JJJ.JJJJJ", 1, "C") == 5 * 400  # no clear: no bonus
    assert spun(game, T_SLOT, 1, "C") == 5 * 1800
    assert [cleared(game, rows) / 5 for rows in (0, 4, 0, 3, 0, 4)] == [0, 1200, 0, 500, 0, 800]
    assert cleared(game, 0) == 0
    assert spun(game, ".JJJJJJJJJ", 0, "C", column=1) == 5 * 300


def test_a_run_earns_fifty_for_each_earlier_clear():
    game = Modern(0, 2)
    assert [cleared(game, rows) / 2 for rows in (1, 1, 2, 0, 1)] == [100, 150, 400, 0, 100]


def test_the_game_ends_when_a_piece_locks_wholly_above_the_well():
    for height, ending in (19, None), (20, Ending.NO_ROOM):
        game = game_with(Modern, "O", "J......... " * height)
        game.shift_towards(0)
        do(game, "X")
        assert game.ending is ending


def test_the_game_ends_when_a_new_piece_overlaps():
    game = game_with(Modern, "O", "....J..... " * 19)
    do(game, "X")
    assert game.ending is Ending.NO_ROOM


def test_a_half_turn_is_one_move_and_kicks_off_the_floor():
    game = resting("T")
    assert do(game, "U")
    assert (game.piece.turns, game.piece.bottom) == (2, 19)
    assert not do(game_with(Classic, "T"), "U")


@pytest.mark.parametrize(("speed", "rows"), [(5, 2), (10, 3), (20, 5), (40, 9), (INSTANT, 20)])
def test_the_speed_of_a_soft_drop_is_chosen_and_is_replayed(speed, rows):
    game = Modern(0)
    game.use_soft_drop(speed)
    do(game, "D")
    game.advance(200)
    assert game.piece.bottom + 1 == game.score == rows
    assert Tape.of(game).played().piece == game.piece


def test_an_empty_well_earns_1800_times_the_level():
    game = game_with(Modern, "I", GAP * 4, start_level=3)
    do(game, "AX")
    assert (game.well, game.score) == (Well(), 3 * (800 + 1800) + 2 * 18)


def test_a_new_game_offers_fifteen_levels_and_has_achieved_nothing():
    assert list(Modern.LEVELS) == list(range(1, 16))
    assert Modern(0).last_clear.points(1) == 0
