"""Saying, once, that a fight is over, as far as the party can tell."""

from bot.context.context import Context
from bot.rules.model import events as ev
from bot.rules.rounds import turns
from bot.views import turn
from bot.views.viewer import TABLE


def announce(ctx: Context) -> None:
    scene = ctx.play.scenes.get(ctx.response.scene or 0)
    if not (scene and scene.round) or scene.ended:
        return
    in_sight = [fighter for fighter in ctx.play.fighters(scene) if not fighter.offstage]
    # Most commands decide nothing, and that is plain without working out what the party knows.
    fighters = ctx.known(TABLE).play.fighters(scene) if turns.beaten_sides(in_sight) else []
    verdict = turn.verdict(fighters)
    if verdict and not scene.decided:
        ctx.play.events += [ev.Began(text="", aside=True, for_all=True), verdict]
    scene.decided = verdict is not None
