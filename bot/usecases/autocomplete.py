"""What autocomplete offers. It sees no more than the command itself would."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from enum import StrEnum, auto
from typing import Any, TypeVar

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Reading, Sender
from bot.formats import statline, tables_toml
from bot.rules.actions.book import catalog, spells
from bot.rules.actions.book.catalog import Among
from bot.rules.actions.parts import defenses
from bot.rules.actions.parts.action import Action
from bot.rules.core import belongings, equipment
from bot.rules.harm import hazards, healing, horror, injuries
from bot.rules.model.character import Character
from bot.rules.model.order import Order
from bot.rules.model.situations import SITUATIONS
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import DAMAGE_TYPES, LAYERS, LEVELS, LOCATIONS, PACES, RAD_TABLES
from bot.rules.sites import visiting
from bot.text.names import Index, index_of
from bot.text.refusal import Refusal
from bot.usecases import campaign, encounters, gm, gm_set, map_library, warning
from bot.usecases.belongings import STORE, names_the_store
from bot.usecases.chase import TERRAINS
from bot.usecases.forecast import sources
from bot.usecases.help import price_if_possible, trial
from bot.usecases.move import interceptor, known_spots
from bot.usecases.tables import FATES
from bot.usecases.templates import possible_owners, templates
from bot.usecases.visits import library
from bot.views import projection, reference
from bot.views.reports import Suggestions

T = TypeVar("T", bound=Hashable)
MOST = 25
_NAMES_FIRST = 18


class Subject(StrEnum):
    ACTOR = auto()
    ANYONE = auto()
    TARGETS = auto()
    FOES = auto()
    ACTION = auto()
    ATTACK = auto()
    HOLD = auto()
    OPTION = auto()
    WEAPON = auto()
    ITEM = auto()
    WOUND = auto()
    OWN_CONDITION = auto()
    OWN_INJURY = auto()
    OWN_ARMOR = auto()
    TEST = auto()
    SKILL = auto()
    DEFENSE = auto()
    PREFERRED_DEFENSE = auto()
    SITUATION = auto()
    HORROR = auto()
    LEVEL = auto()
    TYPE = auto()
    LOCATION = auto()
    LAYER = auto()
    PACE = auto()
    TERRAIN = auto()
    RAD_TABLE = auto()
    FATE = auto()
    SUBSTANCE = auto()
    INJURY = auto()
    CONDITION = auto()
    TAG = auto()
    GEAR = auto()
    HERO = auto()
    TOPIC = auto()
    TEMPLATE = auto()
    ENCOUNTER = auto()
    FIGHT = auto()
    SCENE = auto()
    CAST = auto()
    CATALOG_WEAPON = auto()
    CATALOG_ARMOR = auto()
    REPLACED = auto()
    CAMPAIGN = auto()
    COPIED = auto()
    PLACE = auto()
    DESTINATION = auto()
    MAP = auto()
    SITE = auto()
    ROOM = auto()
    BELONGING = auto()
    HOLDER = auto()
    HOUSE_ACTION = auto()
    HOUSE_CONDITION = auto()
    OWNERS = auto()


_LISTS = {
    Subject.OWNERS,
    Subject.TARGETS,
    Subject.FOES,
    Subject.CAST,
    Subject.SITUATION,
    Subject.GEAR,
    Subject.ITEM,
    Subject.LOCATION,
    Subject.TAG,
}
_IN_ANY_DM = {Subject.TOPIC, Subject.TEST, Subject.ACTOR, Subject.SITUATION}
_FOR_GMS = {
    Subject.TEMPLATE,
    Subject.ENCOUNTER,
    Subject.FIGHT,
    Subject.SCENE,
    Subject.CAST,
    Subject.MAP,
    Subject.SITE,
    Subject.ROOM,
}
_OF_THE_CAMPAIGN: dict[Subject, Callable[[Context], Index[Any]]] = {
    Subject.TEST: lambda ctx: ctx.tables.stats.index,
    Subject.SKILL: lambda ctx: ctx.tables.stats.skills,
    Subject.DEFENSE: lambda ctx: defenses.index(ctx.tables),
    Subject.PREFERRED_DEFENSE: lambda _: index_of(
        "",
        ["Ask", "Default", "Shield Combat", "Armed Combat", "Unarmed Combat", "Infantry Athletics"],
    ),
    Subject.SITUATION: lambda _: SITUATIONS,
    Subject.HORROR: lambda _: horror.HORRORS,
    Subject.LEVEL: lambda _: LEVELS,
    Subject.TYPE: lambda _: DAMAGE_TYPES,
    Subject.LAYER: lambda _: LAYERS,
    Subject.PACE: lambda _: PACES,
    Subject.TERRAIN: lambda _: TERRAINS,
    Subject.RAD_TABLE: lambda _: RAD_TABLES,
    Subject.FATE: lambda _: FATES,
    Subject.SUBSTANCE: lambda _: hazards.substance_index(),
    Subject.INJURY: lambda _: injuries.index(),
    Subject.CONDITION: lambda ctx: ctx.rulebook.condition_index,
    Subject.TAG: gm_set.tag_index,
    Subject.GEAR: lambda ctx: equipment.catalog(ctx.tables),
    Subject.HERO: lambda _: statline.heroes(),
    Subject.TOPIC: lambda ctx: reference.index(ctx.tables, ctx.rulebook),
    Subject.TEMPLATE: templates,
    Subject.ENCOUNTER: encounters.index,
    Subject.SCENE: gm.scene_index,
    Subject.TARGETS: lambda ctx: index_of("", _targets(ctx)),
    Subject.CAST: lambda ctx: index_of("", [*encounters.index(ctx).search(""), *_targets(ctx)]),
    Subject.CATALOG_WEAPON: lambda ctx: index_of("", ctx.tables.weapons),
    Subject.CATALOG_ARMOR: lambda ctx: index_of("", ctx.tables.armor),
    Subject.REPLACED: lambda ctx: index_of(
        "", tables_toml.replaced_sections(ctx.work.replacements)
    ),
    Subject.PLACE: lambda ctx: index_of(
        "", [*_targets(ctx, several=False)[:18], *_spots(ctx), "away"]
    ),
    Subject.MAP: map_library.index,
    Subject.HOLDER: lambda ctx: index_of("", [STORE, *(one.name for one in lookup.known(ctx))]),
    Subject.HOUSE_ACTION: lambda ctx: index_of("", ctx.tables.actions if ctx.asker.is_gm else ()),
    Subject.HOUSE_CONDITION: lambda ctx: index_of(
        "", ctx.tables.conditions if ctx.asker.is_gm else ()
    ),
    Subject.OWNERS: possible_owners,
    Subject.ANYONE: lambda ctx: lookup.index(lookup.known(ctx)),
    Subject.ACTOR: lambda ctx: lookup.index(
        [entry for entry in lookup.known(ctx, templates=True) if ctx.asker.controls(entry)]
    ),
}
_OF_A_SHEET: dict[Subject, Callable[[Character], Index[Any]]] = {
    Subject.WEAPON: lambda one: index_of("", [*(w.name for w in one.weapons_by_habit), "Unarmed"]),
    Subject.ITEM: equipment.carried,
    Subject.BELONGING: belongings.index,
    Subject.WOUND: healing.wounds_of,
    Subject.OWN_CONDITION: healing.conditions_of,
    Subject.OWN_INJURY: lambda one: index_of("", (injury.name for injury in one.injuries)),
    Subject.OWN_ARMOR: lambda one: index_of("", (piece.name for piece in one.armor)),
}
_ACTIONS = {Subject.ACTION: Among.ALL, Subject.ATTACK: Among.BLOWS, Subject.HOLD: Among.HOLDS}
_ASIDE = " · "
_INTERCEPTED = f"{_ASIDE}can be intercepted, unless you Withdraw first"
_MET = f"{_ASIDE}closing in can be intercepted"


def value_of(subject: Subject, sent: str) -> str:
    """After a paste or a change of channel, Discord sends a suggestion's label for its value."""
    if subject in _ACTIONS:
        return sent.partition(_ASIDE)[0]
    return sent.removesuffix(_INTERCEPTED).replace(_MET, "")


