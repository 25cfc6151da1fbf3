"""The Solver's Choose: the drawings that are not saved, and the built-in boards."""

from functools import partial
from typing import TYPE_CHECKING

from retrogames.language import tr, tr_count
from retrogames.pentominoes import art
from retrogames.pentominoes.library import shown_title
from retrogames.pentominoes.solids import AnyBoard
from retrogames.pentominoes.solver_window.document import DRAFTS, Document
from retrogames.pentominoes.widgets.sheet import Card, Group, Sheet, built_in_groups, name_of

if TYPE_CHECKING:
    from retrogames.pentominoes.solver_window.window import SolverWindow


class Chooser(Sheet["SolverWindow"]):
    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window, [window.open_file, window.paste])
        self.lay_out()

    def describe(self, card: Card) -> str:
        facts = tr_count("{n} cell", "{n} cells", len(card.board.cells))
        name = shown_title(card.board.title)[:30] or card.name
        advice = tr("Choose a board.   {name}: {facts}.").format(name=name, facts=facts)
        return self.window.note or advice

    def groups(self) -> list[Group]:
        def card(board: AnyBoard, name: str) -> Card:
            return Card(board, name, lambda: window.open(Document.resumed(window.store, board)))

        def draft(key: str) -> Card:
            question = tr("This drawing is in no file. Delete it?")
            forget = partial(self.ask_to_forget, tr("Forget a board"), question, DRAFTS.entry(key))
            return card(drafts[key], name_of(drafts[key]))._replace(forget=forget)

        window, drafts = self.window, self.window.store.entries(DRAFTS)
        unsaved = Group(tr("Drawings that are not saved"), [*reversed(drafts)], draft, art.CYAN)
        originals, *others, solids = built_in_groups(card)
        return [unsaved, originals, solids, *others]
