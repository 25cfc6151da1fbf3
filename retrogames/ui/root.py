"""Starts Tk. That is half of a bare window's start, so the app is imported in the meantime."""

import _tkinter
import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from threading import Thread


def new_root(meanwhile: Callable[[], object] = lambda: None) -> tk.Tk:
    """A hidden one. `meanwhile` may be called on another thread, and must only import."""
    if sys.platform == "win32":
        import ctypes

        # Otherwise Windows enlarges the picture for a HiDPI screen, and blurs it.
        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    root = tk.Tk(className="retrogames", useTk=False)
    if sys.platform == "linux" and hasattr(_tkinter, "__file__"):
        importer = Thread(target=_quietly, args=[meanwhile])
        importer.start()
        # Unlike loadtk, a call lets other threads run. Tcl finds the Tk that Python is linked to.
        with suppress(tk.TclError):
            root.tk.call("load", _tkinter.__file__, "Tk")
        importer.join()
    root.loadtk()  # which does what is left, and raises any error
    root.withdraw()
    return root


def _quietly(action: Callable[[], object]) -> None:
    with suppress(Exception):  # the next import meets it again, where it can be reported
        action()
