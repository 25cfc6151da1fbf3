import pytest

from retrogames.pentominoes import count, solutions
from retrogames.pentominoes.board import Board, read_line, write_line
from retrogames.pentominoes.boardfile.writing import to_text
from retrogames.pentominoes.library import calendar, shown_title
from retrogames.pentominoes.library.calendar import Date
from retrogames.pentominoes.solver import first_solution
from tests.pentominoes.test_boardfile import only
from tests.pentominoes.test_command import run as run

# The built-in one, upside down.
ROWS = """\
29  30  31
22  23  24  25  26  27  28
15  16  17  18  19  20  21
8   9   10  11  12  13  14
1   2   3   4   5   6   7
Jul Aug Sep Oct Nov Dec
Jan Feb Mar Apr May Jun
"""
HEADING = "Mine\nPieces: L N P U V Y Z 2x3\nCalendar:\n"
MINE = HEADING + ROWS


def parted(by, line="{}\n"):
    rows = ([*row.split(), *"." * 7][:7] for row in ROWS.splitlines())
    return "".join(line.format(by.join(row)) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        MINE,
        MINE.lower().replace("mine", "Mine"),
        MINE.replace("Jan ", "January ").replace("Sep", "Sept.").replace("8   9", "08  09"),
        HEADING
        + "".join("  " + " ".join(f"{w:>3}" for w in r.split()) + "\n" for r in ROWS.split("\n")),
        HEADING + parted(" "),
        HEADING + parted("\t").replace(".", ""),
        HEADING + parted(" | ", "| {} |\n"),
        HEADING.replace("\n", ";;;\n") + parted(";").replace(".", ""),
        "# Mine\n**Calendar:**\n**Pieces:** LNPUVYZ 2x3\n\n```\n" + ROWS + "```",
        MINE.replace("Jul", "# the months\nJul").replace("Dec", "Dec  // winter"),
    ],
)
def test_ways_of_typing_a_calendar(text):
    board = only(text)
    assert (board, board.title, len(board.labels)) == (only(MINE), "Mine", 43)
    assert (board.labels[0, 0], board.labels[6, 5], board.blanks) == ("29", "Jun", frozenset())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MINE.replace("Feb", "Jan"), "line 10: the label Jan is there twice"),
        (MINE.replace("Oct", "Okt"), "line 9: 'Okt' is not an English month"),
        (MINE.replace("31", "32"), "line 4: '32' is not"),
        (MINE.replace("29  30", " " * 16 + "29  30"), "line 4: write a dot"),
        (MINE.replace("Aug", "   "), "line 9: write a dot"),
        ("Calendar: Jan 1 / Feb 2\n###\n###", "shape of the board"),
    ],
)
def test_faulty_calendars(text, message):
    with pytest.raises(ValueError, match=message):
        only(text)


def test_labels_survive_dates_pieces_and_every_way_of_storing():
    plain = only(MINE.replace("31", "31  #"))
    dated = calendar.on(calendar.on(plain, Date(1, 1)), Date(12, 25))
    assert (dated.title, calendar.uncovered(dated)) == ("Mine, 25 December", Date(12, 25))
    solved = next(solutions(dated))
    for board in plain, dated, solved.without(min(solved.pieces)):
        assert board.labels == plain.labels
        assert only(to_text(board)) == read_line(write_line(board)) == only(str(board)) == board
    assert only(str(solved)).labels == plain.labels
    assert "[Dec]" in to_text(dated) and dated != dated.but(labels={})


def test_a_built_in_calendar_is_known_by_its_shape_and_stays_labelled_when_edited():
    for name in "calendar:12-25", "weekday-calendar:2027-12-25":
        board = Board.named(name)
        assert "Calendar" not in str(board) and only(str(board)).labels == board.labels != {}
        edited = board.but(blanks=frozenset())
        assert only(to_text(edited)).labels == board.labels
    assert calendar.uncovered(board) == Date(12, 25, 5)
    assert shown_title(board.title) == "Weekday calendar, Sat 25 December"


