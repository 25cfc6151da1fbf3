"""Messages and paper follow the language, and results do not."""

import io
import re
import shlex
import sys
from argparse import ArgumentParser
from itertools import islice
from random import Random
from xml.etree import ElementTree

import pytest

from retrogames import language
from retrogames.cli import main
from retrogames.core import terminal
from retrogames.pentominoes import Board, challenge, printing, solutions
from retrogames.pentominoes.cli import configure
from retrogames.pentominoes.library.calendar import shown_labels
from retrogames.pentominoes.printing import Options, figures, lettering, pages
from retrogames.pentominoes.printing.drawing import Group, Text, svg_page
from retrogames.pentominoes.printing.pages import MARGIN
from retrogames.pentominoes.printing.worksheet import Worksheet
from tests.pentominoes.prints import read_pdf

SMALL = "#####\n" * 3
NOT_WORDS = r"retrogames|Pentominoes|--[\w-]+|'[^']*'|\b\d+x\d+"


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    """Runs a command line in whichever language the test has set."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(language, "use", lambda choice: None)

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main(shlex.split(line))
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run


def english_in(text):
    return re.findall("[A-Za-z]{2,}", re.sub(NOT_WORDS, "", text))


@pytest.mark.parametrize(
    "line",
    [
        "solve cat",
        "solve calendar:12-25 --limit 2",
        "solve calendar:12-25 --limit 2 --format draw",
        "solve calendar:12-25 --limit 2 --format draw --ascii",
        "solve calendar:12-25 --limit 2 --format json",
        "solve - --limit 2",
        "solve 5x5 --pieces 'pentominoes pentominoes' --count --raw",  # over a thousand
        "boards",
        "challenge cat --grade easy --number 2 --seed 1",
        "challenge - --grade easy --seed 1",
    ],
)
def test_results_are_the_same_in_every_language(run, request, line):
    boards = f"{SMALL}\n{SMALL}"
    status, english, _ = run(line, boards)
    assert status == 0
    assert english
    request.getfixturevalue("stretched")
    assert run(line, boards)[:2] == (0, english)


@pytest.mark.parametrize(
    ("line", "stdin"),
    [
        ("solve 7x7", ""),
        ("solve 1x5 --pieces T", ""),
        ("solve 1x5 --pieces '1x2 1x4'", ""),
        ("solve 1x9 --pieces 2x3", ""),
        ("solve -", "#.####\n"),
        ("solve - --pieces '1x2 1x2 1x2'", "###\n.#.\n.##\n.#.\n..#\n"),
        ("solve cat --pieces ?", ""),
        ("solve cat --pieces 11x11", ""),
        ("solve cat --scale 999", ""),
        ("solve cat --scale 9", ""),
        ("solve -", ""),
        ("solve -", "#####\nTTTTT\n"),
        ("solve -", "#####\nFFF##\n"),
        ("solve -", "111000\n" * 5),
        ("solve -", "4x4\n" + SMALL.replace("#", "o")),
        ("solve -", "#" * 99),
        ("solve -", '{"size": [3, 4, 5]}'),
        ("solve -", '{"size": [3, 5], "flip": 1, "pieces": 2.5}'),
        ("solve -", '{"size": [3, 99]}'),
        ("challenge -", "111000\n" * 5),
        ("challenge 1x5 --grade hard", ""),
        ("challenge 1x5 --grade easy --number 2", ""),
        ("challenge 7x7", ""),
        ("challenge 1x5 --left 3", ""),
        ("make 1x5 --gap 99 -o -", ""),
        ("worksheet 7x7 -o -", ""),
        ("worksheet 6x10 --per-page 999 -o -", ""),
        ("solve cat -o 1/", ""),
    ],
)
def test_messages_have_no_english_left(run, stretched, line, stdin):
    _, _, messages = run(line, stdin)
    assert messages
    assert not set(english_in(messages)) - {"FILNPTUVWXYZ"}


def test_progress_has_no_english_left(run, stretched, monkeypatch):
    lines = []
    monkeypatch.setattr(terminal.Terminal, "progress", lambda _, line, *rest: lines.append(line))
    for line in "solve - --count", "challenge - --seed 1", "worksheet - -o -":
        run(line, f"{SMALL}\n{SMALL}")
        assert lines
        assert not english_in(" ".join(lines))
        lines.clear()


@pytest.mark.parametrize("command", ["pentominoes", "solve", "challenge", "worksheet", "make"])
def test_every_argument_has_translated_help(stretched, command):
    parser = ArgumentParser(add_help=False)
    configure(command, parser)
    assert not english_in(" ".join(action.help for action in parser._actions))


def worksheets():
    """Between them they have every kind of page, and every sentence."""
    date, cat = Board.named("calendar:05-25"), challenge(Board.named("cat"), "easy", Random(1))
    dotted, no_flip = Board.parse("##-##\n#.###\n..##."), Board.parse("#####", "I no-flip")
    boards = [date, cat, dotted, no_flip, Board.named("7x7"), Board.parse("######", "I")]
    yield Worksheet(boards, Options(paper="a4", scale=12.5))
    yield Worksheet(boards, Options(paper="letter", per_page=6))
    yield Worksheet([Board.named("12x8")], Options(paper="a4", scale=21, key=False))


def spans(marks, x=0, scale=1):
    """Each text, with where it begins and ends when it is set in our font."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from spans(mark.marks, x + scale * mark.x, scale * mark.scale)
        elif isinstance(mark, Text):
            parts = lettering.by_fonts(mark.text)
            length = sum(lettering._font(name, 2000).getlength(part) for name, part in parts)
            width = scale * mark.size * length / 2000
            start = x + scale * mark.x - mark.anchor * width
            yield mark.text, start, start + width


