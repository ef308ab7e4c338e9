"""/attack, /grapple and /act, and the buttons that carry an action on."""

from contextlib import suppress
from functools import partial
from itertools import count

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To
from bot.context.request import (
    Concealable,
    GoodFor,
    Number,
    Request,
    Rolling,
    Sender,
    Text,
    Voice,
    Who,
    Whom,
)
from bot.formats import house_words
from bot.rules.actions import authority, groups, planning, unread
from bot.rules.actions.book import catalog, moving
from bot.rules.actions.book.catalog import Among
from bot.rules.actions.parts.action import rulebook_of
from bot.rules.actions.parts.rolls import is_on_request
from bot.rules.model import limits
from bot.rules.model.bodies import locations_named
from bot.rules.model.character import Character, Scene
from bot.rules.model.order import EXCHANGE, Order, Part
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Note, Precision, Split
from bot.rules.rounds import chase
from bot.store.offer import Offer
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.usecases import again, unused, warning
from bot.usecases.chase import declare_pace
from bot.usecases.scene_next import NextTurn
from bot.usecases.tables_house import SaveImprovised
from bot.views.reports import Page

IMPROVISE = "Improvise"
_OPTION_FOR = {Part.TARGETS: "target", Part.SQUARE: "at", Part.LOCATIONS: "location"}
"""Every other part of an order is named as its option is."""


def improvise(ctx: Context, order: Order, against: str, effect: str) -> None:
    """Give an Improvise its opposed test and its effect, if it was typed with either."""
    if not (against or effect):
        return
    if rulebook_of(ctx.play).action(order.action).action.label != IMPROVISE:
        raise Refusal("against and effect are for Improvise. Other actions have their own.")
    ap = ctx.tables.numbers.unpriced_ap
    order.improvised = house_words.improvisation(order, against, effect, ap)
    order.skill = order.tn = None


class Forcible(Concealable):
    sender = Sender.PLAYER
    voice = Voice.SCENE
    offers_undo = True

    force: bool = False
    warned: bool = False
    """Whether the caller has been told who can intercept, and goes anyway."""

    def warning(self, ctx: Context, orders: list[Order]) -> Post | None:
        """The question to ask first, if these orders would draw an interception."""
        if self.warned or self.force or not orders:
            return None
        anyway = self.model_copy(update={"warned": True})
        withdraw = Perform(order=warning.withdrawal(orders[0]), secret=self.secret)
        return warning.before(ctx, orders, anyway, withdraw)


def carry_out(
    ctx: Context, order: Order, *, force: bool = False, secret: bool = False
) -> list[Post]:
    """The one way from a typed or offered order to the rules. Returns what to offer next."""
    order = order.model_copy(update={"by_gm": ctx.asker.is_gm, "force": force})
    perform(ctx, order, secret=secret)
    return _what_next(ctx, order, secret=secret)


def perform(ctx: Context, order: Order, *, secret: bool = False) -> None:
    if secret:
        ctx.asker.require_gm("A secret action")
    if not ctx.asker.is_gm:
        authority.check_player(planning.plan(ctx.play.unheard(), order), ctx.asker.controls)
    _play_in_the_open(ctx, order.actor, secret=secret)
    ctx.game.apply(order)


async def offered(
    ctx: Context, order: Order, *, force: bool = False, secret: bool = False
) -> list[Post]:
    """Carry out an order that the bot made up, for whoever has picked it."""
    ctx.response.in_scene_of(await lookup.actor(ctx, order.actor))
    if len(await ctx.work.load(order.targets)) < len(order.targets):
        raise Refusal("The target is no longer here.")
    order = order if ctx.asker.is_gm else authority.without_rulings(order)
    return carry_out(ctx, order, force=force, secret=secret)


