"""The how-to-play page, and the words of the About box."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial
from tkinter import ttk

from retrogames import __version__
from retrogames.core.game import COLLECTION, Game
from retrogames.language import tr
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.input import keys
from retrogames.ui.view import Box, Illustration, Scene
from retrogames.ui.window import Window

_WIDTH, _HEIGHT = 520, 560  # of the page
_FRAMING = 150  # the height of the banner, the button and the margins
_PADDING, _RING = 8, 2
_WIDEST_KEY, _KEY_GAP = 220, 20
_SCROLLING = {"Up": -48, "Down": 48, "Prior": -360, "Next": 360, "Home": -(10**5), "End": 10**5}


class HelpPage(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, tr("How to play"))
        self.scenes: list[Scene] = []
        self.text = text = self._page()
        paragraphs, illustrations = window.HOW_TO_PLAY, window.illustrations()
        for done in range(len(paragraphs) + 1):
            for illustration in illustrations:
                if min(illustration.after, len(paragraphs)) == done:
                    self._add_picture(illustration)
            if done < len(paragraphs):
                text.insert("end", " ".join(tr(paragraphs[done]).split()) + "\n", "paragraph")
        shortcuts, taken = [], set[str]()
        for command in window.all_commands:  # of two with one key, the first has it
            if free := [key for key in command.keys if key not in taken]:
                shortcuts.append((keys.shown(free[0]), command.label.removesuffix("…")))
            taken.update(command.keys)
        shortcuts.append(("Ctrl+F2" if window.screen.system == "aqua" else "F10", tr("The menus")))
        self._add_tables({tr("Controls"): window.controls(), tr("Shortcuts"): shortcuts})
        text.configure(state="disabled")
        self.show({tr("Close"): self.close}, focus=text)

    def close(self) -> None:
        while self.scenes:
            self.scenes.pop().close()
        super().close()

    def _page(self) -> tk.Text:
        screen, pixels, palette = self.window.screen, self.pixels, self.palette
        height = min(pixels(_HEIGHT), screen.room[1] - pixels(_FRAMING))
        width = pixels(_WIDTH) + 2 * (pixels(_PADDING) + pixels(_RING))
        page = ttk.Frame(self.body, width=width, height=max(height, pixels(120)))
        page.pack_propagate(False)  # a Text counts its size in letters, and pictures need pixels
        text = tk.Text(
            page,
            wrap="word",
            font="TkDefaultFont",
            background=palette.ground,
            foreground=palette.text,
            border=0,
            selectbackground=palette.default.ground,
            selectforeground=palette.default.ink,
            highlightthickness=pixels(_RING),
            highlightbackground=palette.ground,
            highlightcolor=palette.line,
            takefocus=True,
            padx=pixels(_PADDING),
            pady=pixels(_PADDING / 2),
            spacing1=pixels(2),
            spacing2=pixels(2),
            spacing3=pixels(2),
            cursor="arrow",
        )
        bar = ttk.Scrollbar(self.body, command=text.yview, takefocus=False)
        text.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y", padx=(pixels(6), 0))
        page.pack()
        text.pack(fill="both", expand=True)
        heading = screen.font(1.15 * screen.line_height, bold=True)
        text.tag_configure("heading", font=heading, foreground=palette.heading, spacing1=pixels(10))
        text.tag_configure("paragraph", spacing3=pixels(8))
        # A Text would move an unseen cursor on these keys; here they should scroll.
        for key, length in _SCROLLING.items():
            for widget in text, self.top:
                widget.bind(f"<{key}>", partial(self._scroll, length))
        return text

    def _add_picture(self, illustration: Illustration) -> None:
        box = Box(0, 0, _WIDTH, illustration.height)
        width, height = self.pixels(box.width), self.pixels(box.height)
        ground = self.window.LOOK.background
        canvas = tk.Canvas(
            self.text, width=width, height=height, background=ground, highlightthickness=0
        )
        for sequence in "<Button-4>", "<Button-5>":
            canvas.bind(sequence, lambda event: self.text.event_generate(f"<Button-{event.num}>"))
        canvas.bind(
            "<MouseWheel>",
            lambda event: self.text.event_generate("<MouseWheel>", delta=event.delta),
        )
        self.text.window_create("end", window=canvas, pady=self.pixels(4))
        self.text.insert("end", "\n")
        scene = Scene(canvas, self.window.screen, (_WIDTH, illustration.height))
        self.scenes.append(scene)
        scene.fit(width, height)
        scene.render(lambda scene: illustration.draw(scene, box))

    def _add_tables(self, tables: dict[str, Sequence[tuple[str, str]]]) -> None:
        """A key that is too long for the first column has a line to itself."""
        text, screen = self.text, self.window.screen
        bold = screen.font(screen.line_height, bold=True)
        widths = {key: screen.measure(key, bold) for rows in tables.values() for key, _ in rows}
        widest = max(width for width in widths.values() if width <= self.pixels(_WIDEST_KEY))
        column = widest + self.pixels(_KEY_GAP)
        text.tag_configure("row", tabs=[column], lmargin2=column)
        text.tag_configure("key", font=bold)
        for title, rows in tables.items():
            if rows:
                text.insert("end", f"{title}\n", "heading")
            for key, effect in rows:
                gap = "\t" if widths[key] <= widest else "\n\t"
                text.insert("end", key, ("row", "key"), f"{gap}{effect}\n", "row")

    def _scroll(self, length: int, event: object) -> str:
        self.text.yview_scroll(self.pixels(length), "pixels")
        return "break"


def about_text(games: Sequence[Game]) -> str:
    # Translators: such as "Nyet is after the DOS game of 1988 by ...": it is modelled on that game.
    credit = tr("{game} is after the {machine} game of {year} by {author}.")
    credits = (
        credit.format(game=each.title, machine=each.machine, year=each.year, author=each.author)
        for each in games
    )
    rights = tr("Copyright © 2026 the retrogames contributors. MIT licence.")
    disclaimer = tr(
        "The code, artwork, sound and levels are our own. "
        "We are not affiliated with the authors of the originals."
    )
    return "\n\n".join(
        [f"{COLLECTION.title} {__version__}\n{rights}", "\n".join(credits), disclaimer]
    )
