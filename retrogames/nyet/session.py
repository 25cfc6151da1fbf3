"""Which game is in play, and how games begin, are stored and end. It knows no window."""

import random
from collections.abc import Sequence

from retrogames.core.results import Result, Results
from retrogames.nyet import saved
from retrogames.nyet.computer import STRENGTHS
from retrogames.nyet.controls import TWO_PLAYERS, Handling, KeySet, Play
from retrogames.nyet.rules import (
    KEYS_FRIEND,
    MATCH,
    MOUSE_FRIEND,
    Aid,
    Classic,
    Contest,
    Ending,
    Game,
    Match,
    Modern,
    Move,
    Pairing,
)
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import SEEDS
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store


def new_game(settings: Settings, pairing: Pairing, seed: int, level: int = 0) -> Game:
    level = level or settings[saved.START_LEVELS[pairing.rules]]
    return pairing.rules(seed, level, pairing.mode, saved.aids(settings))


class Session:
    play: Play

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self.rng = random.Random()
        self.given_up: Contest | None = None  # the game that the present one replaced
        self._finished: Result | None = None
        self.new_score: str | None = None  # the present game's key in its table
        game = saved.load(store)
        if game is None:  # a stand-in, with which nothing can be done
            game = Classic(0)
            game.ending = Ending.NO_ROOM
        self._take_up(game)

    @property
    def has_finished(self) -> bool:
        return self._finished is not None

    @property
    def last_result(self) -> Result | None:
        return self._finished or Results(self._store).last(saved.SECTION)

    @property
    def key_sets(self) -> Sequence[KeySet]:
        """For each player who is at the keyboard."""
        game = self.play.game
        if isinstance(game, Match) and game.opponent == KEYS_FRIEND:
            return TWO_PLAYERS
        return (KeySet.of(game.pairing.rules),)

    @property
    def mouse_side(self) -> int | None:
        """The player whom the mouse steers for."""
        game = self.play.game
        if isinstance(game, Match) and game.opponent in (KEYS_FRIEND, MOUSE_FRIEND):
            return 1 if game.opponent == MOUSE_FRIEND else None
        return 0 if self._settings[saved.MOUSE] else None

    def start(self, pairing: Pairing, level: int) -> None:
        seed = self.rng.choice(SEEDS)
        is_match = pairing == MATCH
        self._begin(
            Match(seed, level) if is_match else new_game(self._settings, pairing, seed, level)
        )

    def play_again(self, tape: Tape) -> None:
        """With the same deal, and today's scoring."""
        aids = tape.start_aids | {Aid.REPEAT}
        self._begin(tape._replace(edition=Game.edition, start_aids=aids, position="").start())

    def take_up_saved(self, pairing: Pairing) -> bool:
        """False if it has no game that can be played on."""
        if game := self._unfinished(pairing):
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

    def settle(self) -> bool:
        """Brings the preferences into a running game, and stores it. True if it has just ended."""
        settings, game = self._settings, self.play.game
        if self.play.is_running:
            handling = Handling(settings[saved.REPEAT_DELAY], settings[saved.REPEAT_RATE])
            for seat in self.play.seats.values():
                seat.repeater.handling = handling.under(game.pairing.rules)
                if isinstance(seat.game, Modern):
                    seat.game.use_soft_drop(settings[saved.SOFT_DROP])
                elif isinstance(seat.game, Classic):
                    seat.game.use_aids(saved.aids(settings))
                    if seat.game.is_peeking != settings[saved.PEEK]:
                        seat.game.do(Move.PEEK)
            saved.keep(self._store, game)
        elif game.is_over and not self._is_recorded:
            self._record(game)
            return True
        return False

    def rename(self, typed: str) -> None:
        """The player, and the score that has just been made."""
        name, game = saved.clean_name(typed), self.play.game
        self._settings[saved.NAME] = "" if name == saved.NAMELESS else name
        self._settings[saved.IS_NAMED] = True
        Results(self._store).amend(saved.result_of(game), name=self._settings[saved.NAME])
        if self.new_score:
            saved.rename(self._store, game.pairing, self.new_score, name)

    def close(self) -> None:
        self.pause()
        self._store.refresh()  # the end of another copy's game may have emptied this one's slot
        if self.play.is_paused and not saved.has_game(self._store, self.play.game.pairing):
            saved.keep(self._store, self.play.game)

    def _record(self, game: Contest) -> None:
        name = saved.clean_name(self._settings[saved.NAME])
        self._is_recorded = True
        self._finished = saved.result_of(game, "" if name == saved.NAMELESS else name)
        saved.keep(self._store, game)
        Results(self._store).keep(self._finished)
        if isinstance(game, Game) and game.has_result:
            self.new_score = saved.record(self._store, game, name)

    def _begin(self, game: Contest) -> None:
        replaced = self._unfinished(game.pairing)
        if replaced and (replaced.games[0].placed or replaced.start_position or not self.given_up):
            self.given_up = replaced  # but not, by restarting twice, for a game hardly begun
        self._take_up(game)

    def _unfinished(self, pairing: Pairing) -> Contest | None:
        if not self.play.game.is_over and self.play.game.pairing == pairing:
            return self.play.game
        return saved.load(self._store, pairing)

    def _take_up(self, game: Contest) -> None:
        rivals = [STRENGTHS.get(game.opponent)] if isinstance(game, Match) else []
        self.play = Play(game, [None, *rivals])
        self._is_recorded, self.new_score = game.is_over, None
        if isinstance(game, Classic) and (Tape.of(game).log or game.start_position):
            self._settings[saved.PEEK] = game.is_peeking  # a begun game keeps its own
