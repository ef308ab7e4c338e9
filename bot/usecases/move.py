"""/move and /scene place."""

from collections.abc import Iterator
from contextlib import suppress

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To
from bot.context.request import FormAnswer, Text, Who, Whom
from bot.rules.actions import destinations
from bot.rules.actions.destinations import AWAY
from bot.rules.core import distance, fog, prepared, threats
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Noted
from bot.rules.model.order import Order
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import PACES, Name
from bot.rules.rounds import chase, placing
from bot.rules.sites import places
from bot.store.offer import Offer
from bot.text.names import fold, index_of, quoted, series
from bot.text.refusal import Refusal
from bot.usecases import act, engines, unused
from bot.usecases.act import Forcible
from bot.usecases.compose import FromAMenu
from bot.usecases.scene import Apart, Staging
from bot.usecases.visits import walks
from bot.views.journal_entry import Heard
from bot.views.reports import Page

Goal = Character | Square | None
"""None is away."""


def known_spots(ctx: Context, scene: Scene) -> dict[str, Square | int]:
    """The places that the caller can name: each spot with its square, and room with its number."""
    known = ctx.known()
    scene, rooms = known.scene(scene), dict[str, int]()
    if scene.progress and known.play.map_of(scene):
        rooms = {name: number for number, name in places.names(known.play, scene).items()}
        if ctx.asker.is_gm:
            described = prepared.described_rooms(known.play, scene).items()
            rooms |= {room.name: number for number, room in described if room.name}
            count = prepared.rooms_of(known.play, scene).count
            rooms |= {f"Room {number}": number for number in range(1, count + 1)}
    return {**rooms, **scene.spots}


async def where(
    ctx: Context, scene: Scene, named: Who, seen_by: Character | None
) -> Character | Square:
    """A fighter or a spot by its whole name, else a square, else either by the start of a name."""
    if isinstance(named, str) and not lookup.namesakes(named, lookup.known(ctx)):
        known = known_spots(ctx, scene)
        spots = index_of("spot", known)
        if square := None if spots.exact(named) else Square.named(named):
            return square
        bare = fold(named).removeprefix("the")
        if found := spots.candidates(named) or [
            x for x in known if fold(x).removeprefix("the") == bare
        ]:
            place = known[found[0] if len(found) == 1 else spots.pick(named)]
            return places.middle_of(ctx.play, scene, place) if isinstance(place, int) else place
        if not lookup.index(lookup.known(ctx)).search(named):
            raise Refusal(
                f"No character, spot or known room matches {quoted(named)}. Name one, or a square "
                "such as C3."
            )
    found_one = await lookup.one(ctx, named, seen_by)
    if not found_one.fighter or found_one.fighter.scene != scene.id:
        raise Refusal(f"{found_one} is not in this scene. /scene add brings them in.")
    return found_one


async def _goal(ctx: Context, mover: Character, to: Who) -> Goal:
    if not (scene := ctx.play.scene_of(mover)):
        raise Refusal(f"{mover} is in no scene. Join one with /scene join.")
    away = isinstance(to, str) and fold(to) == AWAY
    goal = None if away else await where(ctx, scene, to, mover)
    if isinstance(goal, Character) and goal.unseen and not ctx.asker.is_gm:
        raise Refusal(f"{goal} cannot be seen, so {mover} does not know where to go.")
    return goal


async def interceptor(ctx: Context, mover: Character, to: Who) -> Character | None:
    """Who could intercept that move, if it can be made at all."""
    try:
        route = destinations.route_to(ctx.play, mover, await _goal(ctx, mover, to), None)
    except Refusal:
        return None
    return next((chance.foe for chance in threats.foreseen(ctx.play, mover, route)), None)


def _head_for(ctx: Context, runner: Character, goal: Goal) -> None:
    """A runner chooses a way now, and takes it when the round ends."""
    square = distance.square_of(goal) if isinstance(goal, Character) else goal
    if square is None:
        raise Refusal(f"{runner} is in a chase, where everyone moves together. Use /chase pace.")
    chase.head_for(ctx.play, runner, square)


