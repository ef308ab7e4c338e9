"""/attack, /grapple and /act, and the buttons that carry an action on."""

from bot.rules.actions import catalog, path, planning
from bot.rules.character import Character
from bot.rules.names import fold
from bot.rules.order import Order
from bot.rules.refusal import Refusal
from bot.rules.tags import Tag
from bot.rules.vocabulary import LOCATIONS, Note, Precision, Split
from bot.table import casting
from bot.table.desk import Desk
from bot.table.entries import Offer
from bot.table.request import Concealable, Number, Request, Rolling, Text, Voice
from bot.table.uses.pacing import NextTurn

_EXCHANGE = "attack"


class Forcible(Concealable):
    voice = Voice.STAGE
    offers_undo = True

    force: bool = False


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
            note=self.note,
            by_gm=desk.is_gm,
            **dict(self.given),
        )


class TakeAction(Declaration, Forcible):
    async def run(self, desk: Desk) -> None:
        actors = await self._actors(desk)
        targets = await casting.many(desk, self.target, actors[0])
        desk.take_dice(self.dice, actors[0])
        if len(actors) > 1:
            self._as_a_group(desk, actors, targets)
            return
        order = self.order(desk, actors[0], targets).model_copy(update={"force": self.force})
        self._check_authority(desk, order, targets)
        path.perform(desk.play, order)
        self._offer_again(desk, actors[0], order)
        offer_to_end_turn(desk, actors[0])

    async def _actors(self, desk: Desk) -> list[Character]:
        if desk.is_gm and self.character:
            entries = casting.find_many(desk, self.character)
            named = [await casting.actor(desk, casting.reference(entry)) for entry in entries]
            return [one for one in named if not one.down] or named[:1]
        return [await casting.actor(desk, self.character)]

    def _check_authority(self, desk: Desk, order: Order, targets: list[Character]) -> None:
        if desk.is_gm:
            return
        actor = desk.play.characters[order.actor]
        tags = catalog.meant(order, actor).action.tags
        reserved = {
            "Forcing an action": self.force,
            "A secret action": self.secret,
            "Ruling on a shield": self.shield is not None,
            "Splitting a hit": len(order.locations) > 1,
            "Choosing another's defense": self.defense and not all(map(desk.controls, targets)),
            "Setting that TN": self.tn is not None and tags & {Tag.HOSTILE, Tag.CONTROL},
        }
        for what, attempted in reserved.items():
            if attempted:
                raise Refusal(f"{what} is for the GM. Leave that option out.")
        for target in targets:
            scene = desk.play.scene_of(target)
            if scene and scene is not desk.play.scene_of(actor):
                raise Refusal(f"{target} is in a scene that {actor} is not. Use /scene join there.")

    def _as_a_group(self, desk: Desk, actors: list[Character], targets: list[Character]) -> None:
        """Each takes the next target in turn. Whoever cannot act is passed over."""
        play, refusals = desk.play, []
        for number, actor in enumerate(actors):
            standing = [target for target in targets if not target.down] or targets
            aimed = [standing[number % len(standing)]] if standing else []
            if number and aimed and aimed[0].down:
                break
            order = self.order(desk, actor, aimed).model_copy(update={"force": self.force})
            obstacle = next(planning.obstacles(planning.plan(play, order)), None)
            if obstacle and not self.force:
                refusals.append(obstacle)
                play.note_on_sheet(actor, obstacle.text)
            else:
                path.perform(play, order)
        if len(refusals) == len(actors):
            raise refusals[0]
        offer_to_end_turn(desk, actors[0])

    def _offer_again(self, desk: Desk, actor: Character, order: Order) -> None:
        if actor.pending or Tag.ATTACK not in catalog.meant(order, actor).action.tags:
            return
        again = order.model_copy(
            update={"force": False, "note": "", "locations": [], "precision": None}
        )
        offer_again(desk, again, secret=self.secret)


def offer_again(desk: Desk, order: Order, *, secret: bool) -> None:
    """Offer to repeat an attack, if it could be made as things now stand."""
    play, reported = desk.play, len(desk.play.events)
    try:
        possible = next(planning.obstacles(planning.plan(play, order)), None) is None
    except Refusal:
        possible = False
    del play.events[reported:]
    if possible and not any(play.characters[target].down for target in order.targets):
        desk.intent.offers.append(Offer.of("Again", Perform(order=order, secret=secret)))


def offer_to_end_turn(desk: Desk, actor: Character) -> None:
    scene = desk.play.turns_of(actor)
    if scene and (actor.id in scene.current or scene.round_closed):
        label = "Next round" if scene.round_closed else "End turn"
        desk.intent.offers.append(Offer.of(label, NextTurn(scene=scene.id, turn=scene.turn)))


class Perform(Forcible):
    """An action that the bot itself offered: a remedy, a follow-up, or the same again."""

    order: Order

    async def run(self, desk: Desk) -> None:
        actor = await casting.actor(desk, f"#{self.order.actor}")
        if len(await desk.load(self.order.targets)) < len(self.order.targets):
            raise Refusal("The target is no longer here.")
        if self.force or self.secret:
            desk.require_gm()
        order = self.order.model_copy(update={"by_gm": desk.is_gm, "force": self.force})
        if self.order.by_gm and not desk.is_gm:
            # What a GM ruled for one attack does not carry over to a player's next.
            ruled = {"defense": None, "tn": None, "shield": None}
            order = order.model_copy(update=ruled)
        path.perform(desk.play, order)
        if not actor.pending and Tag.ATTACK in catalog.meant(order, actor).action.tags:
            offer_again(desk, order.model_copy(update={"force": False}), secret=self.secret)
        offer_to_end_turn(desk, actor)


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
        choice = actor.pending
        chooser = desk.play.find(choice.chooser)
        if not (desk.controls(chooser) if chooser else desk.is_gm):
            whose = f"{chooser}'s player or the GM" if chooser else "the GM"
            raise Refusal(f"That choice is for {whose}.")
        desk.intent.stage = actor.fighter.scene if actor.fighter else None
        order = choice.attempt.order.model_copy(deep=True)
        path.answer(desk.play, actor, self.option)
        if order.open_exchange and not actor.pending and desk.controls(actor):
            again = {
                "action": _EXCHANGE,
                "force": False,
                "note": "",
                "locations": [],
                "precision": None,
            }
            offer_again(desk, order.model_copy(update=again), secret=self.secret)
        offer_to_end_turn(desk, actor)


class TrackerAction(Request):
    """A tracker's button: an action by whoever is up."""

    voice = Voice.STAGE

    scene: int
    turn: int
    action: str

    async def run(self, desk: Desk) -> None:
        scene = await casting.scene(desk, self.scene)
        if scene.turn != self.turn:
            raise Refusal("The turn has moved on since that button was drawn. Try it again now.")
        up = [desk.play.characters[member] for member in scene.current]
        mine = [one for one in up if one.player == desk.caller.user]
        actors = mine[:1] or [one for one in up if desk.is_gm and not one.down]
        if not actors:
            raise Refusal("Those buttons are for whoever is up, and it is not your turn.")
        for actor in actors:
            path.perform(desk.play, Order(action=self.action, actor=actor.id, by_gm=desk.is_gm))