class Suggest(Reading):
    sender = Sender.ANYONE

    subject: Subject
    typed: str
    filled: dict[str, str] = {}
    """The command's other options, as far as they have been typed."""

    async def run(self, ctx: Context) -> Suggestions:
        shut_out = ctx.caller.in_dm and self.subject not in _IN_ANY_DM
        if not ctx.asker.is_gm and (shut_out or self.subject in _FOR_GMS):
            return Suggestions([])
        head, comma, typed = (
            self.typed.rpartition(",") if self.subject in _LISTS else ("", "", self.typed)
        )
        try:
            found = await self._find(ctx, value_of(self.subject, typed).strip()[:100])
        except Refusal:
            found = []
        start = f"{head}, " if comma else ""
        return Suggestions([(start + label, start + value) for label, value in found[:MOST]])

    async def _find(self, ctx: Context, typed: str) -> list[tuple[str, str]]:
        if self.subject in _ACTIONS:
            return await self._actions(ctx, typed)
        if self.subject is Subject.DESTINATION:
            return await self._destinations(ctx, typed)
        if self.subject is Subject.FOES:
            return await self._foes(ctx, typed)
        index = await self._index(ctx)
        return [(index.label(thing),) * 2 for thing in index.search(typed)[:MOST]]

    async def _foes(self, ctx: Context, typed: str) -> list[tuple[str, str]]:
        """Each says if closing in on it would draw an interception."""
        found = await self.model_copy(update={"subject": Subject.TARGETS})._find(ctx, typed)
        try:
            actor = await lookup.actor(ctx, self.filled.get("character", ""), acting=True)
        except Refusal:
            return found
        risky = warning.risky_targets(ctx, actor, self.filled.get("weapon"))
        return [(label + _MET * (value in risky), value) for label, value in found]

    async def _destinations(self, ctx: Context, typed: str) -> list[tuple[str, str]]:
        """Each says if it would draw an interception."""
        found = await self.model_copy(update={"subject": Subject.PLACE})._find(ctx, typed)
        names = [typed.upper()] if Square.named(typed) and not found else [x for x, _ in found]
        try:
            mover = await lookup.actor(ctx, self.filled.get("character", ""), acting=True)
        except Refusal:
            return found
        return [(x + (_INTERCEPTED if await interceptor(ctx, mover, x) else ""), x) for x in names]

    async def _index(self, ctx: Context) -> Index[Any]:
        if self.subject is Subject.CAMPAIGN:
            return await campaign.index(ctx)
        if self.subject is Subject.COPIED:
            source = (await campaign.index(ctx)).pick(self.filled.get("source", ""))
            return _OF_THE_CAMPAIGN[Subject.ACTOR](await ctx.in_campaign(source.id))
        if self.subject is Subject.SITE:
            return await library.index(ctx)
        if self.subject is Subject.FIGHT:
            return await sources.index(ctx, self.typed)
        if self.subject is Subject.ROOM:
            site = await library.find(ctx, self.filled.get("site", ""))
            return library.room_index(ctx.play, visiting.as_it_stands(ctx.play, site))
        if self.subject is Subject.PLACE:
            await ctx.work.load_map(ctx.play.scenes.get(lookup.nearest_scene(ctx) or 0))
        if self.subject is Subject.LOCATION:
            with suppress(Refusal):
                targets = await lookup.many(ctx, self.filled.get("target", ""))
                return targets[0].body.locations if targets else LOCATIONS
            return LOCATIONS
        if self.subject in _OF_THE_CAMPAIGN:
            return _OF_THE_CAMPAIGN[self.subject](ctx)
        owner = self.filled.get("character") or (
            ""
            if "action" in self.filled or self.subject is Subject.WEAPON
            else self.filled.get("target", "")
        )
        if self.subject is Subject.BELONGING and (not owner or names_the_store(ctx, owner)):
            return belongings.index(ctx.play.party) if owner else await _own_and_shared(ctx)
        character = projection.sheet(await lookup.actor(ctx, owner, templates=True), ctx.viewer)
        if self.subject in _OF_A_SHEET:
            return _OF_A_SHEET[self.subject](character)
        named = value_of(Subject.ACTION, self.filled.get("action", ""))
        action = ctx.rulebook.action(named).action
        if action in {spells.COINCIDENTAL, spells.POWERFUL}:
            return index_of("", (spell.name for spell in character.spells))
        return index_of("", action.options.names if action.options else ())

    async def _actions(self, ctx: Context, typed: str) -> list[tuple[str, str]]:
        """What is legal now comes first, with its cost."""
        rulebook = ctx.rulebook
        named = catalog.actions_among(rulebook, _ACTIONS[self.subject]).search(typed)
        prices: dict[Action, int | None] = {}
        try:
            actor = await lookup.actor(ctx, self.filled.get("character", ""))
            aimed_at = await lookup.many(
                ctx, self.filled.get("target", ""), lookup.viewpoint(ctx, actor)
            )
        except Refusal:
            actor = None
        if actor:
            known = ctx.known().play
            play, anyone = trial(known, known.characters[actor.id])
            target = aimed_at[0] if aimed_at else anyone
            order = Order(action="", actor=actor.id, by_gm=ctx.asker.is_gm)
            for action, _ in named:
                if sum(price is not None for price in prices.values()) < MOST:
                    prices[action] = price_if_possible(play, order, action, target)
        found = []
        for one in sorted(named, key=lambda one: prices.get(one.action) is None):
            label, price = rulebook.action_index.label(one), prices.get(one.action)
            cost = (
                reference.cost(one.action, ctx.tables)
                if price is None or one.option
                else f"{price} AP"
            )
            asides = [cost, "not now"] if actor and price is None else [cost]
            found.append((_ASIDE.join([label, *asides]), label))
        return found