class Declaration(Rolling):
    """An action as it was typed."""

    sender = Sender.PLAYER

    action: Text = ""
    character: Who = ""
    target: Whom = ""
    weapon: Text = ""
    defense: Text = ""
    skill: Text = ""
    option: Note = ""
    tn: Number | None = None
    amount: Number | None = None
    location: Text = ""
    split: Split = Split.PRIMARY
    precision: Precision | None = None
    shield: bool | None = None
    at: Text = ""
    against: Note = ""
    effect: Note = ""
    among: Among = Among.ALL

    def _square(self, actor: Character) -> Square | None:
        if self.at and not (actor.at and Square.named(self.at)):
            raise Refusal(f"at takes a square such as C3, once {actor} has been placed.")
        return Square.named(self.at)

    def order(self, ctx: Context, actor: Character, targets: list[Character]) -> Order:
        action = self.action or EXCHANGE
        if self.action:
            action = catalog.narrowed(action, ctx.rulebook, self.among)
        order = Order(
            action=action,
            open_exchange=fold(self.action or EXCHANGE) == EXCHANGE,
            actor=actor.id,
            targets=[target.id for target in targets],
            weapon=self.weapon or None,
            defense=self.defense or None,
            skill=self.skill or None,
            option=self.option or None,
            tn=self.tn,
            amount=self.amount,
            locations=locations_named(self.location) if self.location else [],
            split=self.split,
            precision=self.precision,
            shield=self.shield,
            to=self._square(actor),
            note="" if ctx.is_away_from(actor) else self.note,  # It would show on the wound.
            by_gm=ctx.asker.is_gm,
            **vars(self.given),
        )
        improvise(ctx, order, self.against, self.effect)
        if self.against:
            unused.refuse(ctx, self, "tn", why="the target's roll in against sets the TN")
        return order

    def refuse_unread(self, ctx: Context, orders: list[Order]) -> None:
        """Refuse an option that none of these orders would use. One that fails is left to play."""
        in_vain = []
        for order in orders:
            with suppress(Refusal):
                in_vain.append(unread.parts_of(order, planning.plan(ctx.play.unheard(), order)))
        for part, why in in_vain[0].items() if in_vain else ():
            if all(part in parts for parts in in_vain):
                unused.refuse(ctx, self, _OPTION_FOR.get(part, part.value), why=why)


class TakeAction(Declaration, Forcible):
    async def run(self, ctx: Context) -> list[Post]:
        actors = await self._actors(ctx)
        targets = await lookup.many(ctx, self.target, lookup.viewpoint(ctx, actors[0]))
        ctx.response.in_scene_of(*actors, *targets)
        ctx.take_dice(self.dice, actors[0])
        if len(actors) == 1:
            order = self.order(ctx, actors[0], targets)
            self.refuse_unread(ctx, [order.model_copy(update={"force": self.force})])
            if question := self.warning(ctx, [order]):
                return [question]
            posts = carry_out(ctx, order, force=self.force, secret=self.secret)
        else:
            order = self.order(ctx, actors[0], []).model_copy(update={"force": self.force})
            self._act_together(ctx, order, actors, targets)
            posts = [Post(To.TABLE, offers=_to_end_turn(ctx, actors[0]))]
        self._refuse_idle_dice(ctx, order)
        return posts

    def _act_together(
        self, ctx: Context, order: Order, actors: list[Character], targets: list[Character]
    ) -> None:
        aimed = [target.id for target in targets[:1]]
        each = [order.model_copy(update={"actor": actor.id, "targets": aimed}) for actor in actors]
        self.refuse_unread(ctx, each)
        groups.act_together(
            ctx.play, order, actors, targets, partial(perform, ctx, secret=self.secret)
        )

    def _refuse_idle_dice(self, ctx: Context, order: Order) -> None:
        if not self.dice:
            return
        action = catalog.of_order(ctx.play, order).action
        unasked = is_on_request(action.test) and self.tn is None and not self.skill
        if action.test is None or unasked:
            unused.refuse_idle_dice(ctx, self, why=f"nothing is rolled for that {action.label}")

    async def _actors(self, ctx: Context) -> list[Character]:
        if ctx.asker.is_gm and self.character:
            named = await lookup.many(ctx, self.character)
            return [one for one in named if not one.down] or named[:1]
        return [await lookup.actor(ctx, self.character, acting=True)]


class Perform(Forcible):
    """An action that the bot itself offered: a remedy, a follow-up, or the same again."""

    good_for = GoodFor.THE_SCENE

    order: Order
    in_full: bool = False
    """Whether the action is named in full, so that no other may stand in for a deleted one."""

    async def run(self, ctx: Context) -> list[Post]:
        if self.in_full and not ctx.play.rulebook.action_index.exact(self.order.action):
            raise Refusal(f"{self.order.action} has been deleted. Choose another action.")
        ctx.response.in_scene_of(await lookup.actor(ctx, self.order.actor))
        is_whole = len(await ctx.work.load(self.order.targets)) == len(self.order.targets)
        if is_whole and (question := self.warning(ctx, [self.order])):
            return [question]
        return await offered(ctx, self.order, force=self.force, secret=self.secret)


