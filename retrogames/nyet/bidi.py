"""Right-to-left names, for a Tk that draws each character to the right of the last.

This is as much of Unicode's bidirectional algorithm and of Arabic joining as a name needs.
Marks that force a direction count as letters of it; embedding controls are left out.
"""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_PRESENTATION_FORMS = *range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)
_TATWEEL, _JOINER = "\u0640", "\u200d"  # these join on both sides, and have one form
_LAM_ALEF = re.compile("\u0644[\u0622\u0623\u0625\u0627]")
# L and R are letters, D digits, S what may part two digits, T what may end a number (% or $).
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "CS": "S", "ES": "S", "ET": "T"}


@lru_cache(maxsize=64)
def drawing_order(text: str) -> str:
    if not any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return text
    clusters = _joined(_clusters(text))
    levels = _levels("".join(_CLASSES.get(unicodedata.bidirectional(c[0]), " ") for c in clusters))
    # A mark goes before its letter: right-to-left fonts draw it over what follows.
    shown = [
        cluster.translate(_MIRRORED)[::-1] if level == "1" else cluster
        for cluster, level in zip(clusters, levels, strict=True)
    ]
    for pattern in "2+", "[12]+":
        for run in re.finditer(pattern, levels):
            shown[run.start() : run.end()] = shown[run.start() : run.end()][::-1]
    return "".join(c for c in "".join(shown) if unicodedata.category(c) != "Cf")


def _levels(classes: str) -> str:
    """For each: 0 runs left to right, 1 right to left, and 2 left to right inside that."""

    def become(new: str, pattern: str, old: str) -> str:
        return re.sub(pattern, lambda run: new * len(run[0]), old)

    base = next((each for each in classes if each in "LR"), "R")
    classes = become("D", "T*D+(?:SD+)*T*", classes)
    classes = become(" ", "[ST]", classes)
    start = "^|" if base == "L" else ""
    classes = re.sub(f"(?:{start}L)[ D]*", lambda run: run[0].replace("D", "L"), classes)
    classes = become("L", "(?<=L) +(?=L)", classes)
    classes = become("R", "(?<=[RD]) +(?=[RD])", classes).replace(" ", base)
    return classes.translate(str.maketrans("LRD", "012" if base == "L" else "212"))


def _clusters(text: str) -> list[str]:
    """Each letter with its marks. Lam and alef are one letter when they meet."""
    clusters: list[str] = []
    for character in _LAM_ALEF.sub(lambda pair: _forms()[pair[0]]["isolated"], text):
        if clusters and unicodedata.bidirectional(character) == "NSM":
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _joined(clusters: list[str]) -> list[str]:
    """An Arabic letter has a form for each way of joining its neighbours."""
    forms = [_forms().get(cluster[0], {}) for cluster in clusters]
    joins = [
        False,
        *("initial" in one and "final" in other for one, other in pairwise(forms)),
        False,
    ]
    names = ("isolated", "initial"), ("final", "medial")
    return [
        forms[at].get(names[joins[at]][joins[at + 1]], cluster[0]) + cluster[1:]
        for at, cluster in enumerate(clusters)
    ]


@cache
def _forms() -> dict[str, dict[str, str]]:
    forms = {each: {"initial": each, "final": each} for each in (_TATWEEL, _JOINER)}
    for character in map(chr, _PRESENTATION_FORMS):
        name, *codes = unicodedata.decomposition(character).split() or [""]
        letters = "".join(chr(int(code, 16)) for code in codes)
        forms.setdefault(letters, {})[name.strip("<>")] = character
    return forms | {each["isolated"]: each for pair, each in forms.items() if _LAM_ALEF.match(pair)}
