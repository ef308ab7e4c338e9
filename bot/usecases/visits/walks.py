"""The one way that the party walks while it explores, whether that was tapped or typed."""

from bot.context.context import Context
from bot.rules import scenes
from bot.rules.actions import destinations
from bot.rules.core import prepared
from bot.rules.model.character import Character, Scene
from bot.rules.model.squares import Square
from bot.rules.sites import sleepers, walking
from bot.rules.sites.places import Goal
from bot.rules.sites.walking import Stop
from bot.text.refusal import Refusal
from bot.usecases import dangers
from bot.usecases.visits import stirring


def heroes_of(ctx: Context, scene: Scene) -> list[Character]:
    """Whom the caller may act as, the likeliest first. For a GM, that is anyone of the party."""
    party = [x for x in ctx.play.fighters(scene) if x.is_of_the_party and x.alive and not x.ridden]
    theirs = [hero for hero in party if ctx.asker.is_gm or ctx.asker.plays(hero)]
    if not theirs:
        raise Refusal("You have nobody here. Join by the tracker's button, or with /scene join.")
    apart = prepared.progress_of(scene).apart
    return sorted(
        theirs,
        key=lambda x: (not walking.can_lead(ctx.play, x), x.id in apart, not ctx.asker.plays(x)),
    )


def walk(ctx: Context, scene: Scene, leader: Character, goal: Goal, *, alone: bool = False) -> Stop:
    """A new exploring card follows it."""
    ctx.play.secret = False
    scenes.require_unpaused(scene)
    if scene.runs_itself and (foes := sleepers.foes_in_sight(ctx.play, scene)):
        raise Refusal(f"There is no walking away from {foes[0]}. The newest card has the way on.")
    dangers.require_settled([x for x in ctx.play.fighters(scene) if x.is_of_the_party])
    stop = walking.go(ctx.play, scene, leader, goal, alone=alone)
    stirring.walk_away(ctx, scene)
    scene.turn = ctx.play.new_id()
    return stop


def to_square(ctx: Context, scene: Scene, leader: Character, at: Square, *, alone: bool) -> None:
    if obstacle := destinations.why_not_a_place(ctx.play, leader, at):
        raise Refusal(obstacle, advice="Choose another square.")
    walk(ctx, scene, leader, Goal(at=at), alone=alone)
