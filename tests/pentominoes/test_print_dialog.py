import multiprocessing
from tkinter import ttk

import pytest
from PIL import Image

from retrogames.language import tr
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.printing import Options, make
from retrogames.pentominoes.printing.orders import BOOKLET, COURSE, MAKE, WORKSHEET
from retrogames.pentominoes.printing.worksheet import Worksheet
from retrogames.pentominoes.solids import Solid, SolidSet, box
from retrogames.pentominoes.widgets.printdialog import PrintDialog
from tests import inspection
from tests.pentominoes.prints import read_pdf

SOLVED = Board.parse("UUVVV\nUPPPV\nUUPPV").but(title="Small")
ONE = {"This solution": [SOLVED]}


@pytest.fixture
def player(play, monkeypatch):
    monkeypatch.setenv("LC_PAPER", "de_DE.UTF-8")
    monkeypatch.delenv("LC_ALL", raising=False)
    return play("pentominoes")


def opened(player, choices, **keywords):
    PrintDialog(player.window, choices, **keywords)
    return player.wait_for_dialog()


def shown(player):
    """The dialog's widgets that can be seen."""
    player.settle()
    widgets = [player.window.dialog.body]
    for widget in widgets:
        widgets += [child for child in widget.winfo_children() if child.winfo_ismapped()]
    return widgets


def labelled(player):
    return {str(w.cget("text")): w for w in shown(player) if "text" in w.configure()}


def click(player, *labels):
    for label in labels:
        button = labelled(player)[label]
        for sequence in "<Enter>", "<Button-1>", "<ButtonRelease-1>":
            button.event_generate(sequence, x=5, y=5)


def enter(player, label, text):
    row = labelled(player)[label].master
    (box,) = (widget for widget in row.winfo_children() if isinstance(widget, ttk.Entry))
    box.delete(0, "end")
    box.insert(0, text)


def wait_for(player, words):
    player.wait(lambda: any(words in label for label in labelled(player)))


def save(player, path, then="OK"):
    player.will_choose_file(path)
    player.answer("Save…")
    player.wait(lambda: "OK" in player.window.dialog.buttons)
    return player.answer(then)


def test_a_worksheet_needs_no_solution_and_its_choices_are_remembered(player, tmp_path):
    opened(player, {}, board=Board.named("6x10"))
    wait_for(player, "Page 1 of 3")
    assert "List: a letter a cell" not in labelled(player)
    click(player, "▶")
    wait_for(player, "Page 2 of 3")
    click(player, "Letter", "End with a key")
    enter(player, "To scale, mm a cell:", "25,4")
    assert "worksheet is written" in save(player, tmp_path / "a.pdf")
    pages = read_pdf((tmp_path / "a.pdf").read_bytes())
    assert (pages[0].points, pages[0].outlines[0].size) == ((792, 612), (254, 152.4))
    assert pages[-1].words[0] == "Pieces to cut out"

    opened(player, {}, board=Board.named("6x10"))
    save(player, tmp_path / "b.pdf")
    assert (tmp_path / "b.pdf").read_bytes() == (tmp_path / "a.pdf").read_bytes()


