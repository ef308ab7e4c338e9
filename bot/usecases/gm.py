"""/gm screen, /gm whisper and /gm table."""

from bot.context import lookup
from bot.context.desk import Desk
from bot.context.request import Reading, Request, Text, Voice
from bot.context.views import fighters
from bot.context.views.reports import Page, Screen
from bot.rules.model.events import Noted
from bot.store import seats
from bot.text.names import Index, series
from bot.text.refusal import Refusal

_MOST_ON_SCREEN = 120


def scene_index(desk: Desk) -> Index[int]:
    names = [desk.scene(scene_id).name for scene_id in desk.running]
    labels = (
        name if names.count(name) == 1 else f"{name[:90]} #{scene_id}"
        for name, scene_id in zip(names, desk.running, strict=True)
    )
    return Index("running scene", zip(labels, desk.running, strict=True))


class PickTable(Request):
    gm_only = True
    voice = Voice.GM

    scene: Text = ""

    async def run(self, desk: Desk) -> Page:
        caller, index = desk.caller, scene_index(desk)
        scene_id = index.pick(self.scene) if self.scene else desk.here
        if not caller.in_dm:
            home = caller.text_channel
            seats.remember(desk.sql, caller.user, caller.server, caller.server_name, home)
        seats.pick(desk.sql, caller.user, caller.server, scene_id)
        desk.intent.stage = scene_id
        lines = [f"Scene: {index.label(scene_id)}" if scene_id else "No scene is picked."]
        if others := [index.label(one) for one in desk.running if one != scene_id]:
            lines.append(f"Also running: {series(others)}. Pick one with the scene option.")
        return Page(f"Your DM runs {caller.server_name}", lines)


class ShowScreen(Reading):
    gm_only = True

    async def run(self, desk: Desk) -> Screen:
        scene_id = lookup.scene_in_view(desk)
        entries = [
            entry
            for entry in lookup.known(desk)
            if (scene_id and entry.scene == scene_id)
            or (entry.alive and not (scene_id and entry.scene))
        ]
        entries.sort(key=lambda entry: (entry.scene != scene_id, entry.player is None))
        everyone = await desk.load(entry.id for entry in entries[:_MOST_ON_SCREEN])
        seen = [fighters.glance(desk.play, one, {}, gm=True) for one in everyone]
        title = f"GM screen: {desk.scene(scene_id).name}" if scene_id else "GM screen"
        if len(entries) > _MOST_ON_SCREEN:
            title += f" (the first {_MOST_ON_SCREEN} of {len(entries)})"
        party, npcs = [g for g in seen if not g.npc], [g for g in seen if g.npc]
        return Screen(title, party, npcs, fighters.thresholds_used(desk.play, everyone))


class Whisper(Request):
    gm_only = True
    voice = Voice.GM

    character: Text
    text: Text

    async def run(self, desk: Desk) -> Page:
        character = await lookup.actor(desk, self.character)
        if character.player is None or not self.text:
            raise Refusal("A whisper takes a player's character, and something to say.")
        desk.intent.whisper_to = character.player
        desk.play.begin(f"A whisper to {character}")
        desk.play.emit(Noted(text=self.text, gm_only=True))
        return Page(f"Whispered to {character.name}'s player", [self.text])
