"""The requests that only a turn card or a private panel makes."""

from functools import partial

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, posts_of, reply
from bot.context.request import Reading, Sender
from bot.rules import scenes
from bot.rules.actions import groups, menu
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Fated
from bot.rules.rounds import turns
from bot.store import journal, turn_cards
from bot.store.offer import Offer
from bot.store.turn_cards import Posted
from bot.text.mentions import spell_out
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases import act, details
from bot.usecases.battle_map import SetDoor
from bot.usecases.chase import Follow
from bot.usecases.compose import FromAMenu
from bot.usecases.rad import RollOwed, Ruling
from bot.usecases.scene_next import pass_turn
from bot.usecases.undo import Undo
from bot.views import history
from bot.views.journal_entry import Entry, Heard
from bot.views.reports import Line, Page, Panel, Story
from bot.views.viewer import TABLE

LINES = 24


def holders(ctx: Context, scene: Scene) -> list[Character]:
    """The NPCs that hold a turn for the caller to use."""
    return turns.holders(ctx.play, scene) if ctx.asker.is_gm else []


def crew(ctx: Context, scene: Scene, actor: int = 0) -> list[Character]:
    """Whom the caller's panel runs: theirs who are up, or else the actor, each with its group."""
    held = holders(ctx, scene)

    def with_groups(leads: list[Character]) -> list[Character]:
        sides = {lead.team for lead in leads if scene.by_side}
        names = {lead.group for lead in leads if lead.group}
        mates = (npc for npc in held if npc.group in names or npc.team in sides)
        return list({member.id: member for member in (*leads, *mates)}.values())

    up = ctx.game.up(scene)
    own = with_groups([x for x in up if ctx.asker.plays(x) or (x.npc and ctx.asker.is_gm)])
    named = [x for x in (*up, *held) if x.id == actor and ctx.asker.controls(x)]
    return with_groups(named) if named and all(x.id != actor for x in own) else own


class OpenPanel(Reading):
    sender = Sender.PLAYER

    scene: int | None = None
    actor: int = 0
    asks_maneuver: bool = False
    replaces: bool = False

    async def run(self, ctx: Context) -> Post:
        ctx.response.in_scene_of(*await ctx.work.load([self.actor]))
        scene = await lookup.scene(ctx, self.scene or ctx.response.scene)
        ctx.response.scene = scene.id
        actor, up = self.actor, ctx.game.up(scene)
        if not (actor or crew(ctx, scene)):
            if not ctx.asker.is_gm:
                names = series([hero.name for hero in up if not hero.npc])
                whose = f"{names}'s player, or the GM" if names else "the GM"
                raise Refusal(f"It is not your turn. Those controls are for {whose}.")
            actor = next((fighter.id for fighter in (*holders(ctx, scene), *up)), 0)
        return reply(Panel(actor, self.asks_maneuver), replaces=self.replaces)


class RedrawPanel(Reading):
    """An open panel, as it should be now that something has changed."""

    sender = Sender.PLAYER

    scene: int
    actor: int
    asks_maneuver: bool

    async def run(self, ctx: Context) -> Posts:
        scene = await ctx.work.load_scene(self.scene)
        if not scene or scene.ended:
            return Page("That scene is over")
        ctx.response.scene = scene.id
        return Panel(self.actor, self.asks_maneuver)


class _OnTheCard(FromAMenu):
    """Goes before a request that could also be typed, and tells its story on the turn card."""

    actor_next: int = 0

    async def run(self, ctx: Context) -> Posts:
        posts = posts_of(await super().run(ctx))
        if any(post.to is To.CALLER for post in posts):  # It has a question to ask first.
            return posts
        return self.on_the_card(ctx, posts, self.actor_next)


class AnswerOnCard(_OnTheCard, act.Answer):
    pass


class SetDoorOnCard(_OnTheCard, SetDoor):
    pass


class FollowOnCard(_OnTheCard, Follow):
    pass


class UndoOnCard(_OnTheCard, Undo):
    pass


