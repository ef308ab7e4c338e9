"""/setup: the GMs and the house rules."""

from bot.context.context import Context
from bot.context.request import Request, Voice
from bot.context.views.reports import SettingsReport
from bot.rules.model import limits
from bot.rules.model.house_rules import HouseRules
from bot.store import seats
from bot.text.refusal import Refusal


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

    async def run(self, ctx: Context) -> SettingsReport:
        caller, settings = ctx.caller, ctx.work.settings
        names_gms = self.gm or self.remove_gm or self.gm_role or self.clear_role
        house_rules = self.model_dump(include=set(HouseRules.model_fields), exclude_none=True)
        if not caller.manages_server and (names_gms or (house_rules and not ctx.asker.is_gm)):
            raise Refusal("Changing that takes the Manage Server right. Ask someone who has it.")
        if self.gm and self.gm not in settings.gms:
            if len(settings.gms) >= limits.GMS:
                raise Refusal(f"{limits.GMS} GMs are named already. Use gm_role for more.")
            settings.gms.append(self.gm)
            home = ctx.asker.home or 0
            await seats.remember(
                ctx.work.store.unscoped, self.gm, caller.server, caller.server_name, home
            )
        if self.remove_gm:
            if self.remove_gm not in settings.gms:
                raise Refusal("That user is not a named GM. /setup with no options lists them.")
            settings.gms.remove(self.remove_gm)
        settings.gm_role = None if self.clear_role else self.gm_role or settings.gm_role
        for key, value in house_rules.items():
            setattr(settings, key, value)
        return SettingsReport(settings)
