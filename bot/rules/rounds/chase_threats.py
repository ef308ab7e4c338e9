"""Who can intercept a chase's own movement, in which everyone moves at once."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, Protocol

from bot.rules.core import distance, threats
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import squares
from bot.rules.model.character import Character


class Interceptions(Protocol):
    """How they are carried out, which is the business of the layer above."""

    def along(
        self,
        runner: Character,
        route: Route,
        cover: Callable[[Route], None],
        foes: Collection[int],
    ) -> None:
        """Cover a route leg by leg, until one of those foes stops the runner."""

    def on_parting(self, runner: Character, foe: Character) -> bool:
        """Give a foe its chance at a runner who has no route. Returns whether they go on."""


class Running(NamedTuple):
    """One round's movement."""

    play: Play
    interceptions: Interceptions
    allowed: Mapping[int, int]
    """The yards that each runner has."""

    def along(self, runner: Character, route: Route, cover: Callable[[Route], None]) -> None:
        yards = squares.yards(route.feet)
        foes = {foe.id for foe in self._foes(runner) if self._can_interfere(foe, runner, yards)}
        self.interceptions.along(runner, route, cover, foes)

    def breaks_away(self, runner: Character) -> bool:
        """With no map, only leaving someone's reach is known. Returns whether they get going."""
        yards = self.allowed[runner.id]
        return all(
            self.interceptions.on_parting(runner, foe)
            for foe in self._foes(runner)
            if yards and self._is_near(foe, runner) and self._can_interfere(foe, runner, yards)
        )

    def _foes(self, runner: Character) -> list[Character]:
        present = self.play.fighters(self.play.scene_of(runner))
        return [other for other in present if other.team != runner.team]

    def _is_near(self, foe: Character, runner: Character) -> bool:
        is_known = distance.feet(self.play, foe, runner) is not None
        reach = threats.reach_of(self.play, foe)
        return is_known and distance.within(self.play, foe, runner, reach)

    def _can_interfere(self, foe: Character, runner: Character, yards: int) -> bool:
        """Whoever stands still can. A pursuer can if the quarry runs past, or pulls out of reach.

        To be caught up with is contact, which has rules of its own.
        """
        play = self.play
        if foe is distance.quarry_of(play, runner):
            return False
        if not self.allowed.get(foe.id):
            return True
        if distance.quarry_of(play, foe) is not runner:
            return False
        if not self._is_near(foe, runner):
            return True
        lead = 3 * (yards - self.allowed[foe.id])
        apart = distance.feet(play, foe, runner) or 0
        return lead > 0 and apart + lead > threats.reach_of(play, foe)
