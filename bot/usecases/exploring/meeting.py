"""When the party comes upon foes: talk, a fight or an ambush. And afterward, back to exploring."""

from enum import StrEnum

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To, reply
from bot.context.request import GoodFor, Request, Sender, Voice
from bot.rules import scenes
from bot.rules.core import prepared, riding, states
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.model import conditions as c
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Began
from bot.rules.rounds import chase
from bot.rules.sites import sleepers
from bot.store.offer import Offer, Tone
from bot.text.names import first_few, series
from bot.text.refusal import Refusal
from bot.usecases.chase import set_off
from bot.usecases.scene_next import after_turns
from bot.usecases.visits import stirring
from bot.views import turn
from bot.views.journal_entry import Heard

_CHASE_VISIBILITY = chase.VISIBILITY["city streets or ruins"]


class Opening(StrEnum):
    TALK = "Talk"
    FIGHT = "Fight"
    AMBUSH = "Ambush"
    """By the foes."""
    PARTY_AMBUSHES = "Party ambushes"
    CHASE = "They run"


def offers(foes: list[int]) -> list[Offer]:
    """Talk may still come to blows, but there is only one way to begin them."""
    tones = {Opening.TALK: Tone.PRIMARY, Opening.FIGHT: Tone.DANGER}
    found = []
    for way in Opening:
        group = "talk" if way is Opening.TALK else "blows"
        meet = Meet(foes=foes, opening=way)
        found.append(Offer.of(way.value, meet, tones.get(way, Tone.PLAIN), group))
    return found


class Meet(Request):
    sender = Sender.GM_OR_A_PARTY_WITH_NONE
    voice = Voice.SCENE
    good_for = GoodFor.THE_SCENE

    foes: list[int]
    opening: Opening | None = None
    """With none, they run if the site's plan has them do so, and otherwise fight."""

    async def run(self, ctx: Context) -> Posts:
        ctx.response.in_scene_of(*(foe for foe in await ctx.work.load(self.foes) if not foe.down))
        if not ctx.response.scene:
            raise Refusal("The party has moved on from them. /scene next starts a fight anywhere.")
        play, scene = ctx.play, await lookup.scene(ctx, ctx.response.scene)
        play.secret = False
        if not scene.talk:
            raise Refusal("The fight has begun already. /scene mode talk:True ends its rounds.")
        if self.opening is Opening.TALK:
            _talk(ctx, scene)
            return None
        opening = self.opening or (Opening.CHASE if _are_runners(ctx, scene) else Opening.FIGHT)
        await stirring.muster(ctx, scene)
        if opening is Opening.CHASE:
            _give_chase(ctx, scene)
        elif opening is not Opening.FIGHT:
            _ambush(ctx, scene, by_the_party=opening is Opening.PARTY_AMBUSHES)
        play.emit(Began(text="", aside=True))
        ctx.game.end_turn(scene)
        return after_turns(ctx, scene)


def _are_runners(ctx: Context, scene: Scene) -> bool:
    roles = (prepared.role_of(ctx.play, foe) for foe in sleepers.foes_in_sight(ctx.play, scene))
    return all(role and role.runs for role in roles)


def _give_chase(ctx: Context, scene: Scene) -> None:
    play = ctx.play
    quarries = riding.movers(play, sleepers.foes_in_sight(play, scene))
    party = [x for x in play.fighters(scene) if x.is_of_the_party and not x.down]
    if not (quarries and party):
        raise Refusal("A chase takes a foe in sight, and someone to follow. Choose Fight.")
    play.begin_for_all("The chase is on")
    for quarry in quarries:  # They have no stomach for a fight, and give up if they are caught.
        states.gain(play, quarry, c.WAVERING, quietly=True)
    set_off(ctx, scene, quarries, riding.movers(play, party), _CHASE_VISIBILITY)


def _talk(ctx: Context, scene: Scene) -> None:
    npcs = [x for x in sleepers.others(ctx.play, scene) if not (x.down or x.offstage)]
    progress = prepared.progress_of(scene)
    progress.at_peace = list(dict.fromkeys([*progress.at_peace, *(npc.id for npc in npcs)]))
    if names := [str(npc) for npc in npcs]:
        ctx.play.begin(f"{series(first_few(names, 6))} will talk")
        scene.turn = ctx.play.new_id()
    else:
        ctx.play.begin("Those who are unseen stay so")
        ctx.response.heard = Heard.NOTHING


def _ambush(ctx: Context, scene: Scene, *, by_the_party: bool) -> None:
    """The least stealthy of the ambushers sets the TN to spot them."""
    able = [x for x in ctx.play.fighters(scene) if not (x.down or x.bystander)]
    ambushers = [x for x in able if x.is_of_the_party == by_the_party]
    targets = [x for x in able if x.is_of_the_party != by_the_party]
    if not (ambushers and targets):
        raise Refusal("An ambush takes two sides who are on their feet. Choose Fight.")

    def stealth(hider: Character) -> int:
        return sum(map(hider.rating, ctx.tables.stats.complete(("cloak_and_dagger",))))

    ctx.play.begin_for_all(
        f"{'The foes try' if by_the_party else 'The party tries'} to spot an ambush"
    )
    scenes.spring_ambush(ctx.play, targets, min(ambushers, key=stealth), None, NO_CIRCUMSTANCES)


class Explore(Request):
    """The button on a fight that is won."""

    sender = Sender.PLAYER
    voice = Voice.SCENE
    good_for = GoodFor.THE_SCENE

    scene: int

    async def run(self, ctx: Context) -> list[Post]:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if not (ctx.asker.is_gm or turn.is_won(ctx.known(), scene)):
            raise Refusal("The fight goes on. Only the GM can call it off.")
        scenes.require_unpaused(scene)
        stirring.end_the_fight(ctx, scene)
        return [Post(To.TURN_CARD), Post(To.TABLE), reply(None, replaces=True)]
