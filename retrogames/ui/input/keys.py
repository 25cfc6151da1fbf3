"""One name for each key, whatever the platform, layout, Caps Lock or Num Lock.

Names look like "J", "7", "Pad7", "Left", "Space", "+", "F2", "Shift" and "Ctrl+Shift+Z".
A Latin layout is followed by its labels, so that German and Dvorak keep their own Z. Any other
key, and the row of digits, is named for what a US keyboard has in the same place.
"""

import re
import sys
from typing import NamedTuple

from retrogames.language import tr, tr_as

_SHIFT, _CONTROL = 0x1, 0x4
_COMMAND = 0x8  # on macOS; the same bit is Alt on X11, and Num Lock on Windows
_ALT = {"win32": 0x20000, "darwin": 0x10}
_WINDOWS_EXTENDED = 0x40000  # set for the keys between the main block and the keypad
_WINDOWS_PAD_CODES = range(0x60, 0x6A)

_PAD_UNLOCKED = ("Insert", "End", "Down", "Next", "Left", "Begin", "Right", "Home", "Up", "Prior")
_NAMES = {
    **{f"KP_{digit}": f"Pad{digit}" for digit in range(10)},
    **{f"KP_{name}": f"Pad{digit}" for digit, name in enumerate(_PAD_UNLOCKED)},
    "KP_Enter": "Return",
    "KP_Add": "+",
    "KP_Subtract": "-",
    "plus": "+",
    "minus": "-",
    "equal": "=",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "semicolon": ";",
    "space": "Space",
    "Shift_L": "Shift",
    "Shift_R": "Shift",
    "Prior": "PageUp",
    "Next": "PageDown",
    "ISO_Left_Tab": "Tab",
}
# Tk 9 gives a mark as itself, where Tk 8.6 gives its name.
_KEYSYMS = {
    "[": "bracketleft",
    "]": "bracketright",
    "'": "apostrophe",
    "`": "grave",
    "\\": "backslash",
    ":": "colon",
    **{mark: keysym for keysym, mark in _NAMES.items() if len(mark) == 1 and keysym.islower()},
}
_MODIFIERS = ("Shift_", "Control", "Alt", "Meta", "Super", "Win", "Caps", "Num_", "ISO_", "??")

_DIRECTIONS = {
    **dict.fromkeys(("Up", "Pad8"), (-1, 0)),
    **dict.fromkeys(("Down", "Pad2"), (1, 0)),
    **dict.fromkeys(("Left", "Pad4"), (0, -1)),
    **dict.fromkeys(("Right", "Pad6"), (0, 1)),
}


def _numbered(*rows: tuple[int, str]) -> dict[int, str]:
    """Each row is its first key's code, and the keys. A space is a key that is no concern here."""
    return {code: key for first, row in rows for code, key in enumerate(row, first) if key != " "}


_X11_KEYS = _numbered((10, "1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./"))
_US_KEYS = {
    "win32": _numbered(
        (48, "0123456789"), (65, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), (186, ";=,-./`"), (219, "[\\]'")
    ),
    "darwin": _numbered((0, "ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `")),
}

_SCRIPTS = (
    "Arabic|Armenian|Byelorussian|Cyrillic|Farsi|Georgian|Greek|Hangul|hebrew|kana|Macedonia|"
    "Serbian|Sinh|Thai|Ukraini?an"
)
# Tk gives a script's name, a code point, the letter itself, or "??" for want of a name.
_NOT_LATIN = rf"({_SCRIPTS})_.*|U[0-9A-F]{{4,}}|[^\x00-\u024f]|\?\?|idotless"
# Greek and Hebrew have fewer letters than keys, and put marks on Q and W.
_MARKS_ON_LETTERS = {("Q", "semicolon"), ("Q", "colon"), ("Q", "slash"), ("W", "apostrophe")}
_ZOOM_SIGNS = "plus", "minus", "equal"
_RUSSIAN_KEYS = str.maketrans(
    "йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"
)


class Key(NamedTuple):
    name: str
    code: int  # of the physical key: "j" can go down and "J" come up
    is_repeat: bool  # sent by the system because the key is being held
    label: str = ""  # its name on the player's layout, such as "Egrave": old settings hold these

    @property
    def direction(self) -> tuple[int, int] | None:
        """Down and right, for an arrow on the keypad or off it."""
        return _DIRECTIONS.get(self.name)

    @property
    def is_for_holding(self) -> bool:
        """Moving about and undoing may repeat. A press of a light, or GO, may not."""
        return bool(self.direction) or self.name.startswith(("Ctrl+", "Page"))


class RepeatDetector:
    """X11 repeats a key as a release and a press at the same instant; others omit the release."""

    def __init__(self, platform: str = sys.platform) -> None:
        self._is_x11 = platform not in _ALT  # Windows's coarse clock gives quick taps one time too
        self._down: set[int] = set()
        self._last_release = 0, 0

    def press(self, code: int, milliseconds: int) -> bool:
        released_code, released_at = self._last_release
        follows_release = code == released_code and 0 <= milliseconds - released_at <= 1
        is_repeat = code in self._down or (self._is_x11 and follows_release)
        self._down.add(code)
        return is_repeat and milliseconds != 0  # a synthetic event has no time

    def release(self, code: int, milliseconds: int) -> None:
        self._down.discard(code)
        self._last_release = code, milliseconds

    def forget(self) -> None:
        """Without the focus we would not hear of a release."""
        self._down.clear()


