"""/scene end, with its recap, and keeping an NPC that it cleared away."""

from functools import partial

from bot.context import lookup, reversal
from bot.context.context import Context
from bot.context.offer import Offer
from bot.context.request import Request, Voice
from bot.context.views import history
from bot.context.views.reports import Later, Page
from bot.rules import scenes
from bot.rules.core import states
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.character import Character
from bot.store import journal
from bot.text.refusal import Refusal
from bot.usecases.scene import Staging

_PRISONERS_AS_BUTTONS = 4


class EndScene(Staging):
    scene: int | None = None

    async def run(self, ctx: Context) -> Later:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        rows = await journal.latest(ctx.work.store, scene.id, limits.RECAPPED)
        fighters = ctx.play.fighters(scene)
        everyone = {one.id: one for one in (*fighters, *await ctx.work.load(scene.left))}
        gone = [one for one in fighters if one.extra]
        ctx.response.private_offers += _to_keep(gone)
        ctx.play.begin(f"The end of {scene.name}")
        scenes.end(ctx.play, scene)
        for character in gone:
            ctx.work.remove(character)
        states.tidy(ctx.play.unheard())
        ending = history.Ending(scene, list(everyone.values()), gone, rows[::-1])
        ctx.response.public_report = True
        ctx.response.for_the_gm = Later(partial(history.recap, ending, gm=True))
        return Later(partial(history.recap, ending, gm=False))


def _to_keep(gone: list[Character]) -> list[Offer]:
    """A button for each prisoner, and a list of the others who are alive."""
    living = [one for one in gone if one.alive]
    held = [one for one in living if one.has(c.BOUND, c.HOSTAGE, *c.HOLDS)][:_PRISONERS_AS_BUTTONS]
    offers = {one.id: Offer.of(f"Keep {one.name}", Keep(character=one.id)) for one in living}
    listed = [offers[one.id].listed_in("Keep an NPC…") for one in living if one not in held]
    return [*(offers[one.id] for one in held), *listed]


class Keep(Request):
    gm_only = True
    voice = Voice.GM
    continues = True

    character: int

    async def run(self, ctx: Context) -> Page:
        assert ctx.pressed
        images = await reversal.images_of(ctx, ctx.pressed.row.id)
        doc = next((x.before for x in images if x.key == ("character", self.character)), None)
        if not doc or self.character in ctx.work.roster:
            raise Refusal("That NPC is here already, or has been gone too long.")
        npc = Character.model_validate_json(doc)
        if not npc.secret:
            lookup.require_free(ctx, [npc.name])
        npc.extra, npc.pending = False, None
        scenes.put_aside(ctx.play, ctx.work.add(npc))
        ctx.response.scene = ctx.pressed.row.scene
        ctx.play.begin(f"{npc} is kept", npc)
        return Page(f"{npc.name} is kept", ["Wounds and bonds stay. /scene add brings them back."])
