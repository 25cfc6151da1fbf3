"""Dresses ttk's widgets in a game's colours, worked out so that every text can be read.

A program has one ttk theme, but two games' dialogs can be open at once. So each palette has styles
of its own, which Tk's option database gives to every widget that is made inside a `dressed_frame`.
"""

import tkinter as tk
from tkinter import ttk
from typing import Any, Literal, NamedTuple

from retrogames.ui.drawing.look import INK, Look, contrast, luminance, mix
from retrogames.ui.drawing.screen import Screen

_BLACK, _WHITE, _RED = "#000000", "#ffffff", "#ff5555"
_LEAST_CONTRAST = 4.5
_LIGHT, _NEARLY_BLACK = 0.18, 0.02  # luminances
Tone = Literal["", "Faint", "Warning", "Default"]

_THEME = "retrogames"
_RINGED = "TButton", "TEntry", "TSpinbox", "TCheckbutton", "TRadiobutton", "Horizontal.TScale"
_STYLES = *_RINGED, "TFrame", "TLabel", "Vertical.TScrollbar", "Horizontal.TProgressbar"
# For Tk's own file chooser, which lists the files in black on white whatever its styles say.
_PLAIN = Look("#e6e6e6", INK, INK, lambda scene, button: None, INK, accent="#b5cdf5")


class Pair(NamedTuple):
    ground: str
    ink: str


class Palette(NamedTuple):
    ground: str
    text: str
    faint: str
    warning: str
    heading: str  # also marks the focus
    line: str
    banner: Pair
    field: Pair
    button: Pair
    default: Pair  # the button that Return presses, and selected text
    is_flat: bool  # buttons are outlined, where a bevel's shadow would not show
    border: Literal["bevel", "double", "none"]


def palette_of(look: Look) -> Palette:
    ground = look.background
    text = legible(look.text, ground)
    is_light, is_flat = luminance(ground) > _LIGHT, luminance(ground) < _NEARLY_BLACK
    field = _pair(look.panel, look.panel_text)
    button = Pair(ground, text) if is_light else field if is_flat else Pair(text, ground)
    return Palette(
        ground,
        text,
        faint=legible(mix(text, ground, 0.3), ground),
        warning=legible(_RED, ground),
        heading=legible(look.banner if is_light else look.accent, ground),
        line=mix(text, ground, 0.45),
        banner=_pair(look.banner, look.banner_text),
        field=Pair(_WHITE, text) if is_light else field,
        button=button,
        default=_pair(look.accent, text if is_light else ground),
        is_flat=is_flat,
        # With no banner of its own colour, a dialog is set off as in text mode.
        border="double" if look.banner == ground else "bevel" if is_light else "none",
    )


def legible(ink: str, ground: str) -> str:
    """The ink, made no lighter or darker than it must be."""
    extreme = max(_BLACK, _WHITE, key=lambda colour: contrast(colour, ground))
    shades = (mix(ink, extreme, step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, ground) >= _LEAST_CONTRAST)


def hovered(pair: Pair) -> Pair:
    return _pair(
        mix(pair.ground, _WHITE, 0.4 if luminance(pair.ground) > _LIGHT else 0.2), pair.ink
    )


def _pair(ground: str, ink: str) -> Pair:
    return Pair(ground, legible(ink, ground))


def dressed_frame(parent: tk.Misc, screen: Screen, palette: Palette) -> tk.Frame:
    apply_theme(screen)
    style, name = ttk.Style(parent), f"Look{abs(hash(palette))}"
    if not style.configure(f"{name}.TFrame"):
        _colour(style, f"{name}.", palette, screen)
        _lay_out(style, f"{name}.", palette, screen)
        for kind in _STYLES:
            parent.option_add(f"*{name}*{kind.split('.')[-1]}.style", f"{name}.{kind}")
        parent.option_add(f"*{name}*TButton.default", "disabled")  # else Tk 9 hides its ring
    return tk.Frame(parent, class_=name, background=palette.ground)


def set_tone(widget: ttk.Label | ttk.Button, tone: Tone) -> None:
    """A label may be faint or a warning, and a button the default."""
    plain = str(widget.tk.call("option", "get", widget, "style", "Style"))
    widget.configure(style=f"{tone}.{plain}" if tone else plain)


def apply_theme(screen: Screen) -> None:
    style = ttk.Style(screen.root)
    if _THEME in style.theme_names():
        return
    style.theme_create(_THEME, parent="clam")
    style.theme_use(_THEME)
    # Unlike clam's own, these two can be made thicker for a fine screen.
    style.element_create("Ring.highlight", "from", "classic", "highlight")
    style.element_create("Bevel.border", "from", "default", "border")
    pixels, plain = screen.pixels, palette_of(_PLAIN)
    style.configure(".", font="TkDefaultFont", arrowsize=pixels(14), gripcount=0)
    style.configure(".", background=plain.ground, foreground=plain.text, bordercolor=plain.line)
    for kind in "TButton", "TMenubutton":
        style.configure(kind, padding=(pixels(10), pixels(3)), relief="raised", anchor="center")
    style.configure("TButton", width=-9)
    style.configure("TMenubutton", arrowsize=pixels(4))
    style.configure("TEntry", padding=pixels(4), insertwidth=pixels(1))
    style.configure("TSpinbox", padding=(pixels(3), 0), insertwidth=pixels(1))
    for kind in "TCheckbutton", "TRadiobutton":
        margin = pixels(2), 0, pixels(7), 0
        style.configure(kind, indicatorsize=pixels(13), indicatormargin=margin, padding=pixels(1))
    _colour(style, "", plain, screen)
    if screen.system == "x11":
        _overrule_desktop_colours(screen, plain)


