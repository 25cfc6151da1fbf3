"""The base of every window: one canvas, a menu bar, and a redraw after anything happens."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Self

from retrogames.core import codes
from retrogames.core.game import CALM, COLLECTION, Game
from retrogames.language import tr
from retrogames.ui.app import App
from retrogames.ui.drawing.look import Button, Look
from retrogames.ui.drawing.screen import Sizing
from retrogames.ui.input.commands import (
    Command,
    Item,
    Menu,
    Preference,
    commands_in,
    five_menus,
    toggle,
)
from retrogames.ui.input.keyboard import Keyboard, Tabbing
from retrogames.ui.input.menubar import MenuBar
from retrogames.ui.input.pointer import Pointer
from retrogames.ui.timers import Timers
from retrogames.ui.view import Box, Illustration, Scene, View
from retrogames.ui.worker import Worker
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.ui.dialogs.dialog import Actions, Dialog
    from retrogames.ui.dialogs.filedialog import Chooser

_RESIZE_SECONDS = 0.03  # so that dragging a corner does not repaint the sprites at every size
_OPENING_SECONDS = 0.2
_REDRAW_SECONDS = 0.02


class Window(View):
    """A subclass sets the class variables, makes its state and commands, and calls `show`."""

    KEY: ClassVar[str]  # under which its size is stored
    TITLE: ClassVar[str]
    GAME: ClassVar[Game]
    SIZE: ClassVar[tuple[int, int]]  # in design units
    LOOK: ClassVar[Look]
    HOW_TO_PLAY: ClassVar[Sequence[str]] = ()  # its paragraphs, marked with tr_later
    PASTES: ClassVar[str] = ""  # if it has an `on_paste`: what to copy, marked with tr_later

    def __init__(self, app: App) -> None:
        self.app = app
        self.settings, self.store = app.settings, app.store
        app.reload()
        self.screen = app.screen
        self.top = self.screen.toplevel(self.GAME, self.TITLE)
        self.top.protocol("WM_DELETE_WINDOW", self.close)
        self._sizing = Sizing(self.top, app.screen, self.settings, self.KEY, self.SIZE)
        self.canvas = tk.Canvas(self.top, background=self.LOOK.background, highlightthickness=0)
        self.canvas.pack(fill="both", expand=True)
        self.scene = Scene(self.canvas, app.screen, self.SIZE)
        self.scene.fit(*self._sizing.pixels)
        self.view: View = self
        self.dialog: Dialog | None = None
        self.timers = Timers(self.top, after_each=self.redraw)
        self.quiet_timers = Timers(self.top)  # for work that changes nothing on the screen
        self.pointer = Pointer(self)
        self.tabbing = Tabbing(self.scene)
        self.file_chooser: Chooser | None = None  # the desktop's, while it asks for a file
        self.has_focus = False
        self.is_minimised = False
        self.is_open = True
        self.all_commands: list[Command] = []
        self._workers: list[Worker] = []
        self._is_focus_on_canvas = False
        self._is_mapped = False
        self._pending_redraw: str | None = None
        self.quit = Item.QUIT.does(self.close)
        self.paste = Item.PASTE.does(self._paste)
        self.about = Item.ABOUT.does(self._show_about)

    def show(self, commands: Sequence[Command], preferences: Sequence[Preference] = ()) -> None:
        """Those of every window are added to both. Of two commands with one key, the first wins."""
        self.preferences = [
            *preferences,
            toggle(tr("No blinking or flashing"), self.settings, CALM),
            Menu(tr("Window"), self._sizing.commands()),
        ]
        self.all_commands = [
            *commands,
            *([] if self.GAME == COLLECTION else [Item.ALL_GAMES.does(self.app.open_launcher)]),
            self.quit,
            Item.PREFERENCES.does(self._show_preferences),
            Item.HOW_TO_PLAY.does(self._show_help),
            self.about,
            *commands_in(self.preferences),
        ]
        self.menus = five_menus(self.all_commands)
        self.menu_bar = MenuBar(self.top, self.app.screen, self.LOOK, self.menus, self.perform)
        self.menu_bar.watch(self.quiet_timers, on_change=self._note_focus)
        self._keyboard = Keyboard(self)
        self.top.bind("<FocusIn>", self._on_focus_in)
        self.top.bind("<Map>", self._note_visibility)
        self.top.bind("<Unmap>", self._note_visibility)
        self.canvas.bind("<Map>", self._on_map)
        self.canvas.bind("<Configure>", self._on_configure)
        self.canvas.bind("<FocusIn>", lambda event: self._note_focus(True))
        self.canvas.bind("<FocusOut>", lambda event: self._note_focus(False))
        self.app.windows.append(self)
        # In this order for Windows. An icon has it build the frame, after which a menu bar would
        # eat into the height; and showing the window takes the focus from the canvas.
        self.screen.set_icon(self.top, self.GAME)
        self.top.deiconify()
        self.canvas.focus_set()

    def controls(self) -> Sequence[tuple[str, str]]:
        """For the help page: the keys and gestures that are not commands, and what they do."""
        return ()

    def illustrations(self) -> Sequence[Illustration]:
        """For the help page."""
        return ()

    @property
    def is_calm(self) -> bool:
        """The player wants no blinking, flashing or confetti."""
        return self.settings[CALM]

    def on_secret_key(self, name: str) -> bool:
        """Hears each key first. One for which it returns True has no other effect at all."""
        return False

    def on_paste(self, text: str) -> None:
        """For what is no code. Opens its puzzle, or raises a ValueError that says why not."""

    def on_focus_change(self) -> None:
        """`has_focus` has changed. It is False while a menu is open."""

    def on_visibility_change(self) -> None:
        """`is_minimised` has changed."""

    def on_close(self) -> None: ...

    def worker(self) -> Worker:
        """One that ends with the window."""
        self._workers.append(Worker(self.quiet_timers, on_news=self.redraw))
        return self._workers[-1]

    def look_at(self, view: View | None = None) -> None:
        """Shows another view, or the window's own again."""
        self.view = view or self
        self.redraw()

    def button(self, box: Box, command: Command, label: str = "") -> None:
        label = label or command.label.removesuffix("…")
        is_enabled = command.enabled()
        button = Button(
            box,
            label,
            is_enabled,
            is_hovered=is_enabled and self.pointer.is_over(box),
            is_down=is_enabled and self.pointer.is_pressing(box),
            is_checked=command.is_checked,
            is_prominent=command.is_prominent,
        )
        self.LOOK.draw_button(self.scene, button)
        self.scene.zone(label, box, lambda: self.perform(command), is_enabled)

    def button_row(self, box: Box, commands: Sequence[Command], gap: float) -> None:
        for place, command in zip(box.split(len(commands), gap=gap), commands, strict=True):
            self.button(place, command)

    def button_column(self, box: Box, commands: Sequence[Command], gap: float) -> None:
        for place, command in zip(box.split(1, len(commands), gap=gap), commands, strict=True):
            self.button(place, command)

    def arrows(
        self,
        box: Box,
        width: float,
        step: Callable[[int], object],
        can_step: Callable[[int], bool] = lambda way: True,
    ) -> None:
        """A button at each end of the box, for a step of -1 and a step of 1."""
        for x, label, way in (box.x, "◀", -1), (box.right - width, "▶", 1):
            command = Command(label, partial(step, way), enabled=partial(can_step, way))
            self.button(box._replace(x=x, width=width), command)

    def perform(self, command: Command) -> None:
        self.redraw()
        if self.dialog:
            self.dialog.close()  # the player has moved on, by way of the menu bar
        self.view.interrupt()
        if command.enabled():
            command.run()

    def takes_input(self) -> bool:
        if self.dialog:
            self.dialog.present()
            return False
        return not self.view.interrupt()

    def after_redraw(self, name: str, action: Callable[[], object]) -> None:
        """For what takes a moment, such as starting a process: the picture goes first."""
        when_due = action if self._is_mapped else lambda: self.after_redraw(name, action)
        self.quiet_timers.start(name, _REDRAW_SECONDS, when_due)

    def copy(self, text: str) -> None:
        self.top.clipboard_clear()
        self.top.clipboard_append(text)

    def tell(self, title: str, message: str) -> None:
        self.ask(title, message, {})

    def tell_soon(self, title: str, message: str) -> None:
        """For a window that may be only just opening: the dialog waits until it is up."""
        self.timers.start(f"tell {title}", _OPENING_SECONDS, lambda: self.tell(title, message))

    def ask(self, title: str, question: str, answers: "Actions", is_final: bool = False) -> None:
        """Offers the answers and Cancel. The first is the default, unless it cannot be undone."""
        from retrogames.ui.dialogs.dialog import Message  # on first use, for a quick start

        Message(self, title, question, answers, is_final)

    def confirm(self, title: str, question: str, label: str, action: Callable[[], object]) -> None:
        self.ask(title, question, {label: action}, is_final=True)

    def redraw(self) -> None:
        if self.is_open and self._is_mapped and self._pending_redraw is None:
            self._pending_redraw = self.top.after_idle(self._render)

    def present(self) -> None:
        self.top.deiconify()
        self.top.lift()
        self.canvas.focus_force()

    def close(self) -> None:
        if not self.is_open:
            return
        try:
            if self.dialog:
                self.dialog.close()
            self.on_close()
        finally:
            self.is_open = False
            self.close_file_chooser()
            for worker in self._workers:
                worker.close()
            self.timers.stop_all()
            self.quiet_timers.stop_all()
            if self._pending_redraw:
                self.top.after_cancel(self._pending_redraw)
            self.scene.close()
            self.top.destroy()
            self.app.forget(self)

    def reopen(self) -> None:
        """Opens another in place of this one, which has been closed."""
        self.hand_over(type(self)(self.app))

    def hand_over(self, successor: Self) -> None:
        """For a change of language: gives the new window whatever is not stored."""

    def close_file_chooser(self) -> None:
        if self.file_chooser:
            self.file_chooser.close()
            self.file_chooser = None

    def _render(self) -> None:
        self._pending_redraw = None
        self.scene.render(self._draw_all)

    def _draw_all(self, scene: Scene) -> None:
        self.view.draw(scene)
        self.tabbing.draw()

    def _paste(self) -> None:
        try:
            text = self.top.clipboard_get()
        except tk.TclError:
            advice = tr(self.PASTES) or tr("Copy a puzzle's code first.")
            self.tell(tr("Paste"), tr("There is no text on the clipboard.") + f" {advice}")
            return
        try:
            self.app.open_code(text)
        except ValueError as error:
            if self.PASTES and isinstance(error, codes.NoCodeError):
                self._paste_puzzle(text)
            else:
                self.tell(tr("Paste"), sentence(str(error)))

    def _paste_puzzle(self, text: str) -> None:
        try:
            self.on_paste(text)
        except ValueError as error:
            self.tell(tr("Paste"), tr("That cannot be played: {reason}.").format(reason=error))

    def _show_preferences(self) -> None:
        from retrogames.ui.dialogs.preferences import Preferences

        Preferences(self)

    def _on_map(self, event: object) -> None:
        """The first picture waits for this, so that painting its sprites delays nothing."""
        self._is_mapped = True
        self.scene.fit(self.canvas.winfo_width(), self.canvas.winfo_height())
        self.redraw()

    def _on_configure(self, event: "tk.Event[tk.Canvas]") -> None:
        def refit() -> None:
            self._sizing.note(event.width, event.height)
            self.scene.fit(event.width, event.height)

        self.timers.start("resize", _RESIZE_SECONDS, refit)

    def _on_focus_in(self, event: object) -> None:
        if str(self.top.tk.call("focus")) == str(self.top):  # as on Windows, after being hidden
            self.canvas.focus_set()

    def _note_focus(self, is_on_canvas: bool | None = None) -> None:
        """An open menu takes the focus on X11. Elsewhere it only counts as having done so."""
        self._keyboard.repeats.forget()
        if is_on_canvas is not None:
            self._is_focus_on_canvas = is_on_canvas
        has_focus = self._is_focus_on_canvas and not self.menu_bar.is_open
        if self.is_open and has_focus != self.has_focus:
            self.has_focus = has_focus
            if has_focus:
                self.app.latest = self
                self.settings.refresh()
                self.store.refresh()
            self.on_focus_change()
            self.redraw()

    def _note_visibility(self, event: "tk.Event[tk.Misc]") -> None:
        is_minimised = event.type == tk.EventType.Unmap
        if self.is_open and event.widget is self.top and is_minimised != self.is_minimised:
            self.is_minimised = is_minimised
            self.on_visibility_change()
            self.redraw()

    def _show_help(self) -> None:
        from retrogames.ui.dialogs.help import HelpPage

        HelpPage(self)

    def _show_about(self) -> None:
        from retrogames.ui.dialogs.help import about_text

        games = self.app.games if self.GAME == COLLECTION else [self.GAME]
        self.tell(tr("About {game}").format(game=self.GAME.title), about_text(games))
