"""The running program: one hidden Tk root, the settings, and the open windows."""

import os
import sys
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from types import TracebackType
from typing import TYPE_CHECKING, Any, TypeVar

from retrogames import language
from retrogames.core import codes
from retrogames.core.game import COLLECTION, LANGUAGE, LAST_PLAYED, Game
from retrogames.language import tr
from retrogames.storage.settings import FORMAT, FORMAT_FIELD, Settings
from retrogames.storage.store import Store
from retrogames.ui.drawing.screen import Screen
from retrogames.ui.input.pointer import Click
from retrogames.ui.root import new_root
from retrogames.ui.timers import Timers

if TYPE_CHECKING:
    from retrogames.core.results import Results
    from retrogames.ui.dialogs.dialog import Notice
    from retrogames.ui.window import Window

W = TypeVar("W", bound="Window")

_SAVE_WITHIN_SECONDS = 1.0
_RETRY_SECONDS = 5.0
_LAST_PATIENCE_SECONDS = 10.0
_OPENING_SECONDS = 0.3


class App:
    def __init__(self, catalog: Callable[[str], Sequence[Game]], root: tk.Tk | None = None) -> None:
        self._catalog = catalog
        self.root = root or new_root()
        self.root.report_callback_exception = self.report_error
        self.screen = Screen(self.root)
        self.windows: list[Window] = []
        self.latest: Window | None = None  # to have had the focus
        self.notices: dict[str, Notice] = {}
        self.last_click: Click | None = None  # the halves of a double one can land in two windows
        self.timers = Timers(self.root)
        self._warnings: list[str] = []
        self.settings = Settings(on_change=self._save_soon, on_trouble=self._warn_soon)
        self.store = Store(on_change=self._save_soon, on_trouble=self._warn_soon)
        self._is_reopening = False
        if self.screen.system == "aqua":
            self.root.createcommand("::tk::mac::Quit", self.close_all)
            self.root.createcommand("::tk::mac::ReopenApplication", self._present_front)
            self.root.createcommand("tkAboutDialog", self._show_about)

    @property
    def games(self) -> Sequence[Game]:
        return self._catalog("")

    @property
    def front(self) -> "Window | None":
        return self.latest or (self.windows[-1] if self.windows else None)

    @property
    def results(self) -> "Results":
        from retrogames.core.results import Results  # late, so that windows open sooner

        return Results(self.store)

    def run(self) -> None:
        self._end_on_signals()
        self.root.mainloop()
        self.store.file.be_patient(_LAST_PATIENCE_SECONDS)  # no window is left to freeze
        self._save()
        self.root.destroy()

    def open(self, name: str, **options: object) -> Any:
        """A game's window, by the game's name. So a window can open one that it cannot import."""
        game = next(game for game in self._catalog(name) if game.name == name)
        window = game.part("window").open_window(self, **options)
        self.store[LAST_PLAYED] = name
        return window

    def open_code(self, text: str) -> None:
        """In the window of its own game. Raises ValueError, and then nothing has changed."""
        shared = codes.read(self.games, text)
        self.open(shared.game.name).open_shared(shared)

    def reload(self) -> None:
        """Takes in what other copies have saved, and what an older release has."""
        self.settings.reload()
        self.store.refresh()
        # Release 1.1 leaves the number of the format alone, but always notes the game last played.
        if self.settings[FORMAT_FIELD] < FORMAT or LAST_PLAYED[:2] in self.settings.stored:
            COLLECTION.part("migrate").migrate(self.settings, self.store)

    def open_launcher(self) -> Any:
        return COLLECTION.part("launcher").open_window(self)

    def find(self, kind: type[W]) -> W | None:
        """The open window of this kind, brought to the front."""
        for window in self.windows:
            if isinstance(window, kind):
                window.present()
                return window
        return None

    def forget(self, window: "Window") -> None:
        self.windows.remove(window)
        if self.latest is window:
            self.latest = None
        self.timers.stop("save")
        self._save()
        self.store.file.back_up()
        self.quit_if_done()

    def choose_language(self, code: str) -> None:
        """A window's words are settled as it opens, so each is opened again."""
        before = language.current()
        self.settings[LANGUAGE] = code
        language.use(code)
        if language.current() != before:
            self.timers.start("reopen", 0, self._reopen_all)  # once its menu has finished

    def _reopen_all(self) -> None:
        self._is_reopening = True
        try:
            windows = sorted(self.windows, key=lambda window: window is self.front)
            for window in windows:  # all of them first, since each closing moves the focus
                window.close()
            for window in windows:
                window.reopen()
        finally:
            self._is_reopening = False
        if len(self.windows) > 1:  # they open at once, and the desktop may pick any of them
            self.timers.start("present", _OPENING_SECONDS, self.windows[-1].present)

    def close_all(self) -> None:
        """A notice that comes of the closing itself, as of a failed save, is still shown."""
        for notice in list(self.notices.values()):
            notice.close()
        for window in list(self.windows):
            window.close()

    def quit_if_done(self) -> None:
        """The program ends with its last window, but not before it has said what went wrong."""
        has_news = any(map(self.timers.is_running, ("warn", "error")))
        if not (self.windows or self.notices or has_news or self._is_reopening):
            self.root.quit()

    def _end_on_signals(self) -> None:
        """A logout or `kill` closes the windows, which saves what they hold."""
        if sys.platform == "win32":
            return
        import signal

        def end(*details: object) -> None:
            self.root.tk.deletefilehandler(reading)
            self.close_all()
            self.root.quit()

        # Through a pipe, so that Tk wakes up, and no callback is cut off half way.
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        signal.set_wakeup_fd(writing)
        for number in signal.SIGTERM, signal.SIGHUP:
            signal.signal(number, lambda *details: None)
        self.root.tk.createfilehandler(reading, tk.READABLE, end)

    def _present_front(self) -> None:
        """The icon in the Dock was clicked."""
        if window := self.front:
            window.present()

    def _show_about(self) -> None:
        if window := self.front:
            window.present()
            window.perform(window.about)

    def _save_soon(self) -> None:
        if not self.timers.is_running("save"):
            self.timers.start("save", _SAVE_WITHIN_SECONDS, self._save)

    def _save(self) -> None:
        if not all([self.settings.save(), self.store.save()]):
            self.timers.start("save again", _RETRY_SECONDS, self._save)

    def _warn_soon(self, message: str) -> None:
        # After a moment, so that it comes up in front of a window that is just opening.
        if not self.timers.is_running("warn"):
            self._warnings.clear()
        self._warnings.append(message)
        text = "\n\n".join(self._warnings)
        self.timers.start("warn", 0.2, lambda: self._notify(tr("Settings"), text))

    def _notify(self, title: str, message: str) -> None:
        from retrogames.ui.dialogs.dialog import Notice

        if title in self.notices:
            self.notices[title].show_instead(message)
        else:
            on_close = partial(self._dismiss, title)
            self.notices[title] = Notice(self.screen, title, message, on_close, self.front)

    def _dismiss(self, title: str) -> None:
        del self.notices[title]
        self.quit_if_done()

    def report_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        from retrogames.storage.files import log_error

        try:
            details = tr("The details are in {path}.").format(path=log_error(error))
        except OSError as log_trouble:
            details = tr("The log could not be written ({reason}).").format(reason=log_trouble)
            sys.__excepthook__(kind, error, trace)
        text = f"{kind.__name__}: {error}\n\n{details}\n\n" + tr("You can go on playing.")
        # Not at once: laying a notice out runs idle callbacks, which may fail in their turn.
        self.timers.start("error", 0, lambda: self._show_error(text))

    def _show_error(self, text: str) -> None:
        try:
            self._notify(tr("Unexpected error"), text)
        except Exception:  # reporting this one in the same way would never end
            sys.excepthook(*sys.exc_info())
            self.quit_if_done()