def _colour(style: ttk.Style, prefix: str, palette: Palette, screen: Screen) -> None:
    ground, field = palette.ground, palette.field
    for kind in _STYLES:
        style.configure(
            prefix + kind,
            background=ground,
            foreground=palette.text,
            focuscolor=ground,
            bordercolor=palette.line,
            troughcolor=mix(ground, palette.text, 0.15),
        )
    style.configure(f"Faint.{prefix}TLabel", foreground=palette.faint)
    style.configure(f"Warning.{prefix}TLabel", foreground=palette.warning)
    _colour_button(style, f"{prefix}TButton", palette.button, palette)
    _colour_button(style, f"Default.{prefix}TButton", palette.default, palette)
    handle = Pair(palette.faint, ground) if palette.is_flat else palette.button
    for kind in "Vertical.TScrollbar", "Horizontal.TScale", "TSpinbox":
        _colour_button(style, prefix + kind, handle, palette)
    style.configure(f"{prefix}Horizontal.TScale", sliderlength=screen.pixels(26))
    style.configure(f"{prefix}Horizontal.TProgressbar", **_face(palette.heading))
    for kind in "TEntry", "TSpinbox":
        style.configure(
            prefix + kind,
            fieldbackground=field.ground,
            lightcolor=field.ground,
            foreground=field.ink,
            insertcolor=field.ink,
            selectbackground=palette.default.ground,
            selectforeground=palette.default.ink,
        )
        style.map(prefix + kind, foreground=[], lightcolor=[])
    for kind in "TCheckbutton", "TRadiobutton":
        style.configure(
            prefix + kind,
            indicatorbackground=field.ground,
            indicatorforeground=field.ink,
            upperbordercolor=palette.faint,
            lowerbordercolor=palette.faint,
        )
        style.map(prefix + kind, foreground=[("active", palette.heading)])


def _colour_button(style: ttk.Style, name: str, pair: Pair, palette: Palette) -> None:
    lit = hovered(pair)
    greyed = Pair(palette.ground, mix(palette.text, palette.ground, 0.55))
    faces = [("disabled", greyed.ground), ("active", lit.ground)]
    inks = [("disabled", greyed.ink), ("active", lit.ink)]
    style.configure(name, **_face(pair.ground))
    style.configure(name, foreground=pair.ink, focuscolor=pair.ink, arrowcolor=pair.ink)
    style.map(name, background=faces, lightcolor=faces, darkcolor=faces, foreground=inks)


def _face(colour: str) -> dict[str, Any]:
    return dict.fromkeys(("background", "lightcolor", "darkcolor"), colour)


def _lay_out(style: ttk.Style, prefix: str, palette: Palette, screen: Screen) -> None:
    """Gives buttons their bevel, and whatever can take the focus a ring to show it."""
    for kind in _RINGED:
        layout: Any = style.layout(kind)
        if kind == "TButton" and not palette.is_flat:
            layout = [("Bevel.border", layout[0][1])]
        style.layout(prefix + kind, [("Ring.highlight", {"sticky": "nswe", "children": layout})])
        width = screen.pixels(2)
        style.configure(prefix + kind, highlightthickness=width, highlightcolor=palette.ground)
        style.map(prefix + kind, highlightcolor=[("focus", palette.heading)])
    style.configure(f"{prefix}TButton", borderwidth=screen.pixels(2))
    style.map(f"{prefix}TButton", relief=[("pressed", "sunken")])
    # The default button is of the usual ring's colour.
    style.map(f"Default.{prefix}TButton", highlightcolor=[("focus", palette.text)])


def _overrule_desktop_colours(screen: Screen, plain: Palette) -> None:
    """X resources for a dark desktop reach into our dialogs, and into Tk's file dialog."""
    for pattern, value in {
        "*TkFDialog*foreground": plain.text,
        "*TkFDialog*background": plain.ground,
        "*Dialog*foreground": plain.text,
        "*Dialog*background": plain.ground,
        "*Dialog.msg.font": "TkDefaultFont",
        "*Dialog.msg.wrapLength": screen.pixels(400),
        "*TLabel.foreground": "",  # which leaves it to the style
        "*TLabel.background": "",
        "*TEntry.foreground": "",
        "*TSpinbox.foreground": "",
    }.items():
        screen.root.option_add(pattern, value)
    screen.root.bind_class(
        "TkFDialog", "<Map>", f"wm minsize %W {screen.pixels(600)} {screen.pixels(380)}"
    )
