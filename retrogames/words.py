"""Small pieces of wording that messages share."""

from retrogames.language import figure, tr, tr_as, tr_later

# Translators: twelve words.
_MONTHS = tr_later(
    "January February March April May June July August September October November December"
)
# Translators: twelve words, of three letters each.
_SHORT_MONTHS = tr_later("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
# Translators: seven words, of three letters at most.
_SHORT_WEEKDAYS = tr_later("Mon Tue Wed Thu Fri Sat Sun")


def cause(error: Exception) -> str:
    """An error's own words, without the number and the file name that OSError adds."""
    return str(getattr(error, "strerror", None) or error)


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def clock_text(seconds: float, tenths: bool = False) -> str:
    minutes, whole = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    text = f"{hours}:{minutes:02}:{whole:02}" if hours else f"{minutes}:{whole:02}"
    return text + figure(int(seconds * 10) % 10 / 10, 1)[1:] if tenths else text


def month_name(month: int) -> str:
    return tr(_MONTHS).split()[month - 1]


def short_month_name(month: int) -> str:
    return tr(_SHORT_MONTHS).split()[month - 1]


def short_weekday_name(weekday: int) -> str:
    return tr(_SHORT_WEEKDAYS).split()[weekday]


def day_and_month(month: int, day: int) -> str:
    # Translators: twelve words, in the form that they take after a day's number.
    inflected = tr_as(
        "in a date",
        "January February March April May June July August September October November December",
    )
    return tr("{day} {month}").format(day=day, month=inflected.split()[month - 1])
