"""What the party does while it explores: walking, searching, opening and taking."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, reply
from bot.context.request import GoodFor, Request, Sender, Voice
from bot.rules import scenes
from bot.rules.actions import planning
from bot.rules.actions.book import delving
from bot.rules.core import distance, prepared
from bot.rules.model import events as ev
from bot.rules.model.character import Character, Scene
from bot.rules.model.order import Order
from bot.rules.model.sites import Container, Stairs
from bot.rules.model.squares import Square
from bot.rules.rounds import locks
from bot.rules.sites import places, spoils, talking, visiting
from bot.rules.sites.places import Goal
from bot.rules.sites.walking import Stop
from bot.text.refusal import Refusal
from bot.usecases import act, dangers, scene_end
from bot.usecases.belongings import sharers
from bot.usecases.visits import library, stirring
from bot.usecases.visits.walks import heroes_of, to_square, walk
from bot.views import turn
from bot.views.viewer import TABLE

_RATINGS = {
    "Search": ("mental", "cloak_and_dagger"),
    delving.PICK_LOCK.label: ("mental", "mechanisms"),
    delving.DISARM_TRAP.label: ("mental", "mechanisms"),
    delving.FORCE_LOCK.label: ("strength",),
}
"""By which the GM's tap picks a hero."""


class Exploring(Request):
    """A choice on the exploring card. Its story is told there, unless someone comes to harm."""

    sender = Sender.PLAYER
    voice = Voice.SCENE
    good_for = GoodFor.THE_TURN

    scene: int
    hero: int | None = None
    """By default, the caller's."""

    async def explore(
        self, ctx: Context, scene: Scene, heroes: list[Character]
    ) -> list[Post] | None:
        raise NotImplementedError

    async def run(self, ctx: Context) -> Posts:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        ctx.play.secret = False
        if not scene.exploring:
            raise Refusal("The party is not exploring just now. The newest card has the controls.")
        heroes = [await lookup.actor(ctx, self.hero)] if self.hero else heroes_of(ctx, scene)
        if ctx.play.scene_of(heroes[0]) is not scene:
            raise Refusal(f"{heroes[0]} has left this scene.")
        posts = [Post(To.TURN_CARD), reply(None, replaces=True)]
        posts += await self.explore(ctx, scene, heroes) or []
        if any(isinstance(event, ev.Damaged | ev.Wounded | ev.Asked) for event in ctx.play.events):
            scene.turn = ctx.play.new_id()
            posts.append(Post(To.TABLE))
        return posts


class Go(Exploring):
    goal: Goal
    alone: bool = False

    async def explore(self, ctx: Context, scene: Scene, heroes: list[Character]) -> None:
        walk(ctx, scene, heroes[0], self.goal, alone=self.alone)


class GoToSquare(Exploring):
    at: Square
    alone: bool = False

    async def explore(self, ctx: Context, scene: Scene, heroes: list[Character]) -> None:
        to_square(ctx, scene, heroes[0], self.at, alone=self.alone)


def _comes_up_to(ctx: Context, scene: Scene, hero: Character, at: Square) -> bool:
    """Walk there, if need be. Returns whether nothing stopped them."""
    assert hero.at
    if distance.touches(ctx.play, hero, hero.at, at, distance.reach(ctx.play)):
        return True
    told = len(ctx.play.events)
    has_arrived = walk(ctx, scene, hero, Goal(at=at)) is Stop.ARRIVED
    if has_arrived and isinstance(opening := ctx.play.events[told], ev.Began):
        opening.aside = True
    return has_arrived


def _container_at(ctx: Context, scene: Scene, at: Square | None) -> Container | None:
    return next((x for x in prepared.plain_containers(ctx.play, scene) if x.at == at), None)


class OpenContainer(Exploring):
    at: Square

    async def explore(self, ctx: Context, scene: Scene, heroes: list[Character]) -> None:
        container = _container_at(ctx, scene, self.at)
        if not container or self.at in prepared.progress_of(scene).opened:
            raise Refusal("That is open already, or no longer there.")
        _require_able(scene, heroes[0])
        if _comes_up_to(ctx, scene, heroes[0], self.at):
            spoils.open_container(ctx.play, scene, heroes[0], container)


def _require_able(scene: Scene, hero: Character) -> None:
    scenes.require_unpaused(scene)
    if hero.helpless:
        raise Refusal(f"{hero} is in no state to do that.")


