"""Which game is in play, and how games begin, are stored and end. It knows no window."""

import random

from retrogames.nyet import saved
from retrogames.nyet.controls import Play, Repeater
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import Aid, Ending, Game, Landing, Move, Pairing
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import SEEDS
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store


def deal(settings: Settings, rng: random.Random) -> Game:
    """A new game, as the player has chosen it."""
    rules, mode = settings[saved.CHOSEN]
    level = settings[saved.START_LEVELS[rules]]
    return rules(rng.choice(SEEDS), level, mode, saved.aids(settings))


class Session:
    play: Play
    _placed: int  # how many landings have been reported

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.rng = random.Random()
        self.repeater = Repeater(0, 0)
        self.load_repeat()
        self.given_up: Game | None = None  # the game that the present one replaced
        self.finished: Tape | None = None  # the last game to end
        game = saved.load(store)
        if game is None:  # a stand-in, with which nothing can be done
            game = deal(settings, self.rng)
            game.ending = Ending.NO_ROOM
        self.has_begun = not game.is_over
        self._take_up(game)

    def load_repeat(self) -> None:
        self.repeater.delay = self._settings[saved.REPEAT_DELAY] / 1000
        self.repeater.interval = 1 / self._settings[saved.REPEAT_RATE]

    def start(self, again: Tape | None = None) -> None:
        """As the player has chosen, or else with the deal of an earlier game."""
        if again:
            game = again._replace(start_aids=again.start_aids | {Aid.REPEAT}, position="").start()
        else:
            game = deal(self._settings, self.rng)
        self.given_up = self._unfinished(game.pairing)
        self.has_begun = True
        self._take_up(game)

    def take_up_saved(self, pairing: Pairing) -> bool:
        """False if it has no game that can be played on."""
        if game := self._unfinished(pairing):
            self.has_begun = True
            self._take_up(game)
        return game is not None

    def take_back(self) -> None:
        if game := self.given_up:
            self.given_up = self._unfinished(game.pairing)
            self._take_up(game)
            saved.keep(self._store, game)

    def pause(self) -> None:
        if self.play.is_running:
            self.play.pause()
            saved.keep(self._store, self.play.game)

    def toggle_peek(self) -> None:
        self._settings[saved.PEEK] = not self._settings[saved.PEEK]

    def settle(self) -> Landing | None:
        """Brings the options into a running game, and stores it. Returns any new landing."""
        game = self.play.game
        landing = game.last_landing if game.placed != self._placed else None
        self._placed = game.placed
        if self.play.is_running:
            game.use_aids(saved.aids(self._settings))
            if game.is_peeking != self._settings[saved.PEEK]:
                game.do(Move.PEEK)
            saved.keep(self._store, game)
        return landing

    @property
    def has_just_ended(self) -> bool:
        return self.play.game.is_over and not self._is_finished

    def finish(self) -> str | None:
        """Records the game that has just ended. Returns its key if it made the table."""
        game, self._is_finished = self.play.game, True
        self.repeater.forget()
        self.finished = Tape.of(game)
        saved.keep(self._store, game)
        return (
            saved.record(self._store, game, self._settings[saved.NAME]) if game.has_result else None
        )

    def close(self) -> None:
        self.pause()
        self._store.refresh()  # the end of another copy's game may have emptied this one's slot
        if self.play.is_paused and not saved.has_game(self._store, self.play.game.pairing):
            saved.keep(self._store, self.play.game)

    def _unfinished(self, pairing: Pairing) -> Game | None:
        if self.play.is_paused and self.play.game.pairing == pairing:
            return self.play.game
        return saved.load(self._store, pairing)

    def _take_up(self, game: Game) -> None:
        self.play = Play(game, self.repeater)
        self._placed, self._is_finished = game.placed, game.is_over
        if isinstance(game, Classic) and (game.log or game.start_position):  # it keeps its Peek
            self._settings[saved.PEEK] = game.is_peeking
