"""Putting an action together by taps: its family, its target, its variant, and any number."""

from collections.abc import Sequence
from typing import Any

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, reply
from bot.context.request import FormAnswer, GoodFor, Reading, Request, Sender, Voice, Who
from bot.formats.house_words import whole_number
from bot.rules.actions import menu
from bot.rules.actions.book import melee, powers, spells
from bot.rules.actions.book.gists import gist
from bot.rules.actions.menu import Way
from bot.rules.actions.parts import weapons
from bot.rules.actions.parts.action import Action, rulebook_of
from bot.rules.actions.parts.rolls import is_on_request
from bot.rules.core import litter
from bot.rules.core.play import Play
from bot.rules.model import limits
from bot.rules.model.bodies import Body
from bot.rules.model.character import UNARMED, Character
from bot.rules.model.order import Order
from bot.rules.model.vocabulary import Location
from bot.store.offer import Offer, Tone
from bot.text.names import tidy
from bot.text.refusal import Refusal
from bot.usecases import act, warning
from bot.usecases.act import IMPROVISE, improvise
from bot.views import secrecy
from bot.views.reports import Form, FormField, Page, Panel
from bot.views.sheet import spell_line

_LISTED = 25
_HANDLES_A_WEAPON = {"Draw", "Stow"}


class FromAMenu(Request):
    sender = Sender.PLAYER
    voice = Voice.SCENE
    good_for = GoodFor.THE_TURN

    panel: bool = False
    """Whether it began on a private panel, to which it then returns."""
    asks_maneuver: bool = False
    """How that panel was set."""

    @property
    def origin(self) -> dict[str, Any]:
        """For the next step to carry on."""
        return {"panel": self.panel, "asks_maneuver": self.asks_maneuver}

    def step(self, title: str, offers: list[Offer], *lines: str) -> Post:
        """Each step takes the place of the last."""
        return reply(Page(title, list(lines)), *offers, replaces=True)

    def on_the_card(self, ctx: Context, posts: list[Post], actor: int = 0) -> list[Post]:
        """Tell the story on the turn card, which has its own choices, and redraw any panel."""
        scene = ctx.play.scenes.get(ctx.response.scene or 0)
        if not (scene and (scene.round or scene.exploring)):
            return [*posts, reply(None, replaces=True)]
        # A question that a private menu has led to is asked there, where the player is looking.
        chooser = ctx.play.find(actor)
        is_asked = bool(chooser and chooser.pending and chooser.pending.chooser == actor)
        has_a_panel = self.panel or (is_asked and ctx.pressed is not None and not ctx.pressed.live)
        panel = Panel(actor, self.asks_maneuver) if has_a_panel and scene.round else None
        kept = [post for post in posts if post.to is not To.TABLE]
        return [*kept, Post(To.TURN_CARD), reply(panel, replaces=True)]

    async def tap(
        self, ctx: Context, order: Order, *, moves_on: bool = False, warned: bool = False
    ) -> list[Post]:
        """Carry out an order. With `moves_on`, a panel's controls go to whoever has done least."""
        actor = await lookup.actor(ctx, order.actor)
        scene = ctx.play.scene_of(actor)
        on_turn = ctx.play.is_turn_of(actor) or (scene is not None and scene.exploring)
        if not warned and len(await ctx.work.load(order.targets)) == len(order.targets):
            anyway = Tapped(order=order, moves_on=moves_on, warned=True, **self.origin)
            withdraw = Tapped(order=warning.withdrawal(order), **self.origin)
            if question := warning.before(ctx, [order], anyway, withdraw, replaces=True):
                ctx.response.in_scene_of(actor)
                return [question]
        posts = await act.offered(ctx, order)
        if not on_turn:
            return [*posts, reply(None, replaces=True)]
        return self.on_the_card(ctx, posts, 0 if moves_on else order.actor)


class Tapped(FromAMenu):
    order: Order
    moves_on: bool = False
    warned: bool = False

    async def run(self, ctx: Context) -> Posts:
        return await self.tap(ctx, self.order, moves_on=self.moves_on, warned=self.warned)