def key_name(keysym: str, state: int, keycode: int, platform: str = sys.platform) -> str | None:
    """None for a modifier other than Shift alone, and for Alt combinations: the menus have them."""
    has_control = bool(state & _CONTROL or (platform == "darwin" and state & _COMMAND))
    is_modified = has_control or bool(state & _SHIFT)
    name = label(_stand_in(keysym, keycode, platform, is_modified) or keysym)
    if platform == "win32":
        # Windows has no KP_ names. With Num Lock off, the keypad's arrows pass as arrows.
        if keycode in _WINDOWS_PAD_CODES:
            name = f"Pad{keycode - _WINDOWS_PAD_CODES.start}"
        elif keysym in ("Home", "Prior", "End") and not state & _WINDOWS_EXTENDED:
            name = _NAMES[f"KP_{keysym}"]
    if name.startswith(_MODIFIERS) or state & _ALT.get(platform, _COMMAND):
        return None
    if name == "Shift":
        return None if has_control else name
    if has_control:
        return f"Ctrl+Shift+{name}" if state & _SHIFT and name.isalpha() else f"Ctrl+{name}"
    return name


def is_shifted(state: int) -> bool:
    return bool(state & _SHIFT)


def borrowed_letter(keysym: str, keycode: int, platform: str = sys.platform) -> str | None:
    """The Latin letter for a key that has none of its own, where Tk's bindings would miss it."""
    stand_in = _stand_in(keysym, keycode, platform, is_modified=True)
    return stand_in if stand_in and stand_in.isalpha() else None


def menu_keys(character: str, keysym: str, keycode: int) -> list[str]:
    """What a key may mean in a menu, as `key_for` names it: by its letter, then by its place."""
    stand_in = _stand_in(keysym, keycode, sys.platform, is_modified=True)
    return [key_for(letter) for letter in (character, stand_in) if letter]


def label(keysym: str) -> str:
    keysym = _KEYSYMS.get(keysym, keysym)
    return _NAMES.get(keysym) or keysym[:1].upper() + keysym[1:]


def physical(keycode: int, platform: str = sys.platform) -> int:
    """On macOS Tk packs the modifiers and the character into the keycode, under the key."""
    return keycode >> 24 if platform == "darwin" else keycode


def shown(key: str) -> str:
    """A key's name as the player's keyboard has it."""
    if key.startswith("Pad") and key[3:].isdecimal():
        # Translators: a digit's key on the numeric keypad. Keep it short.
        return tr("Pad{digit}").format(digit=key[3:])
    if key.startswith(("Ctrl+", "Shift+")):
        modifier, _, rest = key.partition("+")
        return f"{shown(modifier)}+{shown(rest)}"
    names = {
        "Ctrl": "Cmd" if sys.platform == "darwin" else tr_as("key", "Ctrl"),
        "Shift": tr_as("key", "Shift"),
        "Alt": tr_as("key", "Alt"),
        "Space": tr_as("key", "Space"),
        "Return": tr_as("key", "Return"),
        "Escape": tr_as("key", "Escape"),
        "Tab": tr_as("key", "Tab"),
        "BackSpace": tr_as("key", "BackSpace"),
        "Delete": tr_as("key", "Delete"),
        "Insert": tr_as("key", "Insert"),
        "Home": tr_as("key", "Home"),
        "End": tr_as("key", "End"),
        "PageUp": tr_as("key", "PageUp"),
        "PageDown": tr_as("key", "PageDown"),
        "Left": tr_as("key", "Left"),
        "Right": tr_as("key", "Right"),
        "Up": tr_as("key", "Up"),
        "Down": tr_as("key", "Down"),
        "Pause": tr_as("key", "Pause"),
    }
    return names.get(key, key)


def key_for(letter: str) -> str:
    """The same for a Russian letter as for the Latin one that shares its key."""
    return letter.lower().translate(_RUSSIAN_KEYS)


def _stand_in(keysym: str, keycode: int, platform: str, is_modified: bool) -> str | None:
    """The US key that stands in for this one, or None if its own label serves."""
    keysym = _KEYSYMS.get(keysym, keysym)
    key = _US_KEYS.get(platform, _X11_KEYS).get(physical(keycode, platform))
    if key is None or re.fullmatch("[A-Za-z0-9]", keysym):
        return None
    if key.isdigit():
        # French has its only minus on 6, and Swiss its plus on Shift+1.
        return None if is_modified and keysym in _ZOOM_SIGNS else key
    if platform == "win32" and key.isalpha():
        return key  # Windows itself numbers the letter keys in this way
    return key if re.fullmatch(_NOT_LATIN, keysym) or (key, keysym) in _MARKS_ON_LETTERS else None