def test_turning_a_number_turns_on_its_switch(player, tmp_path):
    opened(player, ONE, format="png")
    box = labelled(player)["To scale, mm a cell:"].master.winfo_children()[-1]
    for _ in range(2):
        box.event_generate("<<Increment>>")
    save(player, tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert image.width / 7 / image.info["dpi"][0] * 25.4 == pytest.approx(22, abs=0.1)


def test_the_worksheet_of_a_solution_is_its_bare_board(player, tmp_path):
    opened(player, ONE)
    click(player, WORKSHEET, "For pencil, boards a page:")
    save(player, tmp_path / "a.pdf")
    page, _ = read_pdf((tmp_path / "a.pdf").read_bytes())
    assert {"Small", "Name:", "X"} < set(page.words)
    assert "Fill the board with some of these pieces. You may turn pieces over." in page.words


def test_a_booklet(player, tmp_path):
    opened(player, ONE, board=Board.named("6x10"))
    click(player, BOOKLET, "Medium")
    enter(player, "Challenges of each grade:", "2")
    enter(player, "Title:", "Class 4")
    wait_for(player, "Page 1 of 6")
    save(player, tmp_path / "a.pdf")
    pages = read_pdf((tmp_path / "a.pdf").read_bytes())
    assert {page.words[0] for page in pages} == {"Class 4"}
    names = [word for page in pages[:4] for word in page.words if word.startswith("6x10")]
    assert names == ["6x10, easy 1", "6x10, easy 2", "6x10, medium 1", "6x10, medium 2"]


def test_a_booklet_with_so_many_pieces_left(player, tmp_path):
    opened(player, {}, board=Board.named("6x10"))
    click(player, BOOKLET, "Pieces left to place:")
    enter(player, "Pieces left to place:", "13")
    wait_for(player, "Only 0 of 6 challenges with 13 pieces")
    click(player, "Easy")
    wait_for(player, "Choose at least one grade.")


def test_the_course_can_be_printed(player, tmp_path):
    opened(player, ONE)
    click(player, COURSE, "For pencil, boards a page:")
    save(player, tmp_path / "a.pdf")
    words = read_pdf((tmp_path / "a.pdf").read_bytes())[0].words
    assert sum(word.startswith("Challenge ") for word in words) == 6


def test_a_calendar_can_be_printed_for_every_date(player):
    opened(player, {}, board=Board.named("calendar:01-01"))
    click(player, "For pencil, boards a page:", "End with a key", "Every date")
    wait_for(player, "Page 1 of 61")


def test_a_set_can_be_made(player, tmp_path):
    opened(player, ONE)
    click(player, MAKE, "STL: for a 3D printer")
    for gap, refusal in ("20", "pieces in two"), ("-1", "0 or more"), ("200", "pieces in two"):
        enter(player, "Gap between pieces, mm:", gap)
        wait_for(player, refusal)
    enter(player, "Gap between pieces, mm:", "0,35")
    box = labelled(player)["Gap between pieces, mm:"].master.winfo_children()[-1]
    box.event_generate("<<Increment>>")
    assert "the tray are written" in save(player, tmp_path / "a.stl")
    assert (tmp_path / "a.stl").read_bytes() == make.render(SOLVED, "stl", Options(gap=0.4))


def test_the_preview_of_all_solutions_shows_one_even_before_any_is_known(player):
    line, impossible = Board.parse("#####", "I"), Board.parse("#####", "L")
    canvas = opened(player, {"All": line}, board=line).preview.canvas
    player.wait(lambda: canvas.itemcget("all", "text").endswith("IIIII"))
    opened(player, {"All": impossible}, board=impossible)
    wait_for(player, "There is no solution.")


@pytest.mark.parametrize(("format", "name"), [("pdf", "Small.pdf"), ("draw", "Small-draw.txt")])
def test_the_name_that_is_offered_does_not_repeat_its_ending(player, monkeypatch, format, name):
    asked = {}
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **given: asked.update(given))
    opened(player, ONE, format=format)
    player.answer("Save…")
    assert player.wait(lambda: asked)["initialfile"] == name


def test_a_solid_can_be_printed(player, tmp_path):
    soma = Solid(box(3, 3, 3), set=SolidSet.parse("soma"))
    opened(player, {"All": soma}, format="pdf", board=soma)
    assert "240 solutions" in save(player, tmp_path / "a.pdf")


