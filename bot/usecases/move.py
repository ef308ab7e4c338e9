"""/move and /scene place."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import FormAnswer, Text, Who, Whom
from bot.rules.actions import destinations
from bot.rules.actions.destinations import AWAY
from bot.rules.core import routes
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Noted
from bot.rules.model.order import Order
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import PACES, Name
from bot.rules.rounds import placing
from bot.store.offer import Offer, Tone
from bot.text.names import fold, index_of, series, tidy
from bot.text.refusal import Refusal
from bot.usecases import map_library
from bot.usecases.act import Forcible
from bot.usecases.compose import FromAMenu, Tapped
from bot.usecases.scene import Apart, Staging
from bot.views.journal_entry import Heard
from bot.views.reports import Report


def known_spots(ctx: Context, scene: Scene) -> list[str]:
    spots = scene.spots.items()
    return [x for x, at in spots if ctx.asker.is_gm or map_library.is_known(ctx, scene, [at])]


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
            return scene.spots[found[0] if len(found) == 1 else spots.pick(named)]
    found_one = await lookup.one(ctx, named, seen_by)
    if not found_one.fighter or found_one.fighter.scene != scene.id:
        raise Refusal(f"{found_one} is not in this scene. /scene add brings them in.")
    return found_one


async def _goal(ctx: Context, mover: Character, to: Who) -> Character | Square | None:
    if not (scene := ctx.play.scene_of(mover)):
        raise Refusal(f"{mover} is in no scene. Join one with /scene join.")
    away = isinstance(to, str) and fold(to) == AWAY
    goal = None if away else await where(ctx, scene, to, mover)
    if isinstance(goal, Character) and goal.unseen and not ctx.asker.is_gm:
        raise Refusal(f"{goal} is Hidden, so {mover} does not know where to go.")
    return goal


async def interceptor(ctx: Context, mover: Character, to: Who) -> Character | None:
    """Who could intercept that move, if it can be made at all."""
    try:
        route = destinations.route_to(ctx.play, mover, await _goal(ctx, mover, to), None)
    except Refusal:
        return None
    met = routes.interception(ctx.play, mover, route)
    return met[1] if met else None


class Move(Forcible):
    to: Who
    character: Whom = ""
    pace: Text = ""

    async def run(self, ctx: Context) -> None:
        if ctx.asker.is_gm and self.character:
            named = await lookup.many(ctx, self.character)
            movers = [one for one in named if not one.down] or named[:1]
        else:
            assert not isinstance(self.character, list)
            movers = [await lookup.actor(ctx, self.character, acting=True)]
        ctx.response.in_scene_of(*movers)
        for mover in movers:
            goal = await _goal(ctx, mover, self.to)
            pace = PACES.pick(self.pace) if self.pace else None
            order = destinations.order_to(ctx.play, mover, goal, pace, force=self.force)
            self.carry_out(ctx, order)


class MoveToASquare(FormAnswer, FromAMenu):
    """The form that the turn card's Move… opens."""

    character: int

    async def run(self, ctx: Context) -> Report | None:
        if not (to := tidy(self.draft.get("to", ""))[: limits.NAME]):
            raise Refusal("Name a square, such as C3. Map shows their letters and numbers.")
        mover = await lookup.actor(ctx, self.character)
        order = destinations.order_to(ctx.play, mover, await _goal(ctx, mover, to))
        go = Tapped(order=order, panel=self.panel)
        if not (foe := await interceptor(ctx, mover, to)):
            return await go.run(ctx)
        withdraw = Tapped(order=Order(action="Withdraw", actor=mover.id), panel=self.panel)
        ways = [Offer.of("Go anyway", go, Tone.DANGER), Offer.of("Withdraw", withdraw)]
        return self.step(ctx, f"{foe.name} can intercept that move", ways)


class Place(Staging):
    offers_undo = True

    target: Whom = ""
    yards: Apart | None = None
    at: Who = ""
    spot: Name | None = None

    async def run(self, ctx: Context) -> None:
        group = await lookup.many(ctx, self.target)
        ctx.response.in_scene_of(*group)
        scene = await lookup.scene(ctx, ctx.response.scene)
        ctx.response.scene, play = scene.id, ctx.play
        if outside := [str(one) for one in group if play.scene_of(one) is not scene]:
            raise Refusal(f"{series(outside)} must be in this scene first. Use /scene add.")
        if not (group or self.spot) or not (self.at or self.yards is not None or self.spot):
            raise Refusal("Say who with target, and where with yards, at, or both.")
        at = await where(ctx, scene, self.at, None) if self.at else None
        if any(at is one for one in group):
            group = [one for one in group if one is not at]
        play.begin("Positions")
        square = placing.place(play, scene, group, at, self.yards)
        if self.spot:
            placing.name_spot(scene, self.spot, square)
            known = map_library.is_known(ctx, scene, [square])
            ctx.response.discreet |= not known
            play.emit(Noted(text=f"There is a spot called {self.spot}.", gm_only=not known))
        for unseen in (False, True):
            if names := [str(one) for one in group if one.unseen == unseen]:
                play.emit(
                    Noted(
                        text=f"Placed: {series(names)}. The tracker has the distances.",
                        gm_only=unseen,
                    )
                )
        ctx.response.discreet |= any(one.unseen for one in group)
        if not self.spot and all(one.unseen for one in group):
            ctx.response.heard = Heard.NOTHING
