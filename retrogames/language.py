"""Translation, through gettext. Until `use` is called, as in other people's programs, it is off.

`tr` translates now. `tr_later` only marks a constant, which is passed to `tr` where it is shown.
"""

import os
import sys
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

FOLDER = Path(__file__).parent / "locale"
DOMAIN = "retrogames"
ENGLISH = "en"

_translations: "NullTranslations | None" = None
_current = ENGLISH


def tr(text: str) -> str:
    return _translations.gettext(text) if _translations and text else text


def tr_later(text: str) -> str:
    return text


_OWN_NAME = tr_later("English (put the name of your own language here)")


def tr_count(one: str, several: str, number: int) -> str:
    """The form for this number, which takes the place of {n}. Other fields are left to fill."""
    if _translations:
        form = _translations.ngettext(one, several, number)
    else:
        form = one if number == 1 else several
    return form.replace("{n}", figure(number))


def tr_as(context: str, text: str) -> str:
    """For an English word that means several things."""
    return _translations.pgettext(context, text) if _translations else text


def figure(number: float, decimals: int = 0) -> str:
    """With the language's own marks for thousands and decimals."""
    marks = {ord(","): tr_as("thousands mark", ","), ord("."): tr_as("decimal mark", ".")}
    return (f"{number:,.{decimals}f}" if decimals else f"{round(number):,}").translate(marks)


def current() -> str:
    return _current


def available() -> list[str]:
    catalogs = FOLDER.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    return [ENGLISH, *sorted(catalog.parents[1].name for catalog in catalogs)]


@cache
def own_name(code: str) -> str:
    catalog = _catalog(code)
    return catalog.gettext(_OWN_NAME) if catalog else "English"


def translations(text: str) -> dict[str, str]:
    """In every language but English, by its code."""
    return {code: catalog.gettext(text) for code in available() if (catalog := _catalog(code))}


def use(choice: str = "") -> None:
    """The chosen language if we have it; else the first that we have of the user's own."""
    global _translations, _current
    codes = ("".join(takewhile(str.isalpha, name[:8])).lower() for name in (choice, *_preferred()))
    ours = (code for code in codes if code == ENGLISH or _file(code).exists())
    _current = next(ours, ENGLISH)
    _translations = _catalog(_current)


def _catalog(code: str) -> "NullTranslations | None":
    if code == ENGLISH:
        return None
    from gettext import GNUTranslations

    with _file(code).open("rb") as file:
        return GNUTranslations(file)


def _file(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.mo"


def _preferred() -> list[str]:
    locales = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    return [*os.environ.get("LANGUAGE", "").split(":"), next(locales, ""), *_of_desktop()]


def _of_desktop() -> list[str]:
    """Windows sets no variable, and nor does macOS for a program started from the Finder."""
    if sys.platform == "win32":
        import ctypes

        by_name = 0x8  # MUI_LANGUAGE_NAME
        names = ctypes.create_unicode_buffer(1024)
        count, size = ctypes.c_ulong(), ctypes.c_ulong(len(names))
        ctypes.windll.kernel32.GetUserPreferredUILanguages(
            by_name, ctypes.byref(count), names, ctypes.byref(size)
        )
        return ctypes.wstring_at(names, len(names)).rstrip("\0").split("\0")
    return apple_preference("AppleLanguages") if sys.platform == "darwin" else []


def apple_preference(key: str) -> list[str]:
    """The one or more words that macOS's settings have under this key."""
    import plistlib

    with suppress(Exception):  # whatever is wrong with that file, our defaults will do
        preferences = Path("~/Library/Preferences/.GlobalPreferences.plist").expanduser()
        value = plistlib.loads(preferences.read_bytes())[key]
        return [value] if isinstance(value, str) else list(map(str, value))
    return []