class Move(Forcible):
    to: Who
    character: Whom = ""
    pace: Text = ""
    alone: bool = False

    async def _movers(self, ctx: Context) -> list[Character]:
        if ctx.asker.is_gm and self.character:
            named = await lookup.many(ctx, self.character)
            return [one for one in named if not one.down] or named[:1]
        scene = ctx.play.scenes.get(lookup.nearest_scene(ctx) or 0)
        if ctx.asker.is_gm and scene and scene.exploring:
            return walks.heroes_of(ctx, await lookup.scene(ctx, scene.id))[:1]
        assert not isinstance(self.character, list)
        return [await lookup.actor(ctx, self.character, acting=True)]

    async def _explore(self, ctx: Context, scene: Scene, leader: Character) -> list[Post]:
        """With no turns, the party goes along."""
        unused.refuse(ctx, self, "pace", "secret", "force", why="the party is exploring")
        goal = await _goal(ctx, leader, self.to)
        if not (square := goal.at if isinstance(goal, Character) else goal):
            raise Refusal("Name a square, a known room, or someone who is on the map.")
        walks.to_square(ctx, scene, leader, square, alone=self.alone)
        return [Post(To.TURN_CARD), Post(To.TABLE)]

    async def run(self, ctx: Context) -> list[Post]:
        movers = await self._movers(ctx)
        ctx.response.in_scene_of(*movers)
        scene = ctx.play.scene_of(movers[0])
        if scene and scene.exploring and movers[0].is_of_the_party:
            return await self._explore(ctx, scene, movers[0])
        unused.refuse(ctx, self, "alone", why="only a party that is exploring moves together")
        goals = [(mover, await _goal(ctx, mover, self.to)) for mover in movers]
        if question := self.warning(ctx, list(self._intended(ctx, goals))):
            return [question]
        posts = []
        for mover, goal in goals:
            if mover.runner:
                _head_for(ctx, mover, goal)
                if self.pace:
                    chase.declare(ctx.play, mover, PACES.pick(self.pace))
            else:
                order = self._order(ctx, mover, goal)
                posts = act.carry_out(ctx, order, force=self.force, secret=self.secret)
        return posts

    def _order(self, ctx: Context, mover: Character, goal: Goal) -> Order:
        pace = PACES.pick(self.pace) if self.pace else None
        return destinations.order_to(ctx.play, mover, goal, pace, force=self.force)

    def _intended(self, ctx: Context, goals: list[tuple[Character, Goal]]) -> Iterator[Order]:
        """Each move as it would be made now. One that is refused is left to be refused later."""
        for mover, goal in goals:
            with suppress(Refusal):
                yield self._order(ctx, mover, goal)


class MoveToASquare(FormAnswer, FromAMenu):
    """Go, on the turn card's picker. In version 2 it answered a form, which named the square."""

    character: int
    at: Square | None = None

    async def run(self, ctx: Context) -> Posts:
        if not (goal := self.at or Square.named(self.draft.get("to", ""))):
            raise Refusal("That names no square. Pick one with Move… on the turn card.")
        mover = await lookup.actor(ctx, self.character)
        if not mover.runner:
            return await self.tap(ctx, destinations.order_to(ctx.play, mover, goal))
        ctx.response.in_scene_of(mover)
        _head_for(ctx, mover, goal)
        return self.on_the_card(ctx, [], mover.id)


class Place(Staging):
    offers_undo = True

    target: Whom = ""
    yards: Apart | None = None
    at: Who = ""
    spot: Name | None = None
    engine: engines.EngineChoice | None = None

    async def run(self, ctx: Context) -> list[Post]:
        group = await lookup.many(ctx, self.target)
        ctx.response.in_scene_of(*group)
        scene = await lookup.scene(ctx, ctx.response.scene)
        ctx.response.scene, play = scene.id, ctx.play
        if outside := [str(one) for one in group if play.scene_of(one) is not scene]:
            raise Refusal(f"{series(outside)} must be in this scene first. Use /scene add.")
        has_a_place = bool(self.at or self.yards is not None or self.spot)
        if not (self.engine or ((group or self.spot) and has_a_place)):
            raise Refusal("Say who with target, and where with yards, at, or both.")
        at = await where(ctx, scene, self.at, None) if self.at else None
        if any(at is one for one in group):
            group = [one for one in group if one is not at]
        play.begin("Positions")
        square = placing.place(play, scene, group, at, self.yards)
        chase.measure(play, scene)
        posts = _name_spot(ctx, scene, self.spot, square) if self.spot else []
        post = square if has_a_place or group else None
        shows = self.engine is not None and engines.place(ctx, scene, self.engine, post)
        for unseen in (False, True):
            if names := [str(fighter) for fighter in group if fighter.unseen == unseen]:
                text = f"Placed: {series(names)}. The tracker has the distances."
                play.emit(Noted(text=text, gm_only=unseen))
        ctx.response.discreet |= any(fighter.unseen for fighter in group)
        if all(fighter.unseen for fighter in group) and (posts or not self.spot) and not shows:
            ctx.response.heard = Heard.NOTHING
        return posts


def _name_spot(ctx: Context, scene: Scene, name: str, square: Square) -> list[Post]:
    """One that is named in the fog stays the GM's until they show it."""
    placing.name_spot(scene, name, square)
    is_secret = not fog.has_seen(ctx.play, scene, square)
    scene.secret_spots = [old for old in scene.secret_spots if old != name] + [name] * is_secret
    ctx.play.emit(Noted(text=f"There is a spot called {name}.", gm_only=is_secret))
    if not is_secret:
        return []
    ctx.response.discreet = True
    page = Page(f"{name} is your secret", ["Show it once the party has seen that square."])
    return [Post(To.GM, page, [Offer.of("Show it", ShowSpot(scene=scene.id, spot=name))])]


class ShowSpot(Staging):
    offers_undo = True

    scene: int
    spot: Name

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if self.spot not in scene.secret_spots:
            raise Refusal(f"{self.spot} is no secret now.")
        if not fog.has_seen(ctx.play, scene, scene.spots[self.spot]):
            raise Refusal("The party has not seen that square yet. Press this again once it has.")
        scene.secret_spots.remove(self.spot)
        ctx.play.begin(f"There is a spot called {self.spot}")
