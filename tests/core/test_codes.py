import random
import string
from datetime import date

import pytest

from retrogames import catalog, language
from retrogames.core import codes, daily
from retrogames.core.size import Size
from retrogames.lightsoff import rules as lightsoff
from retrogames.lightsoff.rules import Field, Puzzle
from retrogames.pentominoes import Board, solutions
from retrogames.pentominoes import rules as pentominoes
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.puzzle15 import rules as puzzle15
from retrogames.puzzle15 import shuffle
from retrogames.puzzle15.rules import Deal

BACKWARDS = Deal(tuple(range(15, -1, -1)))
ALL_LIT = Puzzle(frozenset(range(1, 26)))
# People have sent these to one another, so they must open the same for good.
RELEASED = {
    "RG2057-AG02NH-FBK": Puzzle(frozenset([11, 13, 15])),
    "RG2068-G000VK-RGRX": Puzzle(frozenset([1, 21]), field=Field(Size(3, 7), wrap=True)),
    "RG40BF-1VEXAM-YBZY8C-PSY": BACKWARDS,
    "RG4037-6VRPRM-4": Deal((4, 1, 3, 0, 2, 5), Size(2, 3)),
    "RG60GP-7ZZZZY-FSZZZZ-ZRE7VZ-JS": BOARDS["8x8"],
    "RG618F-5M8DWD-ZZFR1R-D7CSJV-QXS0BJ-6QMD38-5AGB10-NCA2KH-3B": Board.parse(
        "UU###.\nU####-\nUU###.", pieces="U U X ##/#. no-flip"
    ),
}


def opened(text):
    return codes.read(catalog.games(), text).puzzle


def code_of(puzzle):
    module = {Puzzle: lightsoff, Deal: puzzle15, Board: pentominoes}[type(puzzle)]
    return module.RULES.code(puzzle)


def random_puzzles(rng):
    size = Size(rng.randint(3, 10), rng.randint(3, 10))
    field = Field(size, rng.random() < 0.5)
    yield Puzzle(frozenset(rng.sample(field.buttons, rng.randint(1, size.cells))), field=field)
    size = Size(rng.randint(2, 8), rng.randint(2, 8))
    yield Deal(tuple(shuffle(rng, rng.random() < 0.5, size=size)), size)
    solved = next(solutions(BOARDS[rng.choice(["5x5", "cat", "3x20"])]))
    yield solved.but(pieces=frozenset(piece for piece in solved.pieces if rng.random() < 0.5))


@pytest.mark.parametrize(("code", "puzzle"), RELEASED.items())
def test_released_codes_open_the_same(code, puzzle):
    assert opened(code) == puzzle
    assert code_of(puzzle) == code


def test_any_puzzle_survives_its_code():
    rng = random.Random(1)
    puzzles = [puzzle for _ in range(30) for puzzle in random_puzzles(rng)]
    far_apart = Board(frozenset([(0, 0), (63, 63)]))
    for puzzle in *puzzles, rectangle(20, 20), far_apart, Board.named("calendar:02-29"):
        assert opened(code_of(puzzle)) == puzzle


def test_a_standard_code_fits_in_24_characters():
    assert max(len(code_of(BACKWARDS)), len(code_of(ALL_LIT))) <= 24


@pytest.mark.parametrize(
    "dress",
    [
        str.lower,
        " ".join,
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", "\N{EN DASH}\n"),
        lambda code: code.replace("0", "O").replace("1", "l"),
        lambda code: f"Large, urgent (RGB 255): try “{code}”, Sergio!",
        lambda code: f"try{code}today",
    ],
)
def test_case_spaces_and_the_words_round_it_do_not_matter(dress):
    for code, puzzle in RELEASED.items():
        assert opened(dress(code)) == puzzle


@pytest.mark.parametrize("code", [*RELEASED][::2])
def test_any_one_wrong_missing_or_swapped_character_is_caught(code):
    alike = {"O": "0", "I": "1", "L": "1"}
    for at, right in enumerate(code):
        slips = [code[:at] + wrong + code[at + 1 :] for wrong in string.printable[:62] + "?é "]
        slips += [code[:at] + code[at + 1 :], code[:at] + code[at : at + 2][::-1] + code[at + 2 :]]
        for slip in slips:
            plain = "".join(alike.get(each, each) for each in slip.upper() if each not in " -")
            if plain != code.replace("-", "") and right != "-":
                with pytest.raises(ValueError, match=r"wrong or missing|no puzzle code"):
                    opened(f"Try {slip} and tell me how long it took you")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (codes.Code(9, 1), "only a later release"),
        (codes.Code(1, 0), "sizes go from 3x3"),
        (codes.Code(1, 5 + 5 * 16), "no light is on"),
        (codes.Code(2, 44 + 10**30), "holds more"),
        (codes.Code(3, 2**13), "1 to 400 cells"),
    ],
)
def test_a_sound_code_that_is_no_puzzle_is_refused(code, cause):
    with pytest.raises(ValueError, match=cause):
        opened(str(code))


def test_any_number_is_a_puzzle_or_a_clear_refusal():
    rng, refused = random.Random(2), 0
    for _ in range(600):
        try:
            opened(str(codes.Code(rng.randint(1, 3), rng.getrandbits(rng.choice([8, 30, 90])))))
        except ValueError:
            refused += 1
    assert 0 < refused < 600


def test_text_that_is_no_code_is_told_from_a_mistyped_one():
    for text in "1 2 3 4", "A large board\n#####", "":
        with pytest.raises(codes.NoCodeError):
            codes.find(text)
    with pytest.raises(ValueError, match="wrong or missing"):
        codes.find(code_of(BACKWARDS)[:-1])
    with pytest.raises(ValueError, match="too large"):
        str(codes.Code(1, 2**11_000))


@pytest.mark.parametrize("code", ["en", "de", "es", "ru"])
@pytest.mark.parametrize("score", [codes.Score(8, 42), codes.Score(1234, 3725)])
def test_a_shared_line_gives_its_puzzle_and_score_in_any_language(code, score):
    game, day = catalog.games("puzzle15")[0], date(2026, 1, 5)
    language.use(code)
    line = codes.line(game, daily.puzzle_of(game, day), score, day, "★★")
    language.use("en")
    wanted = game, daily.puzzle_of(game, day), day, score
    assert codes.read(catalog.games(), f"Beat 3 · this: {line}!") == wanted


def test_a_date_beside_a_code_does_not_make_it_a_daily_puzzle():
    shared = codes.read(catalog.games(), f"2026-01-05 {code_of(BACKWARDS)}")
    assert shared[1:] == (BACKWARDS, None, None)
