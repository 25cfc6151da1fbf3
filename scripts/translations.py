"""Brings the catalogs in retrogames/locale into line with the source, and compiles them.

.venv/bin/python scripts/translations.py       after any change to a text or a translation
.venv/bin/python scripts/translations.py fr    begins a catalog for another language
"""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

PACKAGE = Path(__file__).resolve().parent.parent / "retrogames"
MARKERS = {"tr": None, "tr_later": None, "tr_count": (1, 2), "tr_as": ((1, "c"), 2)}
MARKERS["Step"] = (1,)  # of a lesson
HEADING = "# Machine translation, which no native speaker has reviewed.\n#"


def source_texts():
    texts = Catalog(project="retrogames", charset="utf-8")
    found = extract.extract_from_dir(
        PACKAGE, keywords=MARKERS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _, text, comments, context in found:
        place = Path(file).as_posix(), None
        texts.add(text, locations=[place], auto_comments=comments, context=context)
    return texts


def catalog_file(code):
    return PACKAGE / "locale" / code / "LC_MESSAGES" / "retrogames.po"


def read(code):
    with catalog_file(code).open("rb") as file:
        return pofile.read_po(file, locale=code)


def codes():
    return sorted(path.parents[1].name for path in PACKAGE.glob("locale/*/*/*.po"))


def update(code, texts):
    path = catalog_file(code)
    new = Catalog(code, header_comment=HEADING, project="retrogames", fuzzy=False)
    catalog = read(code) if path.exists() else new
    catalog.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(
            file, catalog, width=100, ignore_obsolete=True, no_location=True, sort_output=True
        )
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalog)
    missing = sum(not (all(m.string) if m.pluralizable else m.string) for m in catalog if m.id)
    print(f"{code}: {missing} of {len(catalog)} texts are not translated")


if __name__ == "__main__":
    texts = source_texts()
    for code in sys.argv[1:] or codes():
        update(code, texts)
