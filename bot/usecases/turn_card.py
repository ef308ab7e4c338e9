"""A tap on the turn card, or on a private panel. Everything is checked afresh."""

from functools import partial

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Request, Voice
from bot.rules.actions import groups, menu
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Asked, Fated
from bot.rules.model.maps import DoorState
from bot.rules.model.order import Order
from bot.rules.model.squares import Square
from bot.store import journal, turn_cards
from bot.store.offer import Offer
from bot.text.mentions import spell_out
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases import details
from bot.usecases.act import Answer, Perform
from bot.usecases.battle_map import SetDoor, ShowMap
from bot.usecases.chase import Follow
from bot.usecases.compose import Compose, OpenMenu, PickWeapon, after_a_tap
from bot.usecases.move import MoveToASquare
from bot.usecases.rad import RollOwed, Ruling
from bot.usecases.scene_end import EndScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.undo import Undo
from bot.views import history, secrecy
from bot.views import turn as turn_view
from bot.views.journal_entry import Entry
from bot.views.reports import Form, FormField, Report, Story
from bot.views.turn_controls import SQUARE, Verb

LINES = 24


class Tap(Request):
    voice = Voice.SCENE

    scene: int
    verb: Verb
    turn: int | None = None
    actor: int = 0
    value: str = ""
    panel: bool = False
    asks_maneuver: bool = False
    message: int = 0

    async def run(self, ctx: Context) -> Report | None:
        if self.verb is Verb.DETAILS:
            return await self._details(ctx)
        if self.verb is Verb.MAP:
            return await ShowMap(scene=self.scene).run(ctx)
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if self.verb is Verb.ROLL_OWED:
            who, _, table = self.value.partition("@")
            return await RollOwed(character=int(who), table=table).run(ctx)
        if self.turn not in {None, scene.turn}:
            again = Offer.of("Run this turn", Tap(scene=scene.id, verb=Verb.PANEL))
            raise Refusal(
                "That turn is over. The newest turn card has the one that is under way.",
                remedy=again if ctx.asker.is_gm else None,
            )
        match self.verb:
            case Verb.END_SCENE:
                ctx.asker.require_gm("Ending the scene")
                return await EndScene(scene=scene.id).run(ctx)
            case Verb.END_TURN:
                await NextTurn(scene=scene.id).run(ctx)
                # What a round's end brings, and a chase's contact, is for a card of its own.
                offers = ctx.response.offers
                report = after_a_tap(ctx, panel=self.panel, asks=self.asks_maneuver)
                ctx.response.offers, ctx.response.has_its_own_card = offers, True
                return report
            case Verb.UNDO:
                return await Undo(stack=scene.id).run(ctx) or self._done(ctx, self.actor)
        return await self._act(ctx, self._fighters(ctx, scene))

    def _fighters(self, ctx: Context, scene: Scene) -> list[Character]:
        """Those of the fighters who are up that the presser runs."""
        up = turn_view.up_in(ctx.play, scene)
        own = [one for one in up if ctx.asker.plays(one) or (one.npc and ctx.asker.is_gm)]
        if mine := own or (up if ctx.asker.is_gm else []):
            return mine
        names = series([one.name for one in up if not one.npc])
        whose = f"{names}'s player, or the GM" if names else "the GM"
        raise Refusal(f"It is not your turn. Those controls are for {whose}.")

    def _done(self, ctx: Context, actor: int) -> Report | None:
        return after_a_tap(ctx, panel=self.panel, actor=actor, asks=self.asks_maneuver)

    async def _act(self, ctx: Context, mine: list[Character]) -> Report | None:
        up = turn_view.up_in(ctx.play, ctx.play.scenes[self.scene])
        named = (one for one in up if one.id == self.actor and ctx.asker.controls(one))
        actor = next(named, None) or turn_view.next_to_act(mine)
        match self.verb:
            case Verb.PANEL | Verb.MANEUVERS:
                return self._panel(ctx, mine, actor)
            case Verb.WEAPON:
                return await PickWeapon(character=actor.id, panel=self.panel).run(ctx)
            case Verb.ACTION if self.value.startswith("/"):
                return await OpenMenu(
                    character=actor.id, family=self.value[1:], panel=self.panel
                ).run(ctx)
            case Verb.ACTION:
                order = Order(action=self.value, actor=actor.id)
                return await Compose(order=order, panel=self.panel).run(ctx)
            case Verb.MOVE if self.value == SQUARE:
                go = Offer.of("Go", MoveToASquare(character=actor.id, panel=self.panel))
                return Form("Move", [FormField("to", "A square, such as C3", "", long=False)], go)
            case Verb.MOVE:
                await self._move(actor).run(ctx)
                return self._done(ctx, actor.id)
            case Verb.ANSWER:
                await self._answer(ctx, actor)
            case Verb.ALL_ATTACK:
                self._all_attack(ctx, mine)
            case _:
                target = await lookup.one(ctx, int(self.value), actor)
                order = menu.attack_on(actor, target)
                order.asks_maneuver = self.asks_maneuver
                await Perform(order=order).run(ctx)
        return self._done(ctx, 0)  # The controls go on to whoever has done least.

    def _move(self, actor: Character) -> Request:
        action, _, where = self.value.partition("@")
        if action == "follow":
            return Follow(quarry=int(where), character=actor.id)
        if action in set(DoorState):
            return SetDoor(
                at="that place", door=int(where), state=DoorState(action), character=actor.id
            )
        if action == "break":
            return Perform(order=Order(action="Sabotage", actor=actor.id, option=where))
        to = Square(*map(int, where.split(","))) if where else None
        return Perform(order=Order(action=action, actor=actor.id, to=to))

    def _panel(self, ctx: Context, mine: list[Character], actor: Character) -> Report:
        ctx.response.replaces = self.panel
        asks = self.asks_maneuver != (self.verb is Verb.MANEUVERS)
        scene, acting = ctx.play.scenes[self.scene], int(self.value or actor.id)
        return turn_view.panel(ctx.play, scene, mine, acting, gm=ctx.asker.is_gm, asks=asks)

    async def _answer(self, ctx: Context, actor: Character) -> None:
        choice, index = map(int, self.value.split("."))
        pending = actor.pending
        option = pending.options[index] if pending and pending.id == choice else ""
        await Answer(actor=actor.id, choice=choice, option=option).run(ctx)
        # It is a step of the attack that asked, and is undone with it.
        for row in await journal.latest(ctx.work.store, self.scene, LINES):
            events = Entry.read(row.doc).events
            asked = (event.choice for event in events if isinstance(event, Asked))
            if choice in asked and not (row.undone or row.reverses):
                ctx.response.continues = row.command
                return

    def _all_attack(self, ctx: Context, mine: list[Character]) -> None:
        able = [one for one in mine if not one.down] or mine
        if not (targets := menu.foes(ctx.play, able[0])):
            raise Refusal("Nobody is left standing to attack.")
        order = menu.attack_on(able[0], targets[0]).model_copy(update={"by_gm": ctx.asker.is_gm})
        attack = Perform(order=order)
        perform = partial(attack.perform if ctx.asker.is_gm else attack.carry_out, ctx)
        groups.act_together(ctx.play, order, able, targets, perform)

    async def _details(self, ctx: Context) -> Story:
        store, gm = ctx.work.store, ctx.asker.is_gm
        if not (card := await turn_cards.of_message(store, self.scene, self.message)):
            raise Refusal("That card is too old to have details. /log has the latest.")
        following = await turn_cards.following(store, self.scene, card)
        rows = await journal.on_card(
            store, self.scene, card.since, following.since if following else None, LINES
        )
        entries = [Entry.read(row.doc) for row in rows if not row.undone]
        events = [
            e for x in entries for e in secrecy.view(x.events, None if gm else x.veils, x.heard)
        ]
        if gm:
            ctx.response.private_offers += details.to_open(history.logged(rows[::-1], gm=True))
            for fated in (
                e for x in entries for e in x.events if isinstance(e, Fated) and e.may_be_waived
            ):
                waiver = RollOwed(character=fated.subject or 0, ruling=Ruling.WAIVE)
                ctx.response.private_offers.append(
                    Offer.of(f"Waive for {spell_out(fated.who)}", waiver)
                )
        return Story(events)
