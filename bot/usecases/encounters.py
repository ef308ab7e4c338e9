"""/npc launch: bringing on a staged encounter."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Text
from bot.rules import scenes
from bot.rules.model.character import PARTY, Scene
from bot.rules.model.events import Noted
from bot.store.offer import Offer
from bot.text.names import Index, index_of, series
from bot.usecases import map_library, unused
from bot.usecases.scene import Apart, SceneName, Staging, bring_on, open_scene
from bot.views.reports import Page


def index(ctx: Context) -> Index[str]:
    names = {entry.encounter for entry in ctx.work.roster.values() if entry.encounter}
    return index_of("staged encounter", sorted(names), "Stage one with /npc add encounter:…")


class Launch(Staging):
    encounter: Text
    party: bool = True
    map: Text = ""
    yards: Apart | None = None
    name: SceneName = "Action Scene"
    """For a new scene. The encounter's own name is the GM's, and could give it away."""
    keeps_the_map: bool = False
    """Whether the GM has been asked, and leaves the scene on the map that it has."""

    async def run(self, ctx: Context) -> Post | None:
        if ctx.asker.current_scene:
            of_a_new_scene = ("name", "party") if self.party else ("name",)
            unused.refuse(ctx, self, *of_a_new_scene, why="a scene is running here already")
        encounter = index(ctx).pick(self.encounter)
        entering = [entry for entry in ctx.work.roster.values() if entry.encounter == encounter]
        party = [e for e in lookup.collectives(ctx, lookup.ANYWHERE)[PARTY] if not e.secret]
        if self.party and not ctx.asker.current_scene:
            entering = [entry for entry in party if entry.scene is None] + entering
        scene = (
            await lookup.scene(ctx) if ctx.asker.current_scene else await open_scene(ctx, self.name)
        )
        ctx.response.scene = scene.id
        ctx.response.discreet = True
        if question := self._which_map(ctx, scene, encounter):
            return question
        ctx.play.begin("To arms")
        staged = ctx.play.party.staged_maps.pop(encounter, "")
        if self.map or (staged and not scene.map):
            await map_library.lay(ctx, scene, self.map or staged)
            bring_on(ctx, scene, ctx.play.fighters(scene))
        arrivals = await ctx.work.load(entry.id for entry in entering)
        for one in arrivals:
            scenes.join(ctx.play, scene, one)
        bring_on(ctx, scene, arrivals, self.yards)
        busy = [entry for entry in party if entry.scene not in {None, scene.id}]
        if self.party and busy and not ctx.asker.current_scene:
            names = series([entry.name for entry in busy])
            ctx.play.emit(Noted(text=f"Left out, being in another scene: {names}.", gm_only=True))
            bring_over = BringOver(characters=[entry.id for entry in busy], scene=scene.id)
            return reply(None, Offer.of("Move them here", bring_over))
        return None

    def _which_map(self, ctx: Context, scene: Scene, encounter: str) -> Post | None:
        """The question to ask first, if it was staged on one map and the scene is on another."""
        party = ctx.play.party
        staged = party.staged_maps.get(encounter)
        if not (staged and scene.map) or self.map or self.keeps_the_map:
            return None
        is_saved = staged in party.maps
        if party.maps[staged] == scene.map.key if is_saved else staged == scene.map.name:
            return None
        here = scene.map.name
        lines = [
            f"{encounter} is staged on {staged}, and this scene is on {here}.",
            f"Changing places everyone afresh, and drops the fog, doors and paint of {here}.",
        ]
        change = Launch(encounter=encounter, yards=self.yards, map=staged)
        stay = Launch(encounter=encounter, yards=self.yards, keeps_the_map=True)
        return reply(
            Page("Which map?", lines),
            Offer.of(f"Change to {staged}", change, group="map"),
            Offer.of(f"Stay on {here}", stay, group="map"),
        )


class BringOver(Staging):
    characters: list[int]
    scene: int

    async def run(self, ctx: Context) -> None:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        ctx.play.begin("Joining the scene")
        for one in await ctx.work.load(self.characters):
            if one.fighter and one.fighter.scene != scene.id:
                scenes.leave(ctx.play.unheard(), one)
            if one.alive and not one.fighter:
                scenes.join(ctx.play, scene, one)
                bring_on(ctx, scene, [one])
