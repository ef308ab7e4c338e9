"""/setup and /gm: settings, the screen, whispers, and which table a DM is for."""

from bot.rules import limits
from bot.rules.events import Noted
from bot.rules.names import Index, series
from bot.rules.refusal import Refusal
from bot.store import seats
from bot.table import casting, glances
from bot.table.caller import HouseRules
from bot.table.desk import Desk
from bot.table.reports import Page, Screen, SettingsReport
from bot.table.request import Reading, Request, Text, Voice

_MOST_ON_SCREEN = 120


class Setup(Request):
    voice = Voice.GM

    gm: int | None = None
    remove_gm: int | None = None
    gm_role: int | None = None
    clear_role: bool = False
    player_dice: bool | None = None
    plain_text: bool | None = None
    hotness: bool | None = None
    margin_beats_armor: bool | None = None
    standing_thread: bool | None = None

    async def run(self, desk: Desk) -> SettingsReport:
        caller, settings = desk.caller, desk.settings
        names_gms = self.gm or self.remove_gm or self.gm_role or self.clear_role
        house_rules = self.model_dump(include=set(HouseRules.model_fields), exclude_none=True)
        if not caller.manages_server and (names_gms or (house_rules and not desk.is_gm)):
            raise Refusal("Changing that takes the Manage Server right. Ask someone who has it.")
        if self.gm and self.gm not in settings.gms:
            if len(settings.gms) >= limits.GMS:
                raise Refusal(f"{limits.GMS} GMs are named already. Use gm_role for more.")
            settings.gms.append(self.gm)
            home = desk.home or 0
            seats.remember(desk.sql, self.gm, caller.server, caller.server_name, home)
        if self.remove_gm:
            if self.remove_gm not in settings.gms:
                raise Refusal("That user is not a named GM. /setup with no options lists them.")
            settings.gms.remove(self.remove_gm)
        settings.gm_role = None if self.clear_role else self.gm_role or settings.gm_role
        for key, value in house_rules.items():
            setattr(settings, key, value)
        desk.save_settings()
        return SettingsReport(settings)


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
        scene_id = casting.scene_in_view(desk)
        entries = [
            entry
            for entry in casting.known(desk)
            if (scene_id and entry.scene == scene_id)
            or (entry.alive and not (scene_id and entry.scene))
        ]
        entries.sort(key=lambda entry: (entry.scene != scene_id, entry.player is None))
        everyone = await desk.load(entry.id for entry in entries[:_MOST_ON_SCREEN])
        seen = [glances.glance(desk.play, one, {}, gm=True) for one in everyone]
        title = f"GM screen: {desk.scene(scene_id).name}" if scene_id else "GM screen"
        if len(entries) > _MOST_ON_SCREEN:
            title += f" (the first {_MOST_ON_SCREEN} of {len(entries)})"
        party, npcs = [g for g in seen if not g.npc], [g for g in seen if g.npc]
        return Screen(title, party, npcs, glances.thresholds_used(desk.play, everyone))


class Whisper(Request):
    gm_only = True
    voice = Voice.GM

    character: Text
    text: Text

    async def run(self, desk: Desk) -> Page:
        character = await casting.actor(desk, self.character)
        if character.player is None or not self.text:
            raise Refusal("A whisper takes a player's character, and something to say.")
        desk.intent.whisper_to = character.player
        desk.play.begin(f"A whisper to {character}")
        desk.play.emit(Noted(text=self.text, gm_only=True))
        return Page(f"Whispered to {character.name}'s player", [self.text])
