"""/attack, /grapple and /act, and the buttons that carry an action on."""

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.journal_entry import Offer
from bot.context.request import Concealable, Number, Request, Rolling, Text, Voice
from bot.rules.actions import authority, planning, resolve
from bot.rules.actions.book import catalog, moving
from bot.rules.model.character import Character, Scene
from bot.rules.model.order import Order
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import LOCATIONS, Note, Precision, Split
from bot.rules.rounds import chase
from bot.text.names import fold
from bot.text.refusal import Refusal
from bot.usecases.chase import DeclarePace
from bot.usecases.scene_next import NextTurn

_EXCHANGE = "attack"


class Forcible(Concealable):
    voice = Voice.STAGE
    offers_undo = True

    force: bool = False

    def carry_out(self, desk: Desk, order: Order) -> None:
        """The one way from a typed or offered order to the rules."""
        order = order.model_copy(update={"by_gm": desk.is_gm, "force": self.force})
        if self.secret:
            desk.require_gm("A secret action")
        if not desk.is_gm:
            authority.check_player(planning.plan(desk.play.unheard(), order), desk.controls)
        _play_in_the_open(desk, order.actor, secret=self.secret)
        resolve.perform(desk.play, order)
        _offer_next(desk, order, secret=self.secret)


class Declaration(Rolling):
    """An action as it was typed."""

    action: Text = ""
    character: Text = ""
    target: Text = ""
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

    def order(self, desk: Desk, actor: Character, targets: list[Character]) -> Order:
        return Order(
            action=self.action or _EXCHANGE,
            open_exchange=fold(self.action or _EXCHANGE) == _EXCHANGE,
            actor=actor.id,
            targets=[target.id for target in targets],
            weapon=self.weapon or None,
            defense=self.defense or None,
            skill=self.skill or None,
            option=self.option or None,
            tn=self.tn,
            amount=self.amount,
            locations=LOCATIONS.pick_many(self.location) if self.location else [],
            split=self.split,
            precision=self.precision,
            shield=self.shield,
            note="" if desk.caller.in_dm else self.note,  # It would show on the wound.
            by_gm=desk.is_gm,
            **vars(self.given),
        )


class TakeAction(Declaration, Forcible):
    async def run(self, desk: Desk) -> None:
        actors = await self._actors(desk)
        targets = await lookup.many(desk, self.target, actors[0])
        desk.take_dice(self.dice, actors[0])
        if len(actors) == 1:
            self.carry_out(desk, self.order(desk, actors[0], targets))
        else:
            self._as_a_group(desk, actors, targets)

    async def _actors(self, desk: Desk) -> list[Character]:
        if desk.is_gm and self.character:
            entries = lookup.find_many(desk, self.character)
            named = [await lookup.act_as(desk, entry) for entry in entries]
            return [one for one in named if not one.down] or named[:1]
        return [await lookup.actor(desk, self.character)]

    def _as_a_group(self, desk: Desk, actors: list[Character], targets: list[Character]) -> None:
        """Each takes the next target in turn. Whoever cannot act is passed over."""
        play, refusals = desk.play, []
        attempts = 0
        for actor in actors:
            standing = [target for target in targets if not target.down] or targets
            aimed = [standing[attempts % len(standing)]] if standing else []
            if attempts and aimed and aimed[0].down:
                break
            order = self.order(desk, actor, aimed).model_copy(update={"force": self.force})
            if obstacle := planning.first_obstacle(play, order):
                refusals.append(obstacle)
                play.note(f"{actor} is passed over.")
                play.note_on_sheet(actor, obstacle.text)
            else:
                _play_in_the_open(desk, actor.id, secret=self.secret)
                resolve.perform(play, order)
                attempts += 1
        if len(refusals) == len(actors):
            raise refusals[0]
        offer_to_end_turn(desk, actors[0])


