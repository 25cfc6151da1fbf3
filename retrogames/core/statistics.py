"""Averages as speed-solvers reckon them, and results for a spreadsheet."""

import re
from collections.abc import Iterable, Sequence

from retrogames.core.results import Result
from retrogames.language import tr_as

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"""(?ix) \s*[=+\-@'\uff1d\uff0b\uff0d\uff20] | [\t\r\n]
    | (?=.*\d) (?: [\W\d] | e | [ap]m
        | (?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|abr|ago|dic
            |янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]* )++ $
    | \s*(?:true|false|wahr|falsch|verdadero|falso|истина|ложь|\#\S+)\s*$"""
)
_COLUMNS = "finished game mode name won seconds moves par score aids code"


def averages(measures: Sequence[float], count: int) -> list[float]:
    """Of each run of so many games, less its best and its worst.

    So one unfinished game is forgiven, and a second makes the average infinite.
    """
    runs = zip(*(measures[start:] for start in range(count)), strict=False)
    return [sum(sorted(run)[1:-1]) / (count - 2) for run in runs]


def as_csv(results: Iterable[Result]) -> bytes:
    """Where the language has a decimal comma, its spreadsheets part the fields by semicolons."""
    decimal_mark = tr_as("decimal mark", ".")
    separator, columns = ";" if decimal_mark == "," else ",", _COLUMNS.split()
    rows = [columns]
    for result in results:
        values = result._asdict() | {
            "mode": _as_text(result.mode),
            "name": _as_text(result.name),
            "won": int(result.won),
            "seconds": str(round(float(result.seconds), 3)).replace(".", decimal_mark),
        }
        rows.append(["" if values[name] is None else _field(str(values[name])) for name in columns])
    text = "".join(separator.join(row) + "\r\n" for row in rows)
    return text.encode("utf-8-sig")  # without the mark, Excel garbles other scripts


def _field(text: str) -> str:
    """Some programs split at every separator, and the csv module quotes only for the one in use."""
    return '"' + text.replace('"', '""') + '"' if re.search('[,;\t"\r\n]', text) else text


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name
