"""Release 1's module names, which programs written against it still import. None of ours do."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and the modules that hold its contents now.
MOVED = {
    "bot.cli.loading": "",
    "bot.rules.actions.athletics": "bot.rules.actions.book.athletics",
    "bot.rules.actions.catalog": "bot.rules.actions.book.catalog bot.rules.model.rulebook",
    "bot.rules.actions.chokes": "bot.rules.actions.book.chokes",
    "bot.rules.actions.control": "bot.rules.actions.book.control",
    "bot.rules.actions.crafts": "bot.rules.actions.book.crafts",
    "bot.rules.actions.defenses": "bot.rules.actions.parts.defenses",
    "bot.rules.actions.effects": "bot.rules.actions.parts.effects",
    "bot.rules.actions.general": "bot.rules.actions.book.general",
    "bot.rules.actions.lethal": "bot.rules.actions.book.lethal",
    "bot.rules.actions.melee": "bot.rules.actions.book.melee",
    "bot.rules.actions.model": "bot.rules.actions.parts.action",
    "bot.rules.actions.moving": "bot.rules.actions.book.moving",
    "bot.rules.actions.needs": "bot.rules.actions.parts.needs",
    "bot.rules.actions.path": "bot.rules.actions.resolve",
    "bot.rules.actions.psychological": "bot.rules.actions.book.psychological",
    "bot.rules.actions.ranged": "bot.rules.actions.book.ranged",
    "bot.rules.actions.rolls": "bot.rules.actions.parts.rolls",
    "bot.rules.actions.spiritual": (
        "bot.rules.actions.book.spiritual bot.rules.actions.book.spells"
    ),
    "bot.rules.actions.stealth": "bot.rules.actions.book.stealth",
    "bot.rules.actions.weapons": "bot.rules.actions.parts.weapons",
    "bot.rules.actions.whips": "bot.rules.actions.book.whips",
    "bot.rules.actions.wounding": "bot.rules.actions.parts.wounding",
    "bot.rules.barriers": "bot.rules.rounds.barriers",
    "bot.rules.blows": "bot.rules.harm.blows",
    "bot.rules.character": "bot.rules.model.character",
    "bot.rules.chase": "bot.rules.rounds.chase",
    "bot.rules.conditions": "bot.rules.model.conditions",
    "bot.rules.contests": "bot.rules.core.contests",
    "bot.rules.countdowns": "bot.rules.rounds.countdowns",
    "bot.rules.damage": "bot.rules.harm.damage",
    "bot.rules.dice": "bot.rules.model.dice",
    "bot.rules.discomfort": "bot.rules.harm.discomfort",
    "bot.rules.events": "bot.rules.model.events",
    "bot.rules.exchange": "bot.formats.sheet_json",
    "bot.rules.files": "bot.formats.uploads",
    "bot.rules.gear": "bot.rules.model.gear",
    "bot.rules.hazards": "bot.rules.harm.hazards",
    "bot.rules.healing": "bot.rules.harm.healing",
    "bot.rules.horror": "bot.rules.harm.horror",
    "bot.rules.hotness": "bot.rules.core.hotness",
    "bot.rules.injuries": "bot.rules.harm.injuries",
    "bot.rules.limits": "bot.rules.model.limits",
    "bot.rules.mentions": "bot.text.mentions",
    "bot.rules.morale": "bot.rules.harm.morale",
    "bot.rules.movement": "bot.rules.core.movement",
    "bot.rules.names": "bot.text.names",
    "bot.rules.order": "bot.rules.model.order",
    "bot.rules.outfit": "bot.rules.core.equipment",
    "bot.rules.plain_dice": "bot.formats.dice_notation",
    "bot.rules.play": "bot.rules.core.play",
    "bot.rules.rad": "bot.rules.harm.rad",
    "bot.rules.reference": "bot.context.views.reference",
    "bot.rules.refusal": "bot.text.refusal",
    "bot.rules.retabling": "bot.formats.tables_toml",
    "bot.rules.roster_csv": "bot.formats.roster",
    "bot.rules.sheet": "bot.rules.model.sheet",
    "bot.rules.situations": "bot.rules.model.situations",
    "bot.rules.states": "bot.rules.core.states",
    "bot.rules.statline": "bot.formats.statline",
    "bot.rules.stats": "bot.rules.model.stats",
    "bot.rules.tables": "bot.rules.model.tables",
    "bot.rules.tags": "bot.rules.model.tags",
    "bot.rules.tracks": "bot.rules.core.tracks",
    "bot.rules.trauma": "bot.rules.harm.trauma",
    "bot.rules.turns": "bot.rules.rounds.turns bot.rules.rounds.initiative",
    "bot.rules.vocabulary": "bot.rules.model.vocabulary",
    "bot.table": "",
    "bot.table.audit": "bot.dispatch.audit",
    "bot.table.caller": "bot.context.caller bot.rules.model.house_rules bot.context.settings",
    "bot.table.cast": "bot.context.unit_of_work",
    "bot.table.casting": "bot.context.lookup",
    "bot.table.chase_view": "bot.context.views.chase",
    "bot.table.desk": "bot.context.context",
    "bot.table.entries": "bot.context.journal_entry bot.context.offer",
    "bot.table.glances": "bot.context.views.fighters bot.context.views.tracker",
    "bot.table.offers": "bot.dispatch.offers",
    "bot.table.outcome": "bot.dispatch.outcome",
    "bot.table.places": "bot.dispatch.places",
    "bot.table.reports": "bot.context.views.reports",
    "bot.table.request": "bot.context.request bot.context.offer",
    "bot.table.seating": "bot.dispatch.dm_servers",
    "bot.table.secrecy": "bot.context.secrecy",
    "bot.table.table": "bot.dispatch.dispatcher",
    "bot.table.telling": "bot.dispatch.audience",
    "bot.table.upkeep": "bot.dispatch.housekeeping",
    "bot.table.uses": "",
    "bot.table.uses.acting": "bot.usecases.act",
    "bot.table.uses.chances": "bot.usecases.odds",
    "bot.table.uses.chasing": "bot.usecases.chase",
    "bot.table.uses.effects": "bot.usecases.gm_set bot.usecases.rest",
    "bot.table.uses.fate": (
        "bot.usecases.horror bot.usecases.rad bot.usecases.harm_morale bot.usecases.harm"
    ),
    "bot.table.uses.guidance": "bot.usecases.help bot.usecases.rules",
    "bot.table.uses.harming": "bot.usecases.harm",
    "bot.table.uses.history": "bot.usecases.undo bot.usecases.log",
    "bot.table.uses.mending": "bot.usecases.heal",
    "bot.table.uses.npcs": "bot.usecases.npc",
    "bot.table.uses.outfitting": "bot.usecases.sheet_gear bot.usecases.gear_options",
    "bot.table.uses.pacing": "bot.usecases.scene_next",
    "bot.table.uses.privacy": "bot.usecases.privacy",
    "bot.table.uses.retabling": "bot.usecases.tables",
    "bot.table.uses.revealing": "bot.usecases.reveal",
    "bot.table.uses.rolling": "bot.usecases.roll bot.usecases.gm_call bot.rules.core.skill_tests",
    "bot.table.uses.running": "bot.usecases.gm bot.usecases.setup",
    "bot.table.uses.sheets": (
        "bot.usecases.sheet bot.usecases.sheet_edit bot.usecases.sheet_import"
    ),
    "bot.table.uses.staging": "bot.usecases.scene bot.usecases.scene_end",
    "bot.table.uses.suggesting": "bot.usecases.autocomplete",
    "bot.table.uses.transfer": (
        "bot.usecases.gm_import bot.formats.server_json bot.usecases.gm_export"
    ),
    "bot.ui.cards.scenes": "bot.ui.cards.tracker bot.ui.cards.chase",
    "cogs.guide": "cogs.common",
    "cogs.play": "cogs.common",
}
_PACKAGES = {"bot.table", "bot.table.uses"}


class _OldNames(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=name in _PACKAGES) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        for home in map(import_module, reversed(MOVED[module.__name__].split())):
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})
        vars(module).update(import_module("bot.compat.adapters").BY_MODULE.get(module.__name__, {}))


def install() -> None:
    sys.meta_path.append(_OldNames())