def test_a_worksheet_has_no_english_left(stretched):
    for worksheet in worksheets():
        roots = [ElementTree.fromstring(svg_page(page, "")) for page in worksheet.pages()]
        words = " ".join(text.text for root in roots for text in root.findall(".//{*}text"))
        assert re.search("[\u0400-\u04ff]", words)
        assert not english_in(words)


def test_a_pdf_has_cyrillic_as_text(stretched):
    worksheet = Worksheet([Board.named("calendar:05-25")])
    printed = read_pdf(worksheet.pdf())
    for page, written in zip(worksheet.pages(), printed, strict=True):
        texts = [text for text, _, _ in spans(page.marks)]
        assert written.words == texts and not written.pictures
        assert not all(map(str.isascii, texts))


def test_a_pdf_has_german_and_spanish_as_text():
    title = "Größe, ¿Página?"
    worksheet = Worksheet([Board.named("3x5").but(title=title)])
    assert title in read_pdf(worksheet.pdf())[0].words


def test_longer_texts_stay_within_the_margins(stretched):
    for worksheet in worksheets():
        for page in worksheet.pages():
            for text, start, end in spans(page.marks):
                assert MARGIN - 0.01 <= start <= end <= page.width - MARGIN + 0.01, text


def test_longer_months_stay_within_their_rings(stretched):
    names = shown_labels(Board.named("calendar"))
    for name in names.values():
        text, ring = figures.empty_cell_marks((0, 0), name, True, figures.COLOURED)
        [(_, start, end)] = spans([text])
        assert end - start < 2 * ring.radius, name


@pytest.mark.parametrize("options", [Options(), Options(scale=5)])
def test_pictures_of_solutions_have_no_english_left(stretched, options):
    solved = [*islice(solutions(Board.named("calendar:05-25")), 2)]
    for boards in solved, [*solved, next(solutions(Board.named("cat")))]:
        picture = ElementTree.fromstring(b"".join(printing.render(boards, "svg", options)))
        laid_out, _ = pages.lay_out(iter(boards), options)
        texts = [text for page in laid_out for text, _, _ in spans(page.marks)]
        assert not english_in(" ".join([*picture.itertext(), *texts]))
