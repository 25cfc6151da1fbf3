"""Hint, Solve and the guide to the method, and the search for the deal's shortest solution.

The searches run in the background. The solver is imported late, so that the window opens sooner.
"""

from collections.abc import Callable
from math import inf

from retrogames.core.rules import Aid
from retrogames.core.size import Size
from retrogames.language import tr, tr_count
from retrogames.puzzle15 import method, rules
from retrogames.puzzle15.rules import GAP, SIZE, Deal, Tiles
from retrogames.ui.input.commands import Item
from retrogames.ui.puzzle_window import PuzzleWindow
from retrogames.ui.worker import Worker

SOLVE_STEP_SECONDS = 0.35  # up to 4x4; a larger board goes faster, as it has far to go
HINT_SEARCH_SECONDS = 0.25  # the rest of the half second is for starting the process

_STUDY_SECONDS = 180  # a deal takes seconds, but a pasted position could take hours
_REJOIN_MOVES = 6  # how far a hint may lead back to a known route, where searches are dear
_TELLING_MOVES = 10  # so near its end, a count would show that an impossible game has no win


def _tour(size: Size) -> dict[Tiles, int]:
    """Where an impossible game's routes end, hints go on: round the last six cells and back to the
    same position, as someone would who is trying to mend it. This gives the tile for each step.
    """
    last, width = size.cells - 1, min(3, size.columns)
    ring = [*range(last, last - width, -1), *(last - size.columns - n for n in range(width)[::-1])]
    tour, tiles = {}, rules.swap_last_two(rules.goal(size), size)
    while tiles not in tour:
        tour[tiles] = tiles[ring[ring.index(tiles.index(GAP)) - 1]]
        tiles = rules.slide(tiles, tour[tiles], size)
    return tour


class Coach:
    """Knows the best route so far from each position met, and has workers look for more.

    A route is only ever replaced by a shorter one, so in a fair game hints cannot go in circles.
    """

    def __init__(self, hint_worker: Worker, deal_worker: Worker) -> None:
        self._hint_worker, self.deal_worker = hint_worker, deal_worker
        self.new_deal(SIZE)

    def new_deal(self, size: Size) -> None:
        self.deal_worker.cancel()
        self.question: tuple[Tiles, Callable[[], None]] | None = None  # None withdraws it
        self._size, self._tour = size, _tour(size)
        self._routes: dict[Tiles, Tiles] = {}
        self._proven: dict[Tiles, int] = {}  # the lengths of those that are shortest

    def learn(self, tiles: Tiles, route: Tiles, is_shortest: bool = False) -> None:
        for done in range(len(route) + 1):
            rest, known = route[done:], self._routes.get(tiles)
            if known is None or is_shortest or len(rest) < len(known):
                self._routes[tiles] = rest
            if is_shortest:
                self._proven[tiles] = len(rest)
            tiles = rules.after(tiles, rest[:1], self._size)

    def next_tile(self, tiles: Tiles) -> int | None:
        """None only at the goal, or if no way from here is known yet."""
        return self._tour.get(tiles) or next(iter(self._routes.get(tiles, ())), None)

    def shortest_length(self, tiles: Tiles) -> int | None:
        """If that is proven. In an impossible game it is to the last two tiles swapped."""
        return self._proven.get(tiles)

    def moves_left(self, tiles: Tiles) -> int | None:
        length = self.shortest_length(tiles)
        if length is None or rules.is_solvable(tiles, self._size):
            return length
        return length if length > _TELLING_MOVES and tiles not in self._tour else None

    def study(self, deal: Tiles, then: Callable[[], None]) -> None:
        """Looks for the deal's shortest solution, unless that is hopeless."""
        from retrogames.puzzle15 import solver

        def answer(route: solver.Route) -> None:
            self.learn(deal, *route)
            then()

        twin = rules.solvable_twin(deal, self._size)
        if deal not in self._proven and solver.is_provable(twin, self._size):
            self.deal_worker.run(solver.hint_route, deal, inf, self._size, on_done=answer)

    def ask(self, tiles: Tiles, then: Callable[[], None]) -> None:
        """Calls `then` once the way from here is known, unless the `question` is withdrawn."""
        from retrogames.puzzle15 import solver

        routes, size = self._routes, self._size

        def answer(route: solver.Route) -> None:
            question, self.question = self.question, None
            if is_same_deal := routes is self._routes:
                self.learn(tiles, *route)
            if question and is_same_deal and question[0] == tiles:
                question[1]()
            elif question:
                self.ask(*question)

        # Here a hurried search does far worse than a full one, so the first route is kept to.
        is_dear = size != SIZE and size.cells > solver.ALWAYS_SHORTEST_CELLS
        if tiles in self._tour or tiles in self._proven or (is_dear and self._rejoin(tiles)):
            self.question = None
            then()
            return
        self.question = tiles, then
        # A search under way is left to end: killing it would throw away its tables.
        if not self._hint_worker.is_busy:
            seconds = solver.ROUTE_SECONDS if is_dear and not routes else HINT_SEARCH_SECONDS
            self._hint_worker.run(solver.hint_route, tiles, seconds, size, on_done=answer)

    def _rejoin(self, tiles: Tiles) -> bool:
        """Learns the best way from here by a known position nearby; False if there is none."""
        ways: dict[Tiles, Tiles] = {tiles: ()}
        queue = [tiles]
        for position in queue:
            if len(ways[position]) == _REJOIN_MOVES:
                break
            for cell in rules.neighbours(self._size)[position.index(GAP)]:
                following = rules.slide(position, position[cell], self._size)
                if following not in ways:
                    ways[following] = (*ways[position], position[cell])
                    queue.append(following)
        found = [way + self._routes[end] for end, way in ways.items() if end in self._routes]
        if found:
            self.learn(tiles, min(found, key=len))
        return bool(found)


