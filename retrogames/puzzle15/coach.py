"""Hints, and the shortest length of the deal, from searches that run in the background.

The solver is imported only once it is needed, so that the window opens sooner.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from retrogames.core.size import Size
from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import SIZE, Tiles
from retrogames.ui.worker import Worker

if TYPE_CHECKING:
    from retrogames.puzzle15.solver import Route

HINT_SEARCH_SECONDS = 0.25  # the rest of the half second is for starting the process
REJOIN_MOVES = 6  # how far a hint may lead back to a known route, where searches are dear
SWAP_MOVES = 18  # about what a fair position takes when two or three tiles are out of place


def find_route(report: object, tiles: Tiles, seconds: float | None, size: Size = SIZE) -> "Route":
    """With no time limit the route is a shortest one.

    An impossible position gets the route to the order with the last two tiles swapped, in the
    same time as any other, so that no hint gives Fool mode away.
    """
    from retrogames.puzzle15 import solver

    twin = rules.solvable_twin(tiles, size)
    if seconds is None:
        route = solver.Route(tuple(solver.solve(twin, size=size) or ()), is_shortest=True)
    else:
        route = solver.quick_route(twin, seconds, size)
    if twin == tiles:
        return route
    return route._replace(tiles=rules.swap_last_two(route.tiles, size))


def _tour(size: Size) -> dict[Tiles, int]:
    """Where an impossible game's routes end, hints go on: round the last six cells and back to the
    same position, as someone would who is trying to mend it. This gives the tile for each step.
    """
    last, width = size.cells - 1, min(3, size.columns)
    ring = [*range(last, last - width, -1), *(last - size.columns - n for n in range(width)[::-1])]
    tour, tiles = {}, rules.swap_last_two(rules.goal(size), size)
    while tiles not in tour:
        tour[tiles] = tiles[ring[ring.index(tiles.index(rules.GAP)) - 1]]
        tiles = rules.slide(tiles, tour[tiles], size)
    return tour


class Routes:
    """The best known route from each position met.

    A route is only ever replaced by a shorter one, so in a fair game hints cannot go in circles.
    """

    def __init__(self, size: Size = SIZE) -> None:
        self.size = size
        self._best: dict[Tiles, Route] = {}
        self._tour = _tour(size)

    @property
    def is_empty(self) -> bool:
        return not self._best

    def learn(self, tiles: Tiles, route: "Route") -> None:
        for done in range(len(route.tiles) + 1):
            rest = route._replace(tiles=route.tiles[done:])
            known = self._best.get(tiles)
            if known is None or rest.is_shortest or len(rest.tiles) < len(known.tiles):
                self._best[tiles] = rest
            if rest.tiles:
                tiles = rules.slide(tiles, rest.tiles[0], self.size)

    def rejoin(self, tiles: Tiles) -> bool:
        """Learns the best way from here by a known position nearby; False if there is none."""
        from retrogames.puzzle15.solver import Route

        ways: dict[Tiles, Tiles] = {tiles: ()}
        queue = [tiles]
        for position in queue:
            if len(ways[position]) == REJOIN_MOVES:
                break
            for cell in rules.neighbours(self.size)[position.index(rules.GAP)]:
                following = rules.slide(position, position[cell], self.size)
                if following not in ways:
                    ways[following] = (*ways[position], position[cell])
                    queue.append(following)
        found = [way + self._best[end].tiles for end, way in ways.items() if end in self._best]
        if found:
            self.learn(tiles, Route(min(found, key=len), is_shortest=False))
        return bool(found)

    def next_tile(self, tiles: Tiles) -> int | None:
        """None only at the goal, or if no way from here is known yet."""
        route = self._best.get(tiles)
        return self._tour.get(tiles) or (route.tiles[0] if route and route.tiles else None)

    def knows_best(self, tiles: Tiles) -> bool:
        """Whether no search could improve on `next_tile`."""
        return tiles in self._tour or self.shortest_length(tiles) is not None

    def moves_left(self, tiles: Tiles) -> int | None:
        """If that is proven. An impossible game gets a likely figure, which never nears 0."""
        if tiles in self._tour:  # it falls towards the tour's start, and for a while after
            step = [*self._tour].index(tiles)
            likely = (SWAP_MOVES - at for at in (step, step - len(self._tour)) if abs(at) < 8)
            return next(likely, None)
        length = self.shortest_length(tiles)
        if length is None or rules.is_solvable(tiles, self.size):
            return length
        return length + SWAP_MOVES

    def shortest_length(self, tiles: Tiles) -> int | None:
        route = self._best.get(tiles)
        return len(route.tiles) if route and route.is_shortest else None


class Coach:
    def __init__(self, hint_worker: Worker, deal_worker: Worker) -> None:
        self._hint_worker, self._deal_worker = hint_worker, deal_worker
        self._question: tuple[Tiles, Callable[[], None]] | None = None
        self.routes = Routes()

    @property
    def is_studying(self) -> bool:
        return self._deal_worker.is_busy

    def new_deal(self, size: Size = SIZE) -> None:
        self.stop_studying()
        self.withdraw()
        self.routes = Routes(size)

    def study(self, deal: Tiles) -> None:
        """Looks for the deal's shortest solution, unless that is hopeless."""
        from retrogames.puzzle15 import solver

        routes, size = self.routes, self.routes.size
        if routes.shortest_length(deal) is not None or self.is_studying:
            return
        if solver.is_provable(rules.solvable_twin(deal, size), size):
            self._deal_worker.run(
                find_route, deal, None, size, on_done=lambda route: routes.learn(deal, route)
            )

    def stop_studying(self) -> None:
        self._deal_worker.cancel()

    def ask(self, tiles: Tiles, then: Callable[[], None]) -> None:
        """Calls `then` once `routes` knows the way from here, unless the question is withdrawn."""
        from retrogames.puzzle15 import solver

        self._question = None
        routes, size = self.routes, self.routes.size
        # Here a hurried search does far worse than a full one, so the first route is kept to.
        is_dear = size != SIZE and size.cells > solver.ALWAYS_SHORTEST_CELLS
        if routes.knows_best(tiles) or (is_dear and routes.rejoin(tiles)):
            then()
            return
        self._question = tiles, then
        # A search under way is left to end: killing it would throw away its tables.
        if not self._hint_worker.is_busy:
            self._hint_worker.run(
                find_route,
                tiles,
                solver.ROUTE_SECONDS if is_dear and routes.is_empty else HINT_SEARCH_SECONDS,
                size,
                on_done=lambda route: self._answer(routes, tiles, route),
            )

    def withdraw(self) -> None:
        self._question = None

    def _answer(self, routes: Routes, tiles: Tiles, route: "Route") -> None:
        routes.learn(tiles, route)
        if self._question:
            (asked, then), self._question = self._question, None
            if asked == tiles and routes is self.routes:
                then()
            else:
                self.ask(asked, then)