class AttackOnSharedTurn(FromAMenu):
    """On a turn that several players share, whoever picks a target attacks it."""

    scene: int
    target: int

    async def run(self, ctx: Context) -> Posts:
        scene = await lookup.scene(ctx, self.scene)
        if not (own := crew(ctx, scene) or (ctx.game.up(scene) if ctx.asker.is_gm else [])):
            raise Refusal("It is not your turn. Those controls are for whoever is up.")
        attacker = next_to_act(own)
        target = await lookup.one(ctx, self.target, attacker)
        return await self.tap(ctx, menu.attack_on(attacker, target), moves_on=True)


def next_to_act(members: list[Character]) -> Character:
    """One with a choice open, or else the first who has done least."""

    def place(member: Character) -> tuple[bool, bool, int]:
        return (
            member.down,
            not member.pending,
            member.fighter.actions_taken if member.fighter else 0,
        )

    return min(members, key=place)


class AllAttack(FromAMenu):
    actors: list[int]

    async def run(self, ctx: Context) -> Posts:
        members = await lookup.subjects(ctx, self.actors)
        ctx.response.in_scene_of(*members)
        able = [member for member in members if not member.down] or members
        targets = [foe for foe in menu.foes(ctx.play, able[0]) if foe.team != able[0].team]
        if not targets:
            raise Refusal("Nobody is left standing to attack.")
        order = menu.attack_on(able[0], targets[0]).model_copy(update={"by_gm": ctx.asker.is_gm})
        groups.act_together(ctx.play, order, able, targets, partial(act.perform, ctx))
        is_held = all(member.fighter and member.fighter.holds_turn for member in members)
        return self.on_the_card(ctx, [], able[0].id if is_held else 0)


class EndTurn(FromAMenu):
    scene: int
    held: list[int] = []
    """Those on the panel who hold a turn, which ends too."""
    only_held: bool = False

    async def run(self, ctx: Context) -> Posts:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        ending = [npc for npc in holders(ctx, scene) if npc.id in self.held]
        if self.only_held:
            ctx.asker.require_gm()
            ctx.play.begin(f"The held turn of {series([str(npc) for npc in ending])} ends")
            ctx.response.heard = Heard.NOTHING
        scenes.end_held_turns(ctx.play, ending)
        if self.only_held:
            return self.on_the_card(ctx, [])
        # What a round's end brings, and a chase's contact, is for a card of its own.
        return [*self.on_the_card(ctx, []), Post(To.TABLE), *pass_turn(ctx, scene)]


async def _rows(
    ctx: Context, scene: int, card: Posted, *, with_secrets: bool, unposted: Posted | None = None
) -> list[journal.Row]:
    following = await turn_cards.following(ctx.work.store, scene, card) if card.message else None
    following = following or (unposted if card.message else None)
    until = following.since if following else None
    return await journal.on_card(ctx.work.store, scene, card.since, until, LINES, with_secrets)


async def lines(ctx: Context, scene: int, card: Posted, unposted: Posted | None) -> list[Line]:
    """What a card tells of its turn. `unposted` is the next card, if that is about to be posted."""
    return history.lines(
        await _rows(ctx, scene, card, with_secrets=False, unposted=unposted), TABLE
    )


class ShowTurnDetails(Reading):
    sender = Sender.PLAYER

    scene: int
    since: int

    async def run(self, ctx: Context) -> Post:
        if not (card := await turn_cards.starting(ctx.work.store, self.scene, self.since)):
            raise Refusal("That card is too old to have details. /log has the latest.")
        rows = await _rows(ctx, self.scene, card, with_secrets=ctx.asker.is_gm)
        entries = [Entry.of(row) for row in rows if not row.undone]
        story = Story([event for entry in entries for event in history.story(entry, ctx.viewer)])
        if not ctx.asker.is_gm:
            return reply(story)
        offers = details.to_open(history.logged(rows[::-1], ctx.viewer))
        for event in (event for entry in entries for event in entry.events):
            if isinstance(event, Fated) and event.may_be_waived:
                waiver = RollOwed(character=event.subject or 0, ruling=Ruling.WAIVE)
                offers.append(Offer.of(f"Waive for {spell_out(event.who)}", waiver))
        return reply(story, *offers)