class OpenMenu(FromAMenu, Reading):
    """Everything that a character can do now, on its turn or off it."""

    character: Who = ""
    family: str = ""

    async def run(self, ctx: Context) -> Post:
        if ctx.asker.is_gm and ctx.asker.current_scene and not (self.character or lookup.own(ctx)):
            scene = await lookup.scene(ctx)
            if scene.talk and (present := ctx.play.fighters(scene)):
                menus = (Offer.of(x.name, OpenMenu(character=x.id)) for x in present)
                return reply(Page("Who acts?"), *(x.listed_in("Act as…") for x in menus))
        actor = await lookup.actor(ctx, self.character, acting=True)
        ctx.response.in_scene_of(actor)
        play = ctx.known().play
        actor = play.characters[actor.id]
        families = powers.families_of(play.rulebook, actor)
        shown = {self.family: families.get(self.family, ())} if self.family else families
        ways = {
            family: [
                way
                for action in actions
                if (way := menu.first_way(play, actor, action.name, by_gm=ctx.asker.is_gm))
            ]
            for family, actions in shown.items()
        }
        every = [way for found in ways.values() for way in found]
        others = [
            Offer.of(name, OpenMenu(character=actor.id, family=name, **self.origin))
            for name in families
            if name != self.family and (self.family or ways[name])
        ]
        offers = [offer for way in every for offer in starting(way, self.origin, "Action…")]
        if len(every) > _LISTED and not self.family:
            offers = []
        offers += [one.listed_in("A family of actions…") for one in others]
        lines = [] if every else [f"{actor.name} can do none of these just now."]
        return self.step(f"{actor.name}: {self.family or 'actions'}", offers, *lines)


def price(way: Way) -> str:
    return f"{way.cost} AP" if way.cost else "free"


def about(way: Way) -> str:
    return f"{price(way)} · {gist(way.act.action)}"


def starting(
    way: Way, origin: dict[str, Any], select: str, name: str = "", before: Sequence[str] = ()
) -> list[Offer]:
    """The choice that begins an action, with `before` ahead of its price. Each spell has one."""
    action, actor = way.act.action, way.act.actor
    order = Order(action=name or action.name, actor=actor.id)
    if known := spells.cast_by(action, actor):
        return [
            Offer.of(
                f"Cast {spell.name}",
                Compose(order=order.model_copy(update={"option": spell.name}), **origin),
            ).listed_in(select, f"{price(way)} · {spell_line(spell)}")
            for spell in known
        ]
    detail = " · ".join([*before, about(way)])
    return [
        Offer.of(name or action.label, Compose(order=order, **origin)).listed_in(select, detail)
    ]


class Compose(FromAMenu):
    """Ask for whatever the order still lacks. Once it lacks nothing, it is carried out."""

    order: Order
    aimed: bool = False

    async def run(self, ctx: Context) -> Posts:
        actor = await lookup.actor(ctx, self.order.actor)
        ctx.response.in_scene_of(actor)
        await ctx.work.load(self.order.targets)
        play = ctx.known().play
        action, implied = rulebook_of(ctx.play).action(self.order.action)
        given = {"by_gm": ctx.asker.is_gm, "option": self.order.option or implied}
        order = self.order.model_copy(update=given)
        spell = order.option if spells.cast_by(action, actor) else None
        title = f"{actor.name}: {spell or action.label}"
        if not self.aimed:
            choices = _by_target(play, order)
            if len(choices) > 1:
                offers = [self._aim(label, way) for label, way in choices.items()]
                return self.step(title, offers, gist(action), "Choose a target.")
            order.targets = next((way.order.targets for way in choices.values()), [])
        if spell:
            return await self.tap(ctx, order)
        present = all(target in play.characters for target in order.targets)
        offers = self._variants(ctx, play, actor, action, order) if present else []
        if offers and (refusal := _why_not_the_usual_way(play, action, order)):
            why = secrecy.text(refusal.text, ctx.known().veils)
            return self.step(title, offers, why, "Or else:")
        if len(offers) < 2:
            return await self.tap(ctx, order)
        return self.step(title, offers, gist(action))

    def _aim(self, label: str, way: Way) -> Offer:
        order = self.order.model_copy(update={"targets": way.order.targets})
        aimed = Compose(order=order, aimed=True, **self.origin)
        return Offer.of(label, aimed).listed_in("Target…", price(way))

    def _variants(
        self, ctx: Context, play: Play, actor: Character, action: Action, order: Order
    ) -> list[Offer]:
        def offer(label: str, **changes: object) -> Offer:
            return Offer.of(label, Tapped(order=order.model_copy(update=changes), **self.origin))

        ways = list(menu.variants(play, order))
        must_pick = len(ways) > 1 or bool(_why_not_the_usual_way(play, action, order))
        offers = [
            offer(way.order.option.capitalize(), option=way.order.option).listed_in(
                "Which…", price(way)
            )
            for way in ways
            if way.order.option and must_pick
        ]
        if melee.take_aim in action.then:
            body = play.characters[order.targets[0]].body if order.targets else Body.HUMAN
            offers += [
                offer(body.name_of(at), locations=[at]).listed_in("Aim at…")
                for at in reversed(Location)
            ]
        if action.fetches:
            names = list(dict.fromkeys(x.item.name for x in litter.around(ctx.play, actor)))
            if names[1:]:
                offers += [offer(name, weapon=name).listed_in("Pick up…") for name in names]
        elif action.label in _HANDLES_A_WEAPON and actor.weapons[1:]:
            offers += [offer(w.name, weapon=w.name).listed_in("Weapon…") for w in actor.weapons]
        if ways and not must_pick:
            order.option = ways[0].order.option
            offers.append(Offer.of("Do it", Tapped(order=order, **self.origin), Tone.PRIMARY))
        if ways and _boxes(ctx, action):
            offers.append(Offer.of("With details…", AskDetails(order=order, **self.origin)))
        return offers


