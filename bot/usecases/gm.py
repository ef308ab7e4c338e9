"""/gm screen, /gm whisper and /gm table."""

from functools import partial

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply, whisper
from bot.context.request import Reading, Request, Sender, Text, Voice, Whom
from bot.rules.model.events import Noted
from bot.store import seats
from bot.store.offer import Offer, Tone
from bot.text.names import Index, series
from bot.text.refusal import Refusal
from bot.usecases.forecast import request as forecast
from bot.usecases.forecast import sources
from bot.usecases.gm_menus import Errand, FillIn
from bot.usecases.turn_card import OpenPanel, holders
from bot.views import fighters
from bot.views.reports import Fact, Page, Screen

_MOST_ON_SCREEN = 120
_LISTED = 25


def scene_index(ctx: Context) -> Index[int]:
    names = [ctx.play.scenes[scene_id].name for scene_id in ctx.work.running]
    labels = (
        name if names.count(name) == 1 else f"{name[:90]} #{scene_id}"
        for name, scene_id in zip(names, ctx.work.running, strict=True)
    )
    return Index("running scene", zip(labels, ctx.work.running, strict=True))


class PickTable(Request):
    sender = Sender.GM
    voice = Voice.GM

    scene: Text = ""

    async def run(self, ctx: Context) -> Page:
        caller, index = ctx.caller, scene_index(ctx)
        scene_id = index.pick(self.scene) if self.scene else ctx.asker.current_scene
        if not caller.in_dm:
            await seats.remember(ctx.work.store, caller.user, ctx.asker.seat)
        await seats.pick(ctx.work.store.unscoped, caller.user, ctx.campaign, scene_id)
        ctx.response.scene = scene_id
        lines = [Fact("Scene", index.label(scene_id)) if scene_id else "No scene is picked."]
        if others := [index.label(one) for one in ctx.work.running if one != scene_id]:
            lines.append(f"Also running: {series(others)}. Pick one with the scene option.")
        return Page(f"Your DM runs {ctx.title}", lines)


def _forecasts(ctx: Context, *, has_a_scene: bool) -> list[Offer]:
    """A button for the likeliest fight, and a list if there are others."""
    names = sources.outside_sites(ctx)
    fights = [name for name in names if has_a_scene or name != sources.THIS_FIGHT]
    listed = [forecast.offer(name, name).listed_in("Forecast…") for name in fights[:_LISTED]]
    return [*map(forecast.offer, fights[:1]), *(listed if fights[1:] else ())]


class ShowScreen(Reading):
    sender = Sender.GM

    async def run(self, ctx: Context) -> Post:
        scene_id = lookup.nearest_scene(ctx)
        entries = [
            entry
            for entry in lookup.known(ctx)
            if (scene_id and entry.scene == scene_id)
            or (entry.alive and not (scene_id and entry.scene))
        ]
        entries.sort(key=lambda entry: (entry.scene != scene_id, entry.player is None))
        everyone = await ctx.work.load(entry.id for entry in entries[:_MOST_ON_SCREEN])
        seen = list(map(partial(fighters.glance, ctx.known()), everyone))
        title = f"GM screen: {ctx.play.scenes[scene_id].name}" if scene_id else "GM screen"
        if len(entries) > _MOST_ON_SCREEN:
            title += f" (the first {_MOST_ON_SCREEN} of {len(entries)})"
        offers = []
        scene = await ctx.work.load_scene(scene_id) if scene_id else None
        if scene and (scene.current or holders(ctx, scene)):
            offers.append(Offer.of("Run turn", OpenPanel(scene=scene.id), Tone.PRIMARY))
        offers += _forecasts(ctx, has_a_scene=scene is not None)
        offers += [Offer.of(errand.value, FillIn(errand=errand)) for errand in Errand]
        party, npcs = [g for g in seen if not g.npc], [g for g in seen if g.npc]
        return reply(
            Screen(title, party, npcs, fighters.thresholds_used(ctx.play, everyone)), *offers
        )


class Whisper(Request):
    sender = Sender.GM
    voice = Voice.GM

    character: Whom
    text: Text

    async def run(self, ctx: Context) -> list[Post]:
        named = await lookup.many(ctx, self.character)
        ctx.response.in_scene_of(*named)
        listening = [one for one in named if one.played_by]
        if not (listening and self.text):
            raise Refusal("A whisper takes a player's character, and something to say.")
        users = dict.fromkeys(one.played_by for one in listening)
        title = f"A whisper to {series([str(one) for one in listening])}"
        ctx.play.begin(title)
        ctx.play.emit(Noted(text=self.text, quote=self.text, whom=title, gm_only=True))
        whom = series([f"{one.name}'s player" for one in listening[:8]])
        more = f" and {len(listening) - 8} more" if listening[8:] else ""
        words = (whisper(user, self.text) for user in users if user)
        return [reply(Page(f"Whispered to {whom}{more}", [self.text])), *words]