def test_every_date_and_weekday_of_the_weekday_calendar_can_be_solved():
    board = Board.named("weekday-calendar")
    dates = calendar.dates(board)
    assert len(set(dates)) == 366 * 7 and board.set.area == len(board.free)
    assert [date for date in dates if not first_solution(calendar.on(board, date))] == []


def test_a_count_for_each_date(run):
    status, out, err = run("solve - --date all --count", MINE)
    lines = out.splitlines()
    assert (status, err, len(lines)) == (0, "", 366)
    assert lines[59] == f"02-29 {count(Board.named('calendar:02-29'))}"
    assert run("solve - --date 2027-12-25 --count", MINE) == (0, "92\n", "")
    assert "took today's date" in run("solve - --count", MINE)[2]


def test_dates_with_weekdays_and_with_no_solution(run):
    words = " ".join([*calendar.MONTH_LABELS, *calendar.DAY_LABELS, *calendar.WEEKDAY_LABELS])
    status, out, err = run("solve - --date all --count", f"Pieces: 1x12 1x35\nCalendar:\n{words}")
    lines = out.splitlines()
    assert (status, len(lines), lines[0], err.count("\n")) == (1, 2562, "01-01 Mon 0", 2)
    assert "no cell has the label 31" in run("solve - --date all", MINE.replace("31", "#"))[2]


@pytest.fixture
def designing(play):
    def begin(board):
        player = play("pentominoes", boards=[board], solver=True)
        player.keys("l")
        return player

    return begin


def square(player, row, column):
    return player.window.view.grid().cell(row, column).centre


def test_labelling_cells_by_mouse_and_by_keys(designing):
    player = designing(Board.named("5x3"))
    player.drag(square(player, 0, 0), square(player, 0, 1), square(player, 0, 2))
    player.click("25")
    player.click(square(player, 1, 0))
    player.click("Jan")
    player.click(square(player, 1, 0))  # the two change places
    player.click(square(player, 0, 1), button=3)
    assert player.window.board.labels == {(0, 0): "25", (0, 2): "Mar", (1, 0): "Jan"}
    player.keys("Down", "Down", "Down", "minus", "space")
    assert player.window.board.labels == {(0, 0): "25", (0, 2): "Mar", (2, 0): "Jan"}
    player.keys("Control-z", "c")
    assert player.window.board.labels[1, 0] == "Jan" and "label Feb" in player.text


def test_a_new_calendar_is_filled_in_checked_dated_and_saved(designing, tmp_path):
    player = designing(only(MINE).but(labels={}))
    player.click("Fill in")
    player.click("Check every date")
    player.wait_for_text(" no solution")
    board = player.window.board
    counts = sorted((count(calendar.on(board, date)), date) for date in calendar.dates(board))
    failed = [date for number, date in counts if not number]
    assert f"{len(failed)} date" in player.text and failed[0].shown() in player.text
    player.click(str(failed[0]))
    assert calendar.uncovered(player.window.board) == failed[0]
    player.click(square(player, 0, 0))
    player.click("Done")
    player.will_choose_file(tmp_path / "mine.txt")
    player.keys("Control-s")
    player.wait((tmp_path / "mine.txt").exists)
    saved = only((tmp_path / "mine.txt").read_text(encoding="utf-8"))
    assert (saved.labels, calendar.uncovered(saved)) == (board.labels, Date(1, failed[0].day))


def test_a_solution_that_is_made_a_calendar_leaves_no_pieces_pinned(designing):
    player = designing(next(solutions(Board.named("6x10"))))
    player.keys("f", "Escape")
    assert calendar.uncovered(player.window.board) and not player.window.board.pieces


def test_the_hardest_date_comes_first_and_an_edit_ends_the_check(designing):
    player = designing(Board.named("calendar:12-25"))
    player.keys("c")
    player.wait_for_text("Every date can be solved")
    player.keys("plus")
    assert player.window.board.title == "Calendar, 6 October"
    player.click(square(player, 0, 0), button=3)
    assert "Every date can be solved" not in player.text


def test_a_quick_drag_labels_every_cell_on_its_way(designing):
    player = designing(Board.named("6x10"))
    player.drag(square(player, 0, 0), square(player, 0, 9))
    assert [player.window.board.labels[0, at] for at in range(10)] == calendar.MONTH_LABELS[:10]