class Perform(Forcible):
    """An action that the bot itself offered: a remedy, a follow-up, or the same again."""

    order: Order

    async def run(self, desk: Desk) -> None:
        await lookup.actor(desk, f"#{self.order.actor}")
        if len(await desk.load(self.order.targets)) < len(self.order.targets):
            raise Refusal("The target is no longer here.")
        self.carry_out(desk, self.order if desk.is_gm else authority.without_rulings(self.order))


class Answer(Concealable):
    """Pick one option of a paused action."""

    voice = Voice.STAGE
    continues = True
    offers_undo = True

    actor: int
    choice: int
    option: str

    async def run(self, desk: Desk) -> None:
        actor = next(iter(await desk.load([self.actor])), None)
        if not (actor and actor.pending and actor.pending.id == self.choice):
            raise Refusal("That choice has been made, or the action has moved on without it.")
        chooser = desk.play.find(actor.pending.chooser)
        if not (desk.controls(chooser) if chooser else desk.is_gm):
            whose = f"{chooser}'s player or the GM" if chooser else "the GM"
            raise Refusal(f"That choice is for {whose}.")
        desk.intent.stage = actor.fighter.scene if actor.fighter else None
        order = actor.pending.attempt.order.model_copy(deep=True)
        _play_in_the_open(desk, actor.id, secret=self.secret)
        resolve.answer(desk.play, actor, self.option)
        _offer_next(desk, order, secret=self.secret)


def _play_in_the_open(desk: Desk, actor_id: int, *, secret: bool) -> None:
    """A visible fighter's action is posted even from a DM, so what it causes is no secret."""
    actor = desk.play.characters[actor_id]
    if actor.fighter and not (actor.secret or secret):
        desk.play.secret = False


def _offer_next(desk: Desk, order: Order, *, secret: bool) -> None:
    """The buttons under a finished action: the same attack again, and the end of the turn."""
    play = desk.play
    actor = play.characters[order.actor]
    # What belonged to that one attack is dropped, and a maneuver is chosen afresh.
    again = order.model_copy(
        update={"force": False, "note": "", "locations": [], "precision": None}
    )
    again.action = _EXCHANGE if order.open_exchange else order.action
    standing = all((target := play.find(one)) and not target.down for one in order.targets)
    possible = standing and not actor.pending and not planning.first_obstacle(play, again)
    if possible and Tag.ATTACK in catalog.meant(again, actor).action.tags:
        desk.intent.offers.append(Offer.of("Again", Perform(order=again, secret=secret)))
    offer_to_end_turn(desk, actor)


def offer_to_end_turn(desk: Desk, actor: Character) -> None:
    scene = desk.play.turns_of(actor)
    if scene and (actor.id in scene.current or scene.round_closed):
        label = "Next round" if scene.round_closed else "End turn"
        desk.intent.offers.append(Offer.of(label, NextTurn(scene=scene.id, turn=scene.turn)))


class TrackerAction(Request):
    """A tracker's button: an action by whoever is up, or any runner's pace in a chase."""

    voice = Voice.STAGE
    offers_undo = True

    scene: int
    turn: int
    action: str

    async def run(self, desk: Desk) -> None:
        scene = await lookup.scene(desk, self.scene)
        if scene.turn != self.turn:
            raise Refusal("The turn has moved on since that button was drawn. Try it again now.")
        up = [desk.play.characters[member] for member in scene.current]
        mine = [one for one in up if one.player == desk.caller.user]
        actors = mine[:1] or [one for one in up if desk.is_gm and not one.down]
        if not actors:
            await self._out_of_turn(desk, scene)
        for actor in actors:
            resolve.perform(desk.play, Order(action=self.action, actor=actor.id, by_gm=desk.is_gm))

    async def _out_of_turn(self, desk: Desk, scene: Scene) -> None:
        runners = (one for one, _ in chase.runners(desk.play, scene))
        runner = next((one for one in runners if one.player == desk.caller.user), None)
        if not (runner and self.action in moving.PACE_SET_BY):
            raise Refusal("Those buttons are for whoever is up, and it is not your turn.")
        pace = moving.PACE_SET_BY[self.action]
        await DeclarePace(pace=pace, character=lookup.reference(runner)).run(desk)
