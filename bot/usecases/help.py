"""/help, and the greeting."""

from dataclasses import replace

from bot.context import lookup
from bot.context.caller import NO_SERVER
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender
from bot.rules.actions import planning
from bot.rules.actions.parts.action import Action, rulebook_of
from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.dice import total
from bot.rules.model.order import Order
from bot.text.refusal import Refusal
from bot.usecases.newcomer import first_steps
from bot.views.reports import Fact, Page, Section

WELCOME = Page(
    "Kingsmark is ready",
    [
        "I keep the sheets, turns and wounds, and roll the dice. The adventure below needs no GM, "
        "and teaches the game as you play. /help gets a GM to a first fight.",
        "Until /setup names the GMs, anyone with Manage Server is one.",
    ],
    footer="Unofficial, and no substitute for the book. A † marks a stand-in value.",
)
_FIRST_ROLL = Section(
    "Your first roll",
    [
        "Press Make a character, and then pick a roll under the sheet. Or type:",
        "1. /sheet create name:Lira hero:Archer",
        "2. /roll test:archery tn:8",
    ],
)
_FIRST_FIGHT = Section(
    "Your first fight, as GM",
    [
        "1. /scene start fighters:party",
        "2. In its thread: /npc add name:Goblin count:3",
        "3. /scene next",
    ],
)
_IN_A_FIGHT = Section(
    "In a fight",
    [
        "Join the scene. On your turn, its card has every attack, action and move.",
        "Typing works too: /attack, /grapple and /act.",
        "/odds shows your chances, /rules explains anything, /undo takes a slip back.",
    ],
)
_BEHIND_THE_SCREEN = Section(
    "Behind the screen",
    [
        "Run turn opens a foe's controls. /gm screen has everyone's true state, horror and harm.",
        "Every command also works in a DM with me, in private. /tables replaces the † stand-ins.",
    ],
)


def price_if_possible(
    play: Play, order: Order, action: Action, target: Character | None
) -> int | None:
    """What an action would cost the actor now, or None if something stands in its way."""
    targets = [target.id] if target and action.targets.least else []
    try:
        act = planning.plan(
            play, order.model_copy(update={"action": action.name, "targets": targets})
        )
        return None if next(planning.obstacles(act), None) else total(planning.costs(act))
    except Refusal:
        return None


def trial(play: Play, actor: Character) -> tuple[Play, Character]:
    """A copy of play to try actions in, with an enemy to try them on, or else a bystander."""
    target = next(iter(play.enemies_of(actor)), None) or Character(id=0, name="someone")
    return replace(play.unheard(), characters=play.characters | {target.id: target}), target


class Help(Reading):
    sender = Sender.ANYONE

    async def run(self, ctx: Context) -> Post:
        page = Page("Kingsmark", footer=WELCOME.footer)
        if ctx.caller.server == NO_SERVER or (ctx.caller.in_dm and not ctx.asker.is_gm):
            page.lines = [
                "Here in a DM you can use /sheet show, /roll, /rules and /privacy. In your server:"
            ]
        elif lookup.own(ctx):
            page.sections += await self._affordable(ctx)
        page.sections += [_FIRST_ROLL, _IN_A_FIGHT]
        if ctx.asker.is_gm:
            page.sections += [_FIRST_FIGHT, _BEHIND_THE_SCREEN]
        offers = [] if ctx.caller.in_dm else first_steps(can_join=bool(ctx.work.running))
        return reply(page, *offers)

    async def _affordable(self, ctx: Context) -> list[Section]:
        try:
            actor = await lookup.actor(ctx)
        except Refusal:
            return []
        known = ctx.known().play
        actor = known.characters[actor.id]
        play, target = trial(known, actor)
        if not (actor.fighter and play.turns_of(actor)):
            return []
        order = Order(action="", actor=actor.id)
        by_cost: dict[int, list[str]] = {}
        for action in rulebook_of(play).actions:
            if (price := price_if_possible(play, order, action, target)) is not None:
                by_cost.setdefault(price, []).append(action.label)
        lines: list[str] = [
            Fact(
                f"{price} AP" if price else "Free",
                ", ".join(names[:12]) + (", …" if names[12:] else ""),
            )
            for price, names in sorted(by_cost.items())
        ]
        now = f"with {actor.fighter.ap} AP" if play.is_turn_of(actor) else "out of turn"
        return [Section(f"What {actor.name} can do {now}", lines or ["Nothing, for now."])]