def _spots(ctx: Context) -> list[str]:
    scene = ctx.play.scenes.get(lookup.nearest_scene(ctx) or 0)
    return list(known_spots(ctx, scene)) if scene else []


def _targets(ctx: Context, *, several: bool = True) -> list[str]:
    """The other side first, since that is who is usually meant."""
    entries = lookup.known(ctx)
    here, mine = ctx.asker.current_scene, lookup.own(ctx)[:1]
    team = "enemies" if ctx.asker.is_gm else mine[0].team if mine else "party"
    entries.sort(key=lambda e: (not e.alive, bool(here) and e.scene != here, e.team == team))
    index = lookup.index(entries)
    groups = [name for name, members in lookup.collectives(ctx).items() if several and members[1:]]
    # Names for several come after the first few, so that a crowded server cannot push them out.
    names = list(map(index.label, entries))
    return [*names[:_NAMES_FIRST], *groups, *names[_NAMES_FIRST:]]


async def _own_and_shared(ctx: Context) -> Index[str]:
    """What /give can hand over when it is not told from whom."""
    names = belongings.index(ctx.play.party).search("")
    with suppress(Refusal):
        character = projection.sheet(await lookup.actor(ctx), ctx.viewer)
        names[:0] = belongings.index(character).search("")
    return index_of("", dict.fromkeys(names))