def _why_not_the_usual_way(play: Play, action: Action, order: Order) -> Refusal | None:
    """If the usual variant is refused, no other is taken without being picked."""
    if order.option or not (action.options and action.options.names):
        return None
    usual = menu.attempt(play, order)
    return None if isinstance(usual, Way) else usual


def _by_target(play: Play, order: Order) -> dict[str, Way]:
    """Each distinct choice of target, under the words that it is offered in."""
    found: dict[str, Way] = {}
    for way in menu.aimed(play, order):
        names = [target.name for target in way.act.targets]
        label = f"Everyone ({len(names)})" if names[1:] else names[0] if names else "Nobody else"
        found.setdefault(label, way)
    return found


def _boxes(ctx: Context, action: Action) -> list[FormField]:
    """A form is only for a number or free words."""
    boxes = []
    if action.options and not action.options.names:
        boxes.append(FormField("option", action.options.text, "", long=False))
    if action.amount and (ctx.asker.is_gm or action.players_amount != ()):
        boxes.append(FormField("amount", action.amount, "", long=False))
    if is_on_request(action.test):
        boxes.append(FormField("skill", "the skill, if the GM calls for a test", "", long=False))
        boxes.append(FormField("tn", "its TN", "", long=False))
    if action.label == IMPROVISE:
        boxes.append(FormField("effect", "its effect, such as Prone or push 10", "", long=False))
    return [box._replace(label=box.label[0].upper() + box.label[1:]) for box in boxes]


class AskDetails(FromAMenu, Reading):
    order: Order

    async def run(self, ctx: Context) -> Form:
        ctx.response.in_scene_of(await lookup.actor(ctx, self.order.actor))
        action = rulebook_of(ctx.play).action(self.order.action).action
        answer = Offer.of("Do it", WithDetails(order=self.order, **self.origin))
        return Form(action.label, _boxes(ctx, action), answer)


class WithDetails(FormAnswer, Tapped):
    async def run(self, ctx: Context) -> Posts:
        for key in ("option", "skill", "amount", "tn"):
            if text := tidy(self.draft.get(key, ""))[: limits.NOTE]:
                setattr(self.order, key, whole_number(text) if key in {"amount", "tn"} else text)
        self.order.by_gm = ctx.asker.is_gm
        improvise(ctx, self.order, "", tidy(self.draft.get("effect", "")))
        return await super().run(ctx)


class PickWeapon(FromAMenu):
    """It costs nothing here. Drawing it is paid for by the attack that uses it."""

    character: int
    weapon: str = ""

    async def run(self, ctx: Context) -> Posts:
        actor = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(actor)
        if not self.weapon:
            names = [*(weapon.name for weapon in actor.weapons), UNARMED]
            offers = [Offer.of(name, self.model_copy(update={"weapon": name})) for name in names]
            listed = [offer.listed_in("Weapon…") for offer in offers]
            return self.step(f"{actor.name} attacks with…", listed)
        chosen = weapons.named(actor, self.weapon)
        actor.last_weapon = chosen.name if chosen else UNARMED
        ctx.play.begin(f"{actor} will attack with: {actor.last_weapon}", actor)
        return self.on_the_card(ctx, [], actor.id)
