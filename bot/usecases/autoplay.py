"""Turns that play themselves: after any command, and by the buttons that ask for it."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, To
from bot.context.request import GoodFor, Request, Sender, Voice
from bot.rules import autoplay, scenes
from bot.rules.autoplay import Autoplay
from bot.rules.core import states
from bot.rules.model import conditions as c
from bot.rules.model.character import Scene
from bot.rules.model.dice import Hand
from bot.rules.model.events import Began, Event, Leaned
from bot.store.offer import Offer
from bot.text.names import series
from bot.text.refusal import Refusal
from bot.usecases import turn_card
from bot.usecases.compose import FromAMenu
from bot.usecases.scene_next import after_turns
from bot.views.journal_entry import Heard


async def play_on(ctx: Context, posts: list[Post]) -> list[Post]:
    """Play whatever has come due in the command's scene. Returns its posts, brought up to date.

    Call it only for a command that the scene hears in full, since the turns join its story.
    """
    play = ctx.play
    scene = play.scenes.get(ctx.response.scene or 0)
    if not (scene and scene.round) or scene.ended:
        return posts
    await ctx.work.load_scene(scene.id)
    if not any(autoplay.plays_itself(scene, fighter) for fighter in play.fighters(scene)):
        return posts
    before = list(play.events)
    turn = scene.turn
    _play_in_the_open(ctx, scene)
    ctx.response.heard = Heard.ALL
    ctx.game.settle()
    earlier = set(map(id, before))
    if not any(_is_news(event) for event in play.events if id(event) not in earlier):
        return posts
    if scene.turn != turn:  # Those choices were for a turn that is now over.
        for post in posts:
            post.offers = [] if post.to is To.TABLE else post.offers
    offers = [
        Offer.of(f"{hero.name}: let it pass", LetPass(character=hero.id)).meant_for(hero.played_by)
        for hero in autoplay.deciding(play, scene)
    ]
    return [*posts, Post(To.TABLE, offers=offers), *after_turns(ctx, scene)]


def _play_in_the_open(ctx: Context, scene: Scene) -> None:
    """The command's own dice, secrecy and causes do not pass to the turns that follow it."""
    play = ctx.play
    play.hand = Hand()
    play.secret = False
    play.follows_from = None
    Autoplay(play, scene).run()


def _is_news(event: Event) -> bool:
    is_blank = isinstance(event, Leaned) or (isinstance(event, Began) and not event.text)
    return not (is_blank or event.gm_only)


class PlayIt(FromAMenu):
    """Leave the rest of these fighters' turn to their tactics."""

    sender = Sender.GM

    scene: int
    actors: list[int]

    async def run(self, ctx: Context) -> Posts:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        scenes.require_unpaused(scene)
        up = (*ctx.game.up(scene), *turn_card.holders(ctx, scene))
        if not (crew := [fighter for fighter in up if fighter.id in self.actors]):
            raise Refusal("That turn is already over.")
        for member in crew:
            assert member.fighter
            member.fighter.handed_over = True
        autoplay.stop_waiting(ctx.play, scene)
        ctx.response.heard = Heard.ALL
        return self.on_the_card(ctx, [])


class LetPass(Request):
    """A player turns down a chance to cut in, so that the foe's turn goes on."""

    sender = Sender.PLAYER
    voice = Voice.SCENE
    good_for = GoodFor.THE_TURN

    character: int

    async def run(self, ctx: Context) -> None:
        hero = await lookup.actor(ctx, self.character)
        ctx.response.in_scene_of(hero)
        if not states.lose(ctx.play, hero, c.DECIDING):
            raise Refusal("That moment has passed.")
        ctx.play.begin(f"{hero} lets it pass", hero)


class PlayOn(Request):
    """Anyone may set auto play going again, as after an undo. It passes up their own chances."""

    sender = Sender.PLAYER
    voice = Voice.SCENE
    good_for = GoodFor.THE_TURN

    scene: int

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        scenes.require_unpaused(scene)
        for hero in filter(ctx.asker.controls, autoplay.deciding(ctx.play, scene)):
            states.lose(ctx.play, hero, c.DECIDING)
        if waiting := [str(person) for person in autoplay.awaited(ctx.play, scene)]:
            raise Refusal(f"Play waits for {series(waiting)} to choose. The GM can answer too.")
        if not autoplay.has_a_person(ctx.play, scene):
            raise Refusal("No player can act, so nothing plays by itself. The GM can Play it.")
        ctx.play.begin("Play goes on")
