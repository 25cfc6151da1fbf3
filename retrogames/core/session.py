"""Which game is in play, in which mode, and the one way from a move to saving and recording."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from enum import Enum, auto
from typing import Any, Generic, Self

from retrogames.core import daily
from retrogames.core.codes import Score
from retrogames.core.game import Game
from retrogames.core.playthrough import (
    Playthrough,
    Snapshot,
    log_of,
    read_log,
    write_aids,
    write_log,
)
from retrogames.core.results import Result, Results
from retrogames.core.rules import Aid, Move, Puzzle, Rules, State
from retrogames.language import tr
from retrogames.storage.store import Save, Store

DAILY_SLOTS, SHARED_SLOTS = "daily.", "shared."  # no other name has a dot
_GAMES_KEPT = 10  # that Undo can go back through


class Mode(Enum):
    ORDINARY = auto()
    DAILY = auto()
    SHARED = auto()
    LESSON = auto()  # which is never saved


class Attempt(Playthrough[Puzzle, State, Move]):
    """A playthrough, and how it stands to the others."""

    def __init__(
        self,
        rules: Rules[Puzzle, State, Move],
        snapshot: Snapshot[Puzzle, Move],
        mode: Mode = Mode.ORDINARY,
        day: date | None = None,
    ) -> None:
        super().__init__(rules, snapshot)
        self.mode, self.day = mode, day
        self.rival: Score | None = None  # a friend's, to beat
        self.par = rules.par(self.puzzle)
        self.result: Result | None = None  # as it was recorded
        self.is_recorded = self.is_finished  # once only, however often it is won again
        self.previous: Self | None = None  # the game that was thrown away for this one
        self.following: Self | None = None  # the one that was taken back for this one

    @property
    def slot(self) -> str:
        if self.day:
            return f"{DAILY_SLOTS}{self.day}"
        if self.mode is Mode.SHARED:
            return shared_slot(self.rules, self.puzzle)
        return self.rules.slot(self.puzzle)

    @property
    def spoilers(self) -> str:
        """The aids that keep it from counting in full, as they are written."""
        return "" if self.counts else write_aids(self.aids & self.rules.SPOILERS)

    def replace(self, thrown_away: Self | None) -> None:
        """Keeps the way back. A game that is over has nothing to go back to."""
        if thrown_away and thrown_away.previous and not thrown_away.log:
            self.previous = thrown_away.previous  # a second F2 must not bury the real game
        elif thrown_away and not thrown_away.is_over:
            self.previous = thrown_away
        if self.previous:
            self.previous.undone.clear()
        oldest = self
        for _ in range(_GAMES_KEPT):
            oldest = oldest.previous or oldest
        oldest.previous = None


def shared_slot(rules: Rules[Puzzle, Any, Any], puzzle: Puzzle) -> str:
    return f"{SHARED_SLOTS}{zlib.crc32(rules.write_puzzle(puzzle).encode(errors='replace')):08x}"


def standing(aids: str) -> str:
    """Why a game does not count in full, from its aids as they are written."""
    reasons = {
        # Translators: these say why a game sets no record. About 16 letters each.
        "solve": tr("Answer shown"),
        "hint": tr("With hints"),
        "restart": tr("Second try"),
        "repeat": tr("Second try"),  # Nyet's word
        "given": tr("Shared puzzle"),
        "undo": tr("With Undo"),
    }
    used = aids.split("+")
    return next((reasons[aid] for aid in reasons if aid in used), tr("With aids") if aids else "")


class Session(Generic[Puzzle, State, Move]):
    """Call `resume` first. Whatever is not allowed raises ValueError."""

    game: Attempt[Puzzle, State, Move]

    def __init__(
        self,
        about: Game,
        store: Store,
        on_open: Callable[[], None] = lambda: None,
        on_change: Callable[[], None] = lambda: None,
        on_finish: Callable[[], None] = lambda: None,
    ) -> None:
        """The listeners hear of another game, of another position, and of a recorded ending."""
        self._about, self.store = about, store
        self._on_open, self._on_change, self._on_finish = on_open, on_change, on_finish
        self.rules: Rules[Puzzle, State, Move] = about.rules
        self.is_record = self._has_played = False
        self._own: Attempt[Puzzle, State, Move] | None = None  # the latest ordinary game
        self._unsaved: dict[str, Attempt[Puzzle, State, Move]] = {}  # they last only this long

    @property
    def mode(self) -> Mode:
        return self.game.mode

    # Turning to a game.

    def resume(self, deal: Callable[[], Puzzle]) -> None:
        """Goes on with the game last in play, if any is unfinished. Else `deal` gives a puzzle."""
        self._deal = deal
        last = self._latest(other_than=f"{DAILY_SLOTS}*")
        self.game = last or self._found_or_new(deal())
        self._own = self.game if self.mode is Mode.ORDINARY else self._latest(other_than="*.*")

    def load(self, slot: str, puzzle: Puzzle | None = None) -> Attempt[Puzzle, State, Move] | None:
        """The unfinished game in a slot; given a puzzle, only a game of that one."""
        if slot in self._unsaved and puzzle in (None, self._unsaved[slot].puzzle):
            return self._unsaved[slot]
        if not (save := self.store.saved(self._about.name, slot)):
            return None
        with suppress(ValueError):  # a damaged game is dropped rather than made illegal
            stored = self.rules.read_puzzle(save.puzzle) if save.puzzle else puzzle
            if stored is not None and puzzle in (None, stored):
                snapshot = read_log(self.rules, stored if puzzle is None else puzzle, save.log)
                mode = Mode.SHARED if slot.startswith(SHARED_SLOTS) else Mode.ORDINARY
                game = Attempt(self.rules, snapshot, mode)
                return None if game.is_finished else game
        return None

    def show(self, game: Attempt[Puzzle, State, Move]) -> None:
        self.run_clock(False)
        self.game, self.is_record, self._has_played = game, False, False
        if game.mode is Mode.ORDINARY:
            self._own = game
        self.save()
        self._on_open()
        self._on_change()

    def begin(self, puzzle: Puzzle) -> None:
        """Afresh. Undo can bring back the game that was in its slot."""
        self.show(self._new(puzzle))

    def turn_to(self, puzzle: Puzzle) -> None:
        """With its moves so far, if it has been begun."""
        self.show(self._found_or_new(puzzle))

    def open_shared(self, puzzle: Puzzle, rival: Score | None = None) -> None:
        game = self.load(shared_slot(self.rules, puzzle), puzzle) or self._shared(puzzle, ())
        game.rival = rival
        game.replace(self._own)
        self.show(game)

    def play_on(self, puzzle: Puzzle, moves: Iterable[Move]) -> None:
        """From a place in a replay."""
        game = self._shared(puzzle, moves)
        game.aids |= {Aid.RESTART}
        game.replace(self.load(game.slot) or self._own)
        self.show(game)

    def open_daily(self, day: date, rival: Score | None = None) -> None:
        """Its unfinished try; or else the one that solved it, to look at; or else a new try."""
        if self.game.day != day:
            puzzle, past = daily.puzzle_of(self._about, day), self.tries_on(day)
            game = (
                self.load(f"{DAILY_SLOTS}{day}", puzzle)
                or (past and self._solved(puzzle, past))
                or Attempt(self.rules, Snapshot(puzzle, aids=frozenset([Aid.RESTART] * bool(past))))
            )
            game.mode, game.day = Mode.DAILY, day
            self.show(game)
        self.game.rival = rival or self.game.rival

    def practise(self, snapshot: Snapshot[Puzzle, Move]) -> None:
        """Shows a position of a lesson."""
        self.show(Attempt(self.rules, snapshot, Mode.LESSON))

    def come_back(self) -> None:
        """To the player's own game, from any other mode."""
        if self.mode is not Mode.ORDINARY:
            self.show(self._own or self._found_or_new(self._deal()))

    def restart(self) -> None:
        old, seconds = self.game, 0.0
        aids = self.rules.aids_on_restart(old.aids, old.has_moved)
        if old.day and self.tries_on(old.day):  # only the first try at a daily puzzle counts
            aids |= {Aid.RESTART}
        elif old.day:
            seconds = old.clock.seconds
        game = Attempt(self.rules, Snapshot(old.puzzle, (), seconds, aids), old.mode, old.day)
        game.rival, game.par = old.rival, old.par
        game.replace(old)
        self.show(game)

    @property
    def can_take_back(self) -> bool:
        return self.game.previous is not None and not self.game.made

    def take_back(self) -> None:
        """The game that was thrown away for the one in play."""
        later, earlier = self.game, self.game.previous
        assert earlier
        earlier.following = later
        if earlier.puzzle == later.puzzle:  # what was learnt after a restart is still known
            earlier.aids |= later.aids - {Aid.GIVEN}
        self.show(earlier)

    # Playing it.

    def play(self, move: Move, aid: Aid | None = None) -> None:
        game, is_first = self.game, not self.game.has_moved
        game.play(move, aid)
        game.following = None
        self._after_step()
        self._check_readers(move, is_first)

    def look(self, aid: Aid) -> None:
        """The player is shown a hint, but nothing moves."""
        self.game.look(aid)
        self.game.following = None
        self.save()

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or (self.can_take_back and self.game.allows(Aid.UNDO))

    def undo(self) -> None:
        if self.game.can_undo:
            self.game.undo()
            self._after_step()
        else:
            self.take_back()

    @property
    def can_redo(self) -> bool:
        return self.game.can_redo or self.game.following is not None

    def redo(self) -> None:
        if self.game.can_redo:
            self.game.redo()
            self._after_step()
        elif self.game.following:
            self.show(self.game.following)

    def run_clock(self, is_running: bool) -> None:
        was_running = self.game.clock.is_running
        self.game.clock.run(is_running and not self.game.is_finished)
        if was_running and not self.game.clock.is_running and self._is_latest():
            self.save()

    def prove_par(self, par: int) -> None:
        """For a game whose par takes a search, which may outlast the game."""
        self.game.par = par
        if self.game.result:
            self.save()
            Results(self.store).amend(self.game.result, par=par)

    def tries_on(self, day: date) -> daily.Day | None:
        """None until that day's puzzle has been tried."""
        return self.store[daily.record(self._about.name, day)]

    @property
    def past(self) -> daily.Day:
        """All the tries at the puzzle in play, if it is a daily one."""
        return (self.tries_on(self.game.day) if self.game.day else None) or daily.Day()

    def earned(self) -> daily.Day:
        """By the daily game in play."""
        assert self.game.day
        return daily.judged(self.game, self.game.day, self.past.seen, self.game.par)

    # Saving and recording.

    def save(self) -> None:
        game, name = self.game, self._about.name
        if self.mode is Mode.LESSON or (self.store.file.is_failing and not game.log):
            return  # the slot may hold a game that could not be read
        if game.day and game.log and (game.result or not game.is_won or not game.is_recorded):
            self.store[daily.record(name, game.day)] = self.earned()
        if not self.rules.is_saved(game.puzzle):
            self._unsaved[game.slot] = game
            return
        self._unsaved.pop(game.slot, None)
        if not game.is_finished:
            self._keep(game.slot, game.snapshot())
        elif self.mode is not Mode.ORDINARY:
            self.store.keep(name, game.slot, None)
        elif (sequel := self.rules.following(game.puzzle) if game.is_won else game.puzzle) is None:
            self.store.keep(name, game.slot, lambda: Save("", ""))  # still the newest, but empty
        else:
            self._keep(game.slot, Snapshot(sequel))

    def close(self) -> None:
        """The end of another copy's game must not take this one's place."""
        self.run_clock(False)
        if self.game.log and not self.game.is_finished:
            there = self.load(self.game.slot)
            if not (there and there.log):
                self.save()

    def _check_readers(self, move: Move, is_first: bool) -> None:
        """They must match a game's writers, or its saves would be dropped in silence."""
        rules, puzzle, read = self.rules, self.game.puzzle, None
        with suppress(ValueError):
            read = rules.read_move(puzzle, rules.write_move(puzzle, move).split()[0])
        if read != move:
            raise TypeError(f"read_move does not undo write_move for {move!r}")
        if is_first and rules.read_puzzle(rules.write_puzzle(puzzle)) != puzzle:
            raise TypeError(f"read_puzzle or unpack does not give back {puzzle!r}")

    def _is_latest(self) -> bool:
        """Merely to have looked at a game must not undo what another copy has made of it."""
        if self._has_played:
            return True
        game = self.game
        there = self.load(game.slot) or self.load(game.slot, game.puzzle)
        return there is None or (there.puzzle, len(there.log)) == (game.puzzle, len(game.log))

    def _keep(self, slot: str, snapshot: Snapshot[Puzzle, Move]) -> None:
        def write() -> Save:
            return Save(self.rules.write_puzzle(snapshot.puzzle), write_log(self.rules, snapshot))

        self.store.keep(self._about.name, slot, write)

    def _after_step(self) -> None:
        game, self.is_record, self._has_played = self.game, False, True
        if game.is_finished:
            game.clock.run(False)
        elif game.counts and (self.past.mark or self.past.seen):
            game.aids |= {Aid.RESTART}  # a daily puzzle taken apart, after a win or a hint
        self.save()
        if game.is_finished:
            self._record()
        self._on_change()
        if game.is_finished:
            self._on_finish()

    def _record(self) -> None:
        game, store = self.game, self.store
        store.refresh()
        for record, value, spoiled_by in self.rules.claims(game) if game.is_won else ():
            if not game.aids & spoiled_by:
                before = store[record]
                store[record] = value
                self.is_record |= store[record] != before
        if not game.is_recorded:
            game.is_recorded, game.result = True, self.as_result()
            Results(store).keep(game.result)
        store.save()

    def as_result(self) -> Result:
        game, rules, code = self.game, self.rules, ""
        with suppress(ValueError):
            code = rules.code(game.puzzle)
        return Result(
            self._about.name,
            rules.group(game.puzzle),
            game.clock.seconds,
            game.moves,
            game.is_won,
            game.spoilers,
            game.par,
            name=rules.name(game.puzzle),
            code=code,
            log=write_log(rules, game.snapshot()),
        )

    def _latest(self, other_than: str) -> Attempt[Puzzle, State, Move] | None:
        return self.load(self.store.latest_slot(self._about.name, other_than) or "")

    def _new(self, puzzle: Puzzle) -> Attempt[Puzzle, State, Move]:
        game, own = Attempt(self.rules, Snapshot(puzzle)), self._own
        game.replace(own if own and own.slot == game.slot else self.load(game.slot))
        return game

    def _found_or_new(self, puzzle: Puzzle) -> Attempt[Puzzle, State, Move]:
        own = self._own
        if own and own.puzzle == puzzle and not own.is_finished:
            own.puzzle = puzzle  # whose title may differ
            return own
        return self.load(self.rules.slot(puzzle), puzzle) or self._new(puzzle)

    def _shared(self, puzzle: Puzzle, moves: Iterable[Move]) -> Attempt[Puzzle, State, Move]:
        snapshot = Snapshot(puzzle, log_of(moves), aids=frozenset([Aid.GIVEN]))
        return Attempt(self.rules, snapshot, Mode.SHARED)

    def _solved(self, puzzle: Puzzle, past: daily.Day) -> Attempt[Puzzle, State, Move] | None:
        """The game that earned the day's mark, unless the history has been cleared."""
        rules, results = self.rules, Results(self.store)
        wins = results.wins_of(self._about.name, rules.group(puzzle), rules.code(puzzle))
        for win in wins if past.mark else ():
            if past.seconds is None or abs(win.seconds - past.seconds) < 0.1:
                with suppress(ValueError):
                    game = Attempt(rules, read_log(rules, puzzle, win.log))
                    game.par = win.par
                    return game
        return None
