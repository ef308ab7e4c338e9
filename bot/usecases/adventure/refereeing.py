"""The calls that a GM would make, in a scene that has none."""

from bot.context.context import Context
from bot.rules.core.contests import NO_CIRCUMSTANCES
from bot.rules.harm import horror
from bot.rules.model.events import Call, Nudged
from bot.usecases.horror import horrors_in


def face_horrors(ctx: Context) -> None:
    """A room's horror is faced at once."""
    play = ctx.play
    scene = play.scenes.get(ctx.response.scene or 0)
    if not (scene and scene.runs_itself):
        return
    for call in [x for x in play.events if isinstance(x, Nudged) and x.call is Call.HORROR]:
        assert call.level
        witnesses = [play.characters[who] for who in call.targets]
        horrors = horrors_in(call.piece)
        horror.face_together(play, witnesses, horrors, call.level.rank, NO_CIRCUMSTANCES)
