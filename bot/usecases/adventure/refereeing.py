"""The calls that a GM would make, in a scene that has none."""

from bot.context.context import Context
from bot.context.posts import Post
from bot.rules.core import prepared
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.harm import horror
from bot.rules.model.character import Scene
from bot.rules.model.events import Call, Nudged
from bot.usecases.exploring import meeting
from bot.usecases.exploring.meeting import Opening
from bot.usecases.horror import horrors_in
from bot.views import exploring


async def make_the_calls(ctx: Context) -> list[Post]:
    """A room's horror is faced, and foes in sight fight or run."""
    scene = ctx.play.scenes.get(ctx.response.scene or 0)
    if not (scene and scene.runs_itself) or scene.ended or scene.paused:
        return []
    _face_horrors(ctx)
    return await _meet(ctx, scene)


def _face_horrors(ctx: Context) -> None:
    play = ctx.play
    calls = [x for x in play.events if isinstance(x, Nudged) and x.call is Call.HORROR]
    for call in calls:
        assert call.level
        witnesses = [play.characters[who] for who in call.targets]
        horror.face_together(
            play, witnesses, horrors_in(call.piece), call.level.rank, NO_CIRCUMSTANCES
        )


async def _meet(ctx: Context, scene: Scene) -> list[Post]:
    play = ctx.play
    foes = meeting.hostile(exploring.npcs_in_sight(play, scene)) if scene.exploring else []
    if not (foes and any(not (x.npc or x.down) for x in play.fighters(scene))):
        return []
    they_run = all((role := prepared.role_of(play, foe)) and role.runs for foe in foes)
    return await meeting.begin_the_rounds(ctx, scene, Opening.CHASE if they_run else Opening.FIGHT)
