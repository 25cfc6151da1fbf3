import io
import json
import os
import re
import select
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from retrogames.cli import main
from retrogames.core import terminal
from retrogames.pentominoes import Board, count, library, solutions, solver
from retrogames.pentominoes.boardfile import AmbiguousCell, parse
from retrogames.pentominoes.library import BOARDS, OTHER_SETS, TRIPLICATIONS
from retrogames.pentominoes.sources import load_boards

SMALL = "###\n" * 5


def load(source):
    return load_boards(source, terminal.Terminal())


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command line in a scratch folder; gives the status, the output and the messages."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(shlex.split(line)), *capsys.readouterr()

    return run


@contextmanager
def started(line, **streams):
    """The real program, with no display."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    with subprocess.Popen(
        [sys.executable, "-m", "retrogames", *line.split()],
        cwd=Path(__file__).parents[2],
        env=environment,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_boards_lists_every_name(run):
    status, out, _ = run("boards")
    assert status == 0
    assert [line.split()[0] for line in out.splitlines() if line[:1] == " "] == [
        *BOARDS,
        *OTHER_SETS,
        "calendar",
        "weekday-calendar",
        *TRIPLICATIONS,
        *library.solids(),
    ]


@pytest.mark.parametrize(
    ("options", "number"),
    [("", 1), ("--limit 3", 3), ("--all", 7), ("--all --raw", 28), (f"--limit {10**30}", 7)],
)
def test_how_many_are_printed(run, options, number):
    status, out, err = run(f"solve 5x3 {options}")
    boards = parse(out).boards
    assert (status, err, len(set(boards))) == (0, "", number)
    assert all(board.is_solved and board.cells == BOARDS["5x3"].cells for board in boards)
    assert ("Solution" in out) == (number > 1)


def test_counts_come_a_line_for_each_board(run):
    assert run("solve 3x5 --count --raw") == (0, "28\n", "")
    status, out, err = run("solve - --count", f"{SMALL}\n####\n\n{SMALL}")
    assert (status, out) == (1, "7\n0\n7\n")
    assert err.startswith("retrogames: Board 2: no solution: 4 cells")
    assert run("solve 5x3 --count -o n.txt") == (0, "", "")
    assert Path("n.txt").read_text() == "7\n"


def test_a_terminal_is_told_which_board_a_count_is_for(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = run("solve - --count", f"Tall\n{SMALL}\nBar\n#####")[1]
    assert [line.split() for line in out.splitlines()] == [["7", "Tall"], ["1", "Bar"]]
    assert run("solve 5x3 --count")[1] == "7\n"


def test_a_named_set_that_is_too_large_is_pointed_out(run):
    assert "their area is 64, and the board's 60" in run("solve 8x8 --pieces 'pentominoes 2x2'")[2]
    assert "not all of the pieces" in run("solve -", f"Pieces: L T Y X\n{SMALL}")[2]
    for line in "5x3", "triplication:F", "chessboard", "5x3 --pieces LTY":
        assert run(f"solve {line}")[2] == ""


@pytest.mark.parametrize("puzzle", ["5x5", "5x5 --raw", "5x6 --where no-crossroads", "2x3x10"])
def test_the_parts_of_a_search_make_up_the_whole(run, puzzle):
    def listed(options):
        return [str(each["pieces"]) for each in json.loads(run(f"solve {puzzle} {options}")[1])]

    whole = listed("--all --format json")
    shares = [listed(f"--all --format json --part {k}/3") for k in (1, 2, 3)]
    assert sorted(whole) == sorted(each for share in shares for each in share)
    assert max(map(len, shares)) < len(whole)
    for k, share in enumerate(shares, 1):
        assert run(f"solve {puzzle} --count --part {k}/3") == (0, f"{len(share)}\n", "")


def test_an_empty_part_is_no_failure_but_a_hopeless_board_is(run):
    results = sorted(run(f"solve 1x5 --count --part {k}/2") for k in (1, 2))
    assert results == [(0, "0\n", ""), (0, "1\n", "")]
    assert run("solve 7x7 --count --part 1/2")[:2] == (1, "0\n")
    for part in "0/2", "3/2", "half":
        with pytest.raises(SystemExit, match="2"):
            run(f"solve 1x5 --part {part}")


def test_solids_by_name_and_from_files(run):
    assert run("solve 3x3x3 --pieces soma --count") == (0, "240\n", "")
    assert run("solve 2x1x2 --pieces '1x2 1x2 1x3?' --count")[:2] == (0, "1\n")
    layers = "Pieces: " + "1x2 " * 6 + "\nLayers: 3\n" + "##\n##\n\n" * 3
    assert run("solve - --count --raw", layers) == (0, "32\n", "")
    assert run("solve - -o box.xmpuzzle", layers) == (0, "", "")
    status, out, err = run("solve box.xmpuzzle --count")
    assert (status, out) == (0, "7\n") and "taken apart" in err
    for format in "list", "json":
        printed = run(f"solve box.xmpuzzle --all --format {format}")[1]
        assert run("solve - --count", printed)[:2] == (0, "1\n" * 7)


def test_the_python_names_take_solids():
    box = Board.named("2x3x10")
    solution = next(solutions(box))
    assert count(box) == 12 and Board.parse(str(solution)) == solution
    assert {len(cell) for cells in solution.placements.values() for cell in cells} == {3}
    assert count(Board.parse("Layers: 2\n##\n##\n\n##\n##", pieces="1x2x2 1x2x2")) == 1


def test_the_limit_is_for_each_board(run):
    Path("two.txt").write_text(f"Tall\n{SMALL}\n#####\n")
    _, out, _ = run("solve two.txt")
    assert [board.title for board in parse(out).boards] == ["Tall", "two 2"]


def test_a_built_in_name_wins(run):
    for name in "8x8", "cat":
        Path(name).write_text(SMALL)
    assert load("8x8") == [BOARDS["8x8"]]
    assert load("cat") == [BOARDS["cat"]]
    assert load("Dog") == [BOARDS["dog"]]
    assert load("./cat") == [BOARDS["5x3"]]


@pytest.mark.linux  # where 8X8 is not the name of the file 8x8
def test_a_name_in_other_capitals_is_not_taken_for_the_file(run):
    Path("8x8").write_text(SMALL)
    assert load("8X8") == [BOARDS["8x8"]]


def test_notes_and_the_cell_option(run):
    status, out, err = run("solve - --count", SMALL.replace("#", "o"))
    assert (status, out) == (0, "7\n")
    assert err.startswith("retrogames: standard input: took 'o'")
    Path("ab").write_text("aaab\n" * 5)
    assert run("solve ab --count --cell a")[:2] == (0, "7\n")
    with pytest.raises(AmbiguousCell, match=r"^ab: line 1"):
        load("ab")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nowhere", "retrogames boards"),
        (".", "cannot be read"),
        ("-", "no board"),
        ("0x5", "empty"),
        ("1x65", "64 cells a side"),
        ("21x20", "400"),
        ("99999999999x99999999999", "64 cells a side"),
        ("5x3 -o missing/a.pdf", "cannot write missing"),
        ("5x3 -o .", "cannot write ."),
        ("5x3 --pieces dog", "--pieces: 'dog' is not a piece"),
        ("5x3 --pieces no-flip", "--pieces: no piece"),
        ("5x3 --scale 0 -o a.pdf", "from 1 to"),
        ("5x3 --scale nan -o a.pdf", "from 1 to"),
        ("triplication:Q", "one of the pieces FILNPTUVWXYZ"),
        ("5x3 --where corner:X", "--where: 'corner:X' is not a rule"),
        ("5x3 --where edge:Q", "no piece has the label 'Q'"),
        ("5x3 --where edge:all --where inside:X", "X cannot be both"),
        ("2x3x10 --where edge:X", "for flat boards"),
        ("5x3 --pieces soma", "need a solid board"),
        ("5x3 --date 12-25", "not a calendar"),
        ("calendar --date 25.12.", "as MM-DD"),
        ("calendar --date 2027-02-29", "no such day as 2027-02-29"),
        ("weekday-calendar --date 12-25", "give the year"),
        ("5x3 --part 1/2 -o a.xmpuzzle", "whole puzzle"),
        ("calendar:02-30", "February has no day 30"),
    ],
)
def test_bad_input_and_failed_writes(run, line, message):
    status, out, err = run(f"solve {line}")
    assert (status, out) == (2, "")
    assert err.startswith("retrogames: ") and message in err and err.count("\n") == 1


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("-o a.svg", b"<?xml"),
        ("-o a.PNG", b"\x89PNG"),
        ("-o a.pdf", b"%PDF"),
        ("-o a.JPG", b"\xff\xd8"),
        ("-o a.gif", b"GIF8"),
        ("-o a.json", b'[{"title": "1x5"'),
        ("--format draw -o a.pdf", "┌".encode()),
        ("--format draw --ascii -o a", b"+---"),
        *((f"-o a{ending}", b"IIIII\n") for ending in ("", ".txt", ".out", ".dat", ".v2")),
        ("--format list -o a.html", b"IIIII\n"),
    ],
)
def test_the_format_comes_from_the_option_or_the_ending(run, options, start):
    assert run(f"solve 1x5 {options}") == (0, "", "")
    assert Path(options.split()[-1]).read_bytes().startswith(start)


def test_no_solution_leaves_the_file_alone(run):
    Path("a.pdf").write_text("old")
    assert run("solve 1x10 -o a.pdf")[0] == 1
    assert Path("a.pdf").read_text() == "old"


@pytest.mark.parametrize(("is_screen", "start"), [(True, b"+---"), (False, "┌".encode())])
@pytest.mark.wine
def test_an_output_that_is_not_utf_8(monkeypatch, is_screen, start):
    stdout = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    stdout.isatty = lambda: is_screen
    monkeypatch.setattr(sys, "stdout", stdout)
    assert main(["solve", "1x5", "--format", "draw"]) == 0
    assert stdout.buffer.getvalue().startswith(start)


def test_a_terminal_is_spared_binary_data(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, err = run("solve 5x3 --format png")
    assert (status, out) == (2, "") and "-o" in err


@pytest.mark.wine
def test_progress_is_for_terminals_only(run, monkeypatch):
    monkeypatch.setattr(terminal, "PATIENCE", 0)
    assert run("solve 5x3 --count")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *_, last, wiped, end = run("solve 5x3 --count")[2].split("\r")
    assert " found" in last and wiped.isspace() and not end


@pytest.mark.wine
def test_the_known_counts_with_no_display():
    names = "6x10", "5x12", "4x15", "3x20", "8x8"
    boards = "\n\n".join(str(BOARDS[name]) for name in names)
    with started("solve - --count", stdin=subprocess.PIPE) as process:
        assert process.communicate(boards.encode()) == (b"2339\n1010\n368\n2\n65\n", b"")
        assert process.returncode == 0


@pytest.mark.linux
def test_solutions_stream_until_the_pipe_closes():
    with started("solve 9x9 --all") as process:
        assert process.stdout.readline() == b"Solution 1: 9x9\n"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.linux
def test_progress_shows_on_a_terminal_and_ctrl_c_ends_quietly():
    def hear_ctrl_c():  # if the tests were started in the background, it is ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    screen, device = os.openpty()
    with (
        started("solve 9x9 --count", stderr=device, preexec_fn=hear_ctrl_c) as process,
        os.fdopen(screen, "rb", 0) as reader,
    ):
        shown = b""
        while b" found" not in shown:
            assert select.select([reader], [], [], 60)[0]
            shown += reader.read(4096)
        process.send_signal(signal.SIGINT)
        while process.poll() is None or select.select([reader], [], [], 0)[0]:
            if select.select([reader], [], [], 0.05)[0]:
                shown += reader.read(4096)
        assert (process.returncode, process.stdout.read()) == (130, b"")
    os.close(device)
    assert b"% searched" in shown and b"\n" not in shown


@pytest.mark.linux
def test_a_full_disk_and_an_endless_input():
    with Path("/dev/full").open("wb") as full, started("solve 5x3", stdout=full) as process:
        (message,) = process.stderr.readlines()
        assert message.startswith(b"retrogames: cannot write standard output: No space")
        assert process.wait() == 2
    with Path("/dev/zero").open("rb") as zeros, started("solve -", stdin=zeros) as process:
        assert b"16 MB" in process.stderr.read()
        assert process.wait() == 2


@pytest.mark.parametrize(
    "line", ["solve 9x9 --count", "solve 9x9 --all", "challenge 6x10", "worksheet 6x10"]
)
@pytest.mark.parametrize("target", ["none/a.pdf", "new/", "new/.", "old.pdf/", "old.pdf/a.pdf"])
@pytest.mark.wine
def test_the_target_is_checked_before_any_work(run, monkeypatch, line, target):
    Path("old.pdf").write_bytes(b"old")
    monkeypatch.setattr("retrogames.pentominoes.commands.load_boards", pytest.fail)
    status, out, err = run(f"{line} -o {target}")
    assert (status, out) == (2, "") and err.startswith(f"retrogames: cannot write {target}: ")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"old.pdf": b"old"}


@pytest.mark.parametrize(
    "line",
    [
        *(f"solve 9x9 -o a.{end}" for end in ("html", "scad", "XLSX", "md", "csv", "yaml", "stl")),
        "solve 9x9 --count -o a.png",
        "challenge 6x10 -o a.pdf",
    ],
)
def test_an_ending_that_would_be_a_lie_is_refused_before_any_work(run, monkeypatch, line):
    monkeypatch.setattr("retrogames.pentominoes.commands.load_boards", pytest.fail)
    status, out, err = run(line)
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert line.split()[-1] in err and ".txt" in err


@pytest.mark.parametrize(
    "alias", ["same", "dotted", "hard", pytest.param("symbolic", marks=pytest.mark.linux)]
)
@pytest.mark.wine
def test_an_input_that_is_written_over_is_kept_beside_it(run, alias):
    cup = Path("cup.txt")
    cup.write_bytes(SMALL.encode())
    name = {"same": "cup.txt", "dotted": f"../{Path.cwd().name}/cup.txt"}.get(alias, "link")
    if name == "link":
        (os.link if alias == "hard" else os.symlink)(cup, name)
    Path("cup.txt.bak").write_bytes(b"older")
    status, _, err = run(f"solve cup.txt --count -o {name}")
    assert (status, Path(name).read_bytes()) == (0, b"7\n")
    assert Path(err.partition("kept as ")[2].strip()).read_bytes() == SMALL.encode()
    assert Path("cup.txt.bak").read_bytes() == b"older"


@pytest.mark.linux
def test_standard_input_may_be_the_output_too(tmp_path):
    cup = tmp_path / "cup.txt"
    cup.write_bytes(SMALL.encode())
    with cup.open("rb") as stdin, started(f"solve - --count -o {cup}", stdin=stdin) as process:
        assert b"kept as" in process.communicate()[1]
    assert (tmp_path / "cup.txt.bak").read_bytes() == SMALL.encode()


def test_no_copy_is_left_of_an_input_that_stays(run):
    Path("bar").write_bytes(b"#" * 10)
    assert run("solve bar -o bar")[0] == 1
    assert run("solve 5x3 -o bar")[2] == ""
    assert [path.name for path in Path().iterdir()] == ["bar"]


def test_reading_a_huge_file_shows_progress(run, monkeypatch):
    monkeypatch.setattr(terminal, "PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "% read" in run("solve - --count", f"Title: {'x' * 900}\n\nIIIII\n\n" * 100)[2]


def test_other_pieces(run):
    assert run("solve 3x5 --pieces l,t,y --count --raw") == (0, "4\n", "")
    assert run("solve - --pieces 'U U X' --count --raw", f"Pieces: L T Y\n{SMALL}")[1] == "1\n"
    printed = run("solve 2x4 --pieces '## ## ## ##' --all --raw")[1]
    assert printed.startswith("Solution 1: 2x4\nPieces: 1x2 1x2 1x2 1x2\n")
    assert len(set(parse(printed).boards)) == 5
    assert run("solve - --all", printed) == (0, printed, "")


def test_json_is_one_array_even_of_nothing(run):
    entries = json.loads(run("solve 5x3 --all --format json")[1])
    assert [len(entry["pieces"]) for entry in entries] == [3] * 7
    status, out, _ = run("solve 1x10 --format json")
    assert (status, json.loads(out)) == (1, [])


def test_paper_and_scale_reach_the_print(run):
    assert run("solve 5x3 --paper Letter -o a.pdf") == (0, "", "")
    assert b"612 792" in Path("a.pdf").read_bytes()
    assert run("solve 5x3 --scale 10 --format svg") != run("solve 5x3 --scale 25.4 --format svg")
    assert "change nothing" in run("solve 5x3 --scale 10")[2]


def test_a_file_that_a_name_hides_is_pointed_out(run):
    Path("ribbon").write_text(SMALL)
    _, out, err = run("solve ribbon")
    assert out.startswith("Pieces: one-sided") and "./ribbon" in err


def test_challenges_are_a_board_file_that_a_seed_repeats(run):
    line = "challenge 5x8 --grade easy --number 3 --seed"
    status, out, err = run(f"{line} 0")
    boards, notes = parse(out)
    assert (status, err, notes, len(set(boards))) == (0, "", [], 3)
    assert [count(board) for board in boards] == [1, 1, 1]
    assert run(f"{line} 0 -o c.txt") == (0, "", "")
    assert Path("c.txt").read_text(encoding="utf-8") == out != run(f"{line} 1")[1]


def test_a_board_that_cannot_give_the_challenges(run):
    status, out, err = run("challenge 5x3 --grade expert -o c.txt")
    assert (status, out, Path("c.txt").exists()) == (1, "", False) and "no expert" in err
    status, out, err = run("challenge 5x3 --grade easy --number 500 --seed 1")
    assert status == 1 and f"only {len(parse(out).boards)} of 500" in err
    assert run("challenge 2x3 --pieces '##/#. ## #' --seed 1")[1].startswith("Title: 2x3, easy")


def test_challenges_make_a_worksheet(run):
    challenges = run("challenge 5x6 --grade easy --number 2 --seed 1")[1]

    def pages(options):
        assert run(f"worksheet - -o w.pdf {options}", challenges) == (0, "", "")
        return int(re.search(rb"/Count (\d+)", Path("w.pdf").read_bytes())[1])

    assert pages("--per-page 2 --no-key") == 1
    assert pages("--per-page 2") == 2
    assert pages("--scale 50") > pages("--paper letter") > 2


def test_worksheets_that_go_wrong(run, monkeypatch):
    status, _, err = run("worksheet 5x3 -o w.png")
    assert (status, Path("w.png").exists()) == (2, False) and ".pdf, .svg" in err
    status, _, err = run("worksheet 1x7 -o w.SVG")
    assert (status, Path("w.SVG").exists()) == (1, True) and "no solution: 7 cells" in err
    assert "mark the cells with #" in run("worksheet - -o w.pdf", "aaab\n" * 5)[2]
    monkeypatch.setattr(solver, "first_solution", pytest.fail)
    assert run("worksheet 1x7 --no-key -o w.pdf")[0] == 0


@pytest.mark.linux
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
@pytest.mark.parametrize(("options", "added"), [("", b"IIIII\n"), ("--count", b"1\n")])
def test_an_open_stream_is_written_as_a_stream(tmp_path, name, options, added):
    log = tmp_path / "log"
    log.write_bytes(b"before\n")
    with log.open("ab") as out, started(f"solve 1x5 {options} -o {name}", stdout=out) as process:
        assert (process.communicate()[1], process.returncode) == (b"", 0)
    assert log.read_bytes() == b"before\n" + added