class Hints:
    def __init__(self, window: PuzzleWindow[Deal, Tiles, int]) -> None:
        self._window = window
        self.coach = Coach(window.worker(), window.worker())
        self.tile: int | None = None  # that is marked to be slid
        self.advice: method.Advice | None = None
        self.is_solving = self.is_guiding = False
        self._studied: Deal | None = None
        self.hint = Item.HINT.does(self._give_hint, enabled=lambda: window.allows(Aid.HINT))
        self.guide = Item.GUIDE.does(
            self._switch_guide, "M", enabled=self.hint.enabled, checked=lambda: self.is_guiding
        )
        self.solve = Item.SOLVE.does(
            lambda: window.before_answer(self._solve), enabled=lambda: window.allows(Aid.SOLVE)
        )

    def status(self) -> str:
        if self.coach.question and self._window.game.puzzle.size != SIZE:  # whose hints are quick
            return tr("Looking for a way...")
        if self.is_solving:
            return tr("Solving. Any click or key stops it.")
        if self.advice:
            return self.advice.words
        if self.tile and (left := self.coach.moves_left(self._window.game.state)):
            return tr_count("{n} move is left, at best.", "{n} moves are left, at best.", left)
        return ""

    def on_open(self) -> None:
        self.stop_solving()
        self.is_guiding = False
        if (deal := self._window.game.puzzle) != self._studied:
            self._studied = None
            self.coach.new_deal(deal.size)

    def on_change(self) -> None:
        window = self._window
        self._advise()
        if self._studied is None and window.is_at_play and window.game.par is None:
            self._studied = window.game.puzzle
            window.after_redraw("study", self._study)
            window.timers.start("give up", _STUDY_SECONDS, self.coach.deal_worker.cancel)
        self._note_par()

    def stop_solving(self) -> bool:
        was_solving, self.is_solving = self.is_solving, False
        if was_solving:
            self.coach.question = None
            self._window.timers.stop("solve")
        return was_solving

    def _study(self) -> None:
        self.coach.study(self._window.game.puzzle.tiles, self._note_par)

    def _note_par(self) -> None:
        window, game = self._window, self._window.game
        if game.par is None and (par := self.coach.shortest_length(game.puzzle.tiles)) is not None:
            window.session.prove_par(par)
            window.redraw()

    def _advise(self) -> None:
        """Drops any hint, asked for or given, and gives the guide's if that is on."""
        game, self.coach.question = self._window.game, None
        self._window.note = ""  # it would hide what is said next
        self.advice = method.advise(game.state, game.puzzle.size) if self.is_guiding else None
        self.tile = self.advice.tile if self.advice else None

    def _switch_guide(self) -> None:
        self.is_guiding = not self.is_guiding
        if self.is_guiding:
            self._window.session.look(Aid.HINT)
        self._advise()

    def _ask_coach(self, aid: Aid, then: Callable[[], None]) -> None:
        def answer() -> None:
            self._window.session.look(aid)
            self._note_par()
            then()

        self.is_guiding = False
        self._advise()
        self.coach.ask(self._window.game.state, answer)

    def _give_hint(self) -> None:
        def show() -> None:
            self.tile = self.coach.next_tile(self._window.game.state)

        self._ask_coach(Aid.HINT, show)

    def _solve(self) -> None:
        self.is_solving = True
        self._ask_coach(Aid.SOLVE, self._solve_step)

    def _solve_step(self) -> None:
        if tile := self.coach.next_tile(self._window.game.state):
            self._window.play(tile, Aid.SOLVE)
        game = self._window.game  # an impossible deal ends with its last two tiles swapped
        size = game.puzzle.size
        self.is_solving = rules.solvable_twin(game.state, size) != rules.goal(size)
        if self.is_solving:
            pace = min(1, SIZE.cells / size.cells)
            self._window.timers.start("solve", SOLVE_STEP_SECONDS * pace, self._solve_step)
