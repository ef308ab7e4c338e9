"""With no GM to rewind, a party that has fallen takes the fight back itself."""

from bot.context import lookup, reversal
from bot.context.context import Context
from bot.context.posts import Post, To
from bot.context.request import GoodFor, Request, Sender, Voice
from bot.rules.core.play import Play
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.rounds import downtime
from bot.store import journal
from bot.store.offer import Offer, Tone
from bot.text.refusal import Refusal


def _is_fit(hero: Character) -> bool:
    return not (hero.down or downtime.mortal_danger(hero))


def _is_called_for(play: Play, scene: Scene) -> bool:
    heroes = [fighter for fighter in play.fighters(scene) if not fighter.npc]
    return scene.runs_itself and not all(map(_is_fit, heroes))


def offers(play: Play, scene: Scene) -> list[Offer]:
    again = Offer.of("Try again", TryAgain(scene=scene.id), Tone.PRIMARY)
    return [again] if _is_called_for(play, scene) else []


class TryAgain(Request):
    """Back to the last time that the party was exploring, with everyone on their feet."""

    sender = Sender.GM_OR_A_PARTY_WITH_NONE
    voice = Voice.SCENE
    good_for = GoodFor.THE_SCENE

    scene: int

    async def run(self, ctx: Context) -> list[Post]:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        if not _is_called_for(ctx.play, scene):
            raise Refusal("Everyone is on their feet. The newest card has the controls.")
        rows = await _since_all_was_well(ctx, scene)
        await reversal.restore(ctx, rows)
        await reversal.withdraw(ctx, rows)
        ctx.play.begin("The story goes back")
        ctx.play.note("None of that has happened yet, and the dice will fall anew.")
        return [Post(To.TABLE)]


async def _since_all_was_well(ctx: Context, scene: Scene) -> list[journal.Row]:
    """The entries to take back, the newest first."""
    heroes = {x.id: x for x in ctx.play.fighters(scene) if not x.npc}
    rows = await journal.undoable_since(ctx.work.store, scene.id, 0, limits.REWOUND)
    for count, row in enumerate(rows, 1):
        for image in await reversal.images_of(ctx, row.id):
            if image.before and image.key == ("scene", scene.id):
                scene = Scene.model_validate_json(image.before)
            elif image.before and image.kind == "character" and image.id in heroes:
                heroes[image.id] = Character.model_validate_json(image.before)
        if scene.talk and all(map(_is_fit, heroes.values())):
            return rows[:count]
    raise Refusal(
        "That began too long ago to take back. /scene end closes this, and /adventure starts anew."
    )
