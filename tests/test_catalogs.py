"""The catalogs are whole and up to date, and change nothing that programs read."""

import gettext
import io
import re
from importlib import import_module

import pytest
from babel.messages import mofile

from retrogames import language, words
from retrogames.ui.drawing import pixelfont
from tests.test_cli import run

translations = import_module("scripts.translations")
CODES = translations.codes()


@pytest.fixture(scope="module")
def source_texts():
    return translations.source_texts()


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def fields(text):
    return set(re.findall(r"\{[^{}]*\}|%\(\w+\)s", text))


def test_every_catalog_is_offered():
    assert language.available() == ["en", *CODES]
    assert {"de", "es", "ru"} <= set(CODES)


@pytest.mark.parametrize("code", CODES)
def test_a_catalog_has_just_the_texts_of_the_source_and_is_compiled(code, source_texts):
    catalog, advice = translations.read(code), "run scripts/translations.py"
    ours, theirs = ({(m.context, m.id) for m in each if m.id} for each in (source_texts, catalog))
    assert ours == theirs, advice
    fresh = io.BytesIO()
    mofile.write_mo(fresh, catalog)
    stored = translations.catalog_file(code).with_suffix(".mo").read_bytes()
    one, other = (gettext.GNUTranslations(io.BytesIO(d)) for d in (fresh.getvalue(), stored))
    assert {**one._catalog, "": ""} == {**other._catalog, "": ""}, advice


@pytest.mark.parametrize("code", CODES)
def test_every_text_is_translated_with_its_fields(code):
    catalog = translations.read(code)
    for message in filter(lambda message: message.id, catalog):
        wanted = fields(forms(message.id)[-1])
        assert len(forms(message.string)) == (catalog.num_plurals if message.pluralizable else 1)
        for form in forms(message.string):
            assert form and not message.fuzzy, message.id
            assert wanted - {"{n}"} <= fields(form) <= wanted | {"{n}"}, message.id


@pytest.mark.parametrize("code", CODES)
def test_the_pixel_lettering_has_every_letter(code):
    texts = (
        text for m in translations.read(code) if m.id for text in forms(m.id) + forms(m.string)
    )
    assert [
        letter for letter in set("".join(texts)) - {"\n"} if not pixelfont.can_draw(letter)
    ] == []


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("pair", [("Undo", "Cancel"), ("Hint", "Help"), ("Count", "Score")])
def test_different_things_have_different_words(code, pair):
    catalog = translations.read(code)
    one, other = ({m.string.lower() for m in catalog if m.id == word} for word in pair)
    assert one
    assert not one & other


def test_russian_has_its_three_plurals():
    language.use("ru")
    nouns = [language.tr_count("{n} move", "{n} moves", n).split()[-1] for n in (1, 2, 5, 11, 21)]
    assert len(set(nouns[:3])) == 3
    assert nouns[3:] == [nouns[2], nouns[0]]


@pytest.mark.parametrize("code", CODES)
def test_a_list_of_months_or_weekdays_has_a_word_for_each(code):
    lists = [m for m in translations.read(code) if str(m.id).startswith(("Jan", "Mon Tue"))]
    assert sorted(len(message.string.split()) for message in lists) == [7, 12, 12, 12]


@pytest.mark.parametrize(
    ("code", "date"),
    [("en", "8 March"), ("de", "8. März"), ("es", "8 de marzo"), ("ru", "8 марта")],
)
def test_a_date_has_the_form_of_its_language(code, date):
    language.use(code)
    assert words.day_and_month(3, 8) == date


@pytest.mark.parametrize("code", CODES)
def test_what_programs_read_is_the_same_and_messages_are_not(code, importable, monkeypatch):
    commands = (
        "boards",
        "daily --date 2027-01-04",
        "solve 5x4 --count",
        "solve cat --limit 2",
        "solve calendar:02-29 --format json",
        "challenge 5x6 --seed 1",
        "solve 7x7",
    )
    english = [run(*command.split()) for command in commands]
    monkeypatch.setenv("LANGUAGE", code)
    monkeypatch.setenv("PYTHONIOENCODING", "ascii:backslashreplace")
    other = [run(*command.split()) for command in commands]
    assert [result.stdout for result in other] == [result.stdout for result in english]
    assert other[-1].stderr != english[-1].stderr