def test_a_solids_worksheet_is_for_pencil_as_on_the_command_line(player, tmp_path):
    solid = Board.named("3x4x5")
    opened(player, {}, board=solid)
    save(player, tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == Worksheet([solid]).pdf()
    opened(player, {}, board=Board.named("6x10"))
    assert labelled(player)["To scale, mm a cell:"].instate(["selected"])


@pytest.mark.linux
def test_the_file_can_be_opened_afterwards(player, tmp_path, monkeypatch):
    viewer, seen = tmp_path / "xdg-open", tmp_path / "seen"
    viewer.write_text(f'#!/bin/sh\ncat "$1" > {seen}\n')
    viewer.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    opened(player, ONE)
    save(player, tmp_path / "a b.txt", "Open the file")
    player.wait(lambda: seen.exists() and seen.read_text() == f"{SOLVED}\n")


def test_a_cancelled_booklet_stops_and_writes_nothing(player, tmp_path):
    folder = tmp_path / "prints"
    folder.mkdir()
    dialog = opened(player, {}, board=Board.named("6x10"))
    click(player, BOOKLET, "Easy", "Expert")
    enter(player, "Challenges of each grade:", "100")
    player.will_choose_file(folder / "a.pdf")
    player.answer("Save…")
    player.wait(lambda: dialog.buttons["Save…"].instate(["disabled"]))
    wait_for(player, "of 100 so far")
    player.answer("Cancel")
    assert not multiprocessing.active_children()
    assert not [path for path in folder.iterdir() if path.exists()]


def test_what_cannot_be_made_is_said_in_the_dialog(player):
    opened(player, {}, board=Board.named("7x7"))
    enter(player, "To scale, mm a cell:", "big")
    wait_for(player, "The scale must be from 1 to 150 millimetres a cell.")
    player.answer("Save…")  # and no file is asked for
    click(player, BOOKLET, "For pencil, boards a page:")
    wait_for(player, "no solution")


def test_a_picture_without_the_banner_on_a_clear_ground(player, tmp_path):
    opened(player, ONE)
    assert "Clear ground" not in labelled(player)
    click(player, "PNG: colour picture", "Banner with the title", "Clear ground")
    save(player, tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (560, 400) and image.getpixel((5, 5))[3] == 0


def test_the_dialog_keeps_its_size_and_fits_a_small_screen(player):
    dialog = opened(player, {name: [SOLVED] for name in ("One", "Two", "Three")})
    sizes = set()
    for label in (
        "Draw: outlines in text",
        "PNG: colour picture",
        "JSON: for programs",
        BOOKLET,
        MAKE,
    ):
        click(player, label)
        player.settle()
        sizes.add((dialog.top.winfo_reqwidth(), dialog.top.winfo_reqheight()))
    ((width, height),) = sizes
    assert width < 1366 and height < 768 - 100  # less a title bar and a task bar


def test_every_form_is_translated_and_fits(player, stretched):
    def faults():
        words = "\n".join(inspection.dialog_words(dialog.top))
        return [*inspection.misfits(player), *inspection._english_in(words)]

    dialog = opened(player, {"1": [SOLVED]}, board=Board.named("6x10"))
    for format in "png", "draw":
        dialog.format.set(format)
        player.settle()
        assert not faults()
    dialog.choice.set(WORKSHEET)
    wait_for(player, tr("Page {page} of {pages}").format(page=1, pages=3))
    assert not faults()
    dialog.choice.set(MAKE)
    player.settle()
    assert not faults()
    dialog.choice.set(BOOKLET)
    enter(player, tr("Challenges of each grade:"), "0")
    wait_for(player, "100")
    assert not faults()


@pytest.mark.parametrize(
    ("choice", "name"), [("List: a letter a cell", "a.html"), (WORKSHEET, "a.png")]
)
def test_an_ending_that_would_lie_is_refused(player, tmp_path, choice, name):
    opened(player, ONE)
    click(player, choice)
    player.will_choose_file(tmp_path / name)
    player.answer("Save…")
    wait_for(player, ".pdf, .svg" if choice == WORKSHEET else ".txt, .json")
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize(("name", "start"), [("a.json", "[{"), ("a.txt", "┌"), ("a.dat", "┌")])
def test_a_typed_ending_wins_if_it_means_something(player, tmp_path, name, start):
    opened(player, ONE, format="draw")
    save(player, tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)