class Answer(Concealable):
    """Pick one option of a paused action."""

    sender = Sender.PLAYER
    voice = Voice.SCENE
    continues = True
    offers_undo = True

    actor: int
    choice: int
    option: str

    async def run(self, ctx: Context) -> Posts:
        actor = next(iter(await ctx.work.load([self.actor])), None)
        if not (actor and actor.pending and actor.pending.id == self.choice):
            raise Refusal("That choice has been made, or the action has moved on without it.")
        chooser = ctx.play.find(actor.pending.chooser)
        if not (ctx.asker.controls(chooser) if chooser else ctx.asker.is_gm):
            whose = f"{chooser}'s player or the GM" if chooser else "the GM"
            raise Refusal(f"That choice is for {whose}.")
        ctx.response.in_scene_of(actor)
        order = actor.pending.attempt.order.model_copy(deep=True)
        _play_in_the_open(ctx, actor.id, secret=self.secret)
        ctx.play.command = actor.pending.command or ctx.play.command
        ctx.game.answer(actor, self.option)
        return _what_next(ctx, order, secret=self.secret)


def _play_in_the_open(ctx: Context, actor_id: int, *, secret: bool) -> None:
    """A visible fighter's action is posted even from a DM, so what it causes is no secret."""
    actor = ctx.play.characters[actor_id]
    if actor.fighter and not (actor.offstage or secret):
        ctx.play.secret = False
    ctx.response.stays_here = not (ctx.play.is_turn_of(actor) or ctx.pressed)


def _what_next(ctx: Context, order: Order, *, secret: bool) -> list[Post]:
    """The choices under a finished action: the same attack again, and the end of the turn."""
    offers = _to_end_turn(ctx, ctx.play.characters[order.actor])
    if repeat := again.repeat_of(ctx.play, order):
        same = Perform(order=repeat, secret=secret, in_full=not order.open_exchange)
        offers.insert(0, Offer.of("Again", same))
    posts = [Post(To.TABLE, offers=offers)]
    if order.improvised and ctx.asker.is_gm:
        unnamed = (f"Improvised move {n}" for n in count(1))
        free = (name for name in unnamed if name not in ctx.tables.actions)
        name = (order.option or next(free))[: limits.NAME].strip()
        save = Offer.of(
            "Save as a house action", SaveImprovised(name=name, action=order.improvised)
        )
        page = Page("Keep it for next time?", [f"It would be called {name}."])
        posts.append(Post(To.GM, page, [save]))
    return posts


def _to_end_turn(ctx: Context, actor: Character) -> list[Offer]:
    scene = ctx.play.turns_of(actor)
    if not (scene and (actor.id in scene.current or scene.round_closed)):
        return []
    label = "Next round" if scene.round_closed else "End turn"
    return [Offer.of(label, NextTurn(scene=scene.id, turn=scene.turn))]


class TrackerAction(Request):
    """A tracker's button: an action by whoever is up, or any runner's pace in a chase."""

    sender = Sender.PLAYER
    voice = Voice.SCENE
    offers_undo = True

    scene: int
    turn: int
    action: str

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if scene.turn != self.turn:
            raise Refusal("That turn is already over.")
        up = [ctx.play.characters[member] for member in scene.current]
        mine = [one for one in up if ctx.asker.plays(one)]
        actors = mine[:1] or [one for one in up if ctx.asker.is_gm and not one.down]
        if not actors:
            self._out_of_turn(ctx, scene)
        for actor in actors:
            ctx.game.apply(Order(action=self.action, actor=actor.id, by_gm=ctx.asker.is_gm))

    def _out_of_turn(self, ctx: Context, scene: Scene) -> None:
        runners = (one for one, _ in chase.runners(ctx.play, scene))
        runner = next((one for one in runners if ctx.asker.plays(one)), None)
        if not (runner and self.action in moving.PACE_SET_BY):
            raise Refusal("Those buttons are for whoever is up, and it is not your turn.")
        declare_pace(ctx, runner, moving.PACE_SET_BY[self.action])