class Work(Exploring):
    """An action, by whichever of the caller's heroes is best at it."""

    action: str
    beside: Square | None = None
    """What it is done to, which they first walk up to."""
    stand_at: Square | None = None
    """For a door: the square in front of it."""

    async def explore(self, ctx: Context, scene: Scene, heroes: list[Character]) -> None:
        hero = self._best(ctx, heroes)
        if self.stand_at and hero.at != self.stand_at:
            told = len(ctx.play.events)
            if walk(ctx, scene, hero, Goal(at=self.stand_at)) is not Stop.ARRIVED:
                return
            del ctx.play.events[told]
        elif self.beside and not _comes_up_to(ctx, scene, hero, self.beside):
            return
        await act.offered(ctx, Order(action=self.action, actor=hero.id))
        container = _container_at(ctx, scene, self.beside)
        is_a_lock = self.action != delving.DISARM_TRAP.label
        if container and is_a_lock and not locks.on_container(scene, container):
            spoils.look_inside(ctx.play, scene, container)

    def _best(self, ctx: Context, heroes: list[Character]) -> Character:
        def merit(hero: Character) -> tuple[bool, int]:
            order = Order(action=self.action, actor=hero.id)
            can = (
                not hero.down
                if self.action in _RATINGS
                else not planning.first_obstacle(ctx.play, order)
            )
            return can, sum(map(hero.rating, _RATINGS.get(self.action, ())))

        apart = prepared.progress_of(ctx.play.scene_of(heroes[0])).apart
        return max([x for x in heroes if x.id not in apart] or heroes, key=merit)


class Ask(Exploring):
    npc: int
    topic: int

    async def explore(self, ctx: Context, scene: Scene, heroes: list[Character]) -> None:
        _require_able(scene, heroes[0])
        talking.ask(ctx.play, scene, heroes[0], ctx.play.find(self.npc), self.topic)
        scene.turn = ctx.play.new_id()


class TakeLoot(Request):
    """On the exploring card, or on that of a fight that is won."""

    sender = Sender.PLAYER
    voice = Voice.SCENE
    good_for = GoodFor.THE_TURN

    scene: int
    hero: int | None = None
    shared: bool = False

    async def run(self, ctx: Context) -> Posts:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        ctx.play.secret = False
        hero = await lookup.actor(ctx, self.hero) if self.hero else heroes_of(ctx, scene)[0]
        _require_able(scene, hero)
        is_over = scene.talk or turn.is_won(ctx.known(TABLE), scene)
        if not (is_over and ctx.play.scene_of(hero) is scene):
            raise Refusal("That must wait until the fight is over.")
        if not any(spoils.sources(ctx.play, scene, hero)):
            raise Refusal(f"There is nothing near {hero} to take.")
        ctx.play.begin("The loot is shared out" if self.shared else "The party takes the loot")
        loot = spoils.take_all(ctx.play, scene, hero)
        spoils.stow(ctx.play, loot, await sharers(ctx, scene.id) if self.shared else [])
        return [Post(To.TURN_CARD), reply(None, replaces=True)]


class TakeStairs(Exploring):
    """The whole party goes, since a scene has one map."""

    at: Square

    async def explore(self, ctx: Context, scene: Scene, heroes: list[Character]) -> list[Post]:
        play = ctx.play
        stairs = next((x for x in prepared.plan_of(play, scene).stairs if x.at == self.at), None)
        if not stairs:
            raise Refusal("Those stairs are no longer there.")
        _require_able(scene, heroes[0])
        dangers.require_settled([x for x in play.fighters(scene) if x.is_of_the_party])
        if stairs.endings and any(spoils.sources(play, scene, heroes[0])):
            play.begin("The party takes the loot")  # An ending may turn on what it has won.
            spoils.stow(play, spoils.take_all(play, scene, heroes[0]), [])
        if not _comes_up_to(ctx, scene, heroes[0], self.at):
            return []
        play.begin(f"The party takes {places.the(stairs.name)}")
        if beyond := stairs.to and await library.named(ctx, stairs.to):
            await _cross_over(ctx, scene, stairs, beyond)
            return []
        if talking.tell_the_ending(play, scene, stairs):
            return await scene_end.close(ctx, scene) if scene.runs_itself else []
        play.note("What lies beyond is for the GM to say. /scene end keeps this place as it is.")
        if stairs.to:
            text = f"{stairs.name} should lead to {stairs.to}. Make that site with /site create."
            play.emit(ev.Nudged(call=ev.Call.SITE_NOTE, text=text, targets=[]))
        return []


async def _cross_over(ctx: Context, scene: Scene, stairs: Stairs, beyond: int) -> None:
    play, site = ctx.play, await library.find(ctx, beyond)
    if visiting.visitor_of(play, site) not in (None, scene):
        raise Refusal("Another scene is exploring what lies beyond. It must end first.")
    came_from = prepared.plan_of(play, scene).name
    stirring.forget(ctx, visiting.leave(play, scene))
    visiting.come_by_stairs(play, scene, play.sites[beyond], stairs, came_from)
