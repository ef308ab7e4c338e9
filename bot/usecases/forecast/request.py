"""Asking for a forecast. This takes the snapshot, and a worker plays it afterward."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender, Text
from bot.rules.forecast.snapshot import Snapshot
from bot.rules.model import limits
from bot.rules.model.character import PARTY, Character
from bot.rules.model.sites import Plan, Room
from bot.rules.model.visits import Remains, Site
from bot.store.offer import Offer
from bot.text.names import some_of
from bot.text.refusal import Refusal
from bot.usecases.forecast import sources
from bot.usecases.forecast.sources import Lineup
from bot.views import forecast

_KINDS_NAMED = 6


class ShowForecast(Reading):
    sender = Sender.GM

    encounter: Text
    more: Annotated[int, Field(ge=-limits.FIGHTERS, le=limits.FIGHTERS)] = 0
    """How many foes to add, or to leave out."""

    async def run(self, ctx: Context) -> Post:
        return await foretell(ctx, self.encounter, self.more)


def offer(encounter: str, label: str = "Forecast") -> Offer:
    return Offer.of(label, ShowForecast(encounter=encounter)).kept()


def _kind(foe: Character) -> str:
    return foe.made_from or foe.stem or foe.name


def _commonest_last(foes: list[Character]) -> list[Character]:
    """A leader comes first, and so is the last to be left out or copied."""
    kinds = Counter(map(_kind, foes))
    return sorted(foes, key=lambda foe: (not foe.leader, kinds[_kind(foe)], _kind(foe), foe.id))


def _foes_in(lineup: Lineup) -> list[Character]:
    others = (x for x in lineup.fighters if x.team != PARTY and not (x.bystander or x.ridden))
    return _commonest_last([other for other in others if not other.beaten])


def _require_a_fight(lineup: Lineup, foes: list[Character], more: int) -> None:
    if not any(fighter.team == PARTY and not fighter.beaten for fighter in lineup.fighters):
        raise Refusal("Nobody of the party is able to fight there. A forecast needs a hero.")
    if not foes or len(foes) + more < 1:
        raise Refusal("No foe is left to fight there. Bring some in with /npc add.")
    if len(lineup.fighters) + more > limits.FIGHTERS:
        raise Refusal(f"A scene holds {limits.FIGHTERS} fighters, and that would be more.")


def _setting(lineup: Lineup, kinds: Counter[str]) -> str:
    scene = lineup.scene
    foes = [f"{kind} ×{count}" if count > 1 else kind for kind, count in kinds.items()]
    is_placed = any(fighter.at for fighter in lineup.fighters)
    where = "on open ground" if is_placed else "with no map, and everyone in reach"
    if scene.map:
        where = f"on {scene.map.name}"
    when = f", from round {scene.round}" if scene.round and not scene.talk else ""
    return f"Against {some_of(foes, _KINDS_NAMED)}, {where}{when}."


def _for_its_lights(site: Site | None) -> Site | None:
    if not site:
        return None
    lit = tuple(Room(at=room.at, light=room.light) for room in site.plan.rooms)
    return Site(
        id=site.id, plan=Plan(name=site.name, rooms=lit), remains=Remains(map=site.remains.map)
    )


def _snapshot(ctx: Context, lineup: Lineup, gone: set[int]) -> Snapshot:
    """Nobody in it refers to anyone who is not."""
    scene = lineup.scene.model_copy(deep=True, update={"progress": None})
    fighters = [x.model_copy(deep=True) for x in lineup.fighters if x.id not in gone]
    present = {fighter.id for fighter in fighters}
    for turn in (scene.current, *scene.suspended):
        turn[:] = [member for member in turn if member in present]
    for fighter in fighters:
        fighter.conditions = [x for x in fighter.conditions if x.other in {None, *present}]
        if not fighter.links <= present:
            fighter.pending = None
    return Snapshot(
        scene=scene,
        fighters=fighters,
        layout=ctx.play.layouts[scene.map.key] if scene.map else "",
        site=_for_its_lights(ctx.play.sites.get(scene.site or 0)),
        replacements=ctx.work.replacements,
        margin_beats_armor=ctx.play.margin_beats_armor,
    )


async def foretell(ctx: Context, encounter: str, more: int = 0) -> Post:
    name, lineup = await sources.find(ctx, encounter)
    foes = _foes_in(lineup)
    _require_a_fight(lineup, foes, more)
    kept = foes[: len(foes) + more]
    snapshot = _snapshot(ctx, lineup, {foe.id for foe in foes[len(kept) :]})
    kinds = Counter(map(_kind, kept))
    if more > 0:
        snapshot.reinforces = foes[-1].id
        snapshot.copies = more
        kinds[_kind(foes[-1])] += more
    title = f"{name}, with {abs(more)} {'more' if more > 0 else 'fewer'}" if more else name
    offers = []
    if len(lineup.fighters) + more < limits.FIGHTERS:
        offers.append(Offer.of("One foe more", ShowForecast(encounter=name, more=more + 1)).kept())
    if len(foes) + more > 1:
        offers.append(Offer.of("One foe fewer", ShowForecast(encounter=name, more=more - 1)).kept())
    return reply(forecast.forecasting(title, snapshot, _setting(lineup, kinds)), *offers)
