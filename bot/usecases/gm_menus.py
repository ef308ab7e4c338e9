"""Horror, harm, a called test, a chase and more, each a few taps from /gm screen."""

from enum import StrEnum
from typing import Any

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, Posts, reply
from bot.context.request import Concealable, Reading, Request, Sender
from bot.rules.harm import horror
from bot.rules.model.character import PARTY
from bot.rules.model.stats import Group
from bot.rules.model.vocabulary import Level, Track
from bot.store.offer import Offer
from bot.usecases import map_library
from bot.usecases.battle_map import StartMap
from bot.usecases.chase import StartChase
from bot.usecases.gm_call import CallForTest
from bot.usecases.harm import Wound
from bot.usecases.horror import FaceHorror
from bot.usecases.npc import SetNpcs
from bot.usecases.scene import JoinScene
from bot.views.reports import Page

Choices = list[tuple[str, str, object]]
"""Each one's select, its label and its value."""


class Errand(StrEnum):
    HORROR = "Horror"
    HARM = "Harm"
    CALL = "Call a test"
    CHASE = "Chase"
    SHOW = "Show an NPC"
    BRING_IN = "Bring in"
    MAP = "Lay a map"


def _whom(ctx: Context) -> Choices:
    here = lookup.nearest_scene(ctx)
    living = [one for one in lookup.known(ctx) if one.alive and (not here or one.scene == here)]
    return [("Whom…", "The party", PARTY), *(("Whom…", one.name, one.id) for one in living)]


def _unseen(ctx: Context) -> Choices:
    """The NPCs that the party has yet to see, but for those that are staged for later."""
    here = lookup.nearest_scene(ctx)
    near = (entry for entry in lookup.known(ctx) if entry.scene in {here, None} or not here)
    unseen = [entry for entry in near if entry.secret and entry.alive and not entry.encounter]
    choices: Choices = [("Whom…", entry.name, entry.id) for entry in unseen]
    everyone = ("Whom…", "All of them", [entry.id for entry in unseen])
    return [everyone, *choices] if unseen[1:] else choices


def _outside(ctx: Context) -> Choices:
    """Those who could be brought into the scene, the party first."""
    free = [e for e in lookup.known(ctx) if e.alive and not (e.scene or e.encounter or e.away)]
    heroes = [entry.id for entry in free if entry.player]
    choices: Choices = [("Whom…", entry.name, entry.id) for entry in free]
    return [("Whom…", "The party", heroes), *choices] if heroes[1:] else choices


def errands(ctx: Context) -> list[Offer]:
    """A button for each that there is any call for."""
    wanted = [Errand.HORROR, Errand.HARM, Errand.CALL, Errand.CHASE]
    wanted += [Errand.SHOW] if _unseen(ctx) else []
    wanted += [Errand.BRING_IN] if lookup.nearest_scene(ctx) and _outside(ctx) else []
    return [Offer.of(errand.value, FillIn(errand=errand)) for errand in wanted]


def _choices(ctx: Context, field: str, errand: Errand) -> Choices:
    stats = ctx.tables.stats
    match field:
        case "horror":
            return [("Which horror…", one.name, one.name) for one in horror.ALL]
        case "level":
            levels = (x for x in Level if errand is Errand.HARM or x.track is Track.MENTAL)
            return [("How bad…", level.title(), level.value) for level in levels]
        case "test":
            menus = {True: "A skill…", False: "An attribute or a PRISM…"}
            return [
                (menus[group is Group.SKILLS], stats.label(key), stats.label(key))
                for key, group in stats.groups.items()
            ]
        case "tn":
            return [("TN…", "No TN", None), *(("TN…", f"TN {tn}", tn) for tn in range(4, 21))]
        case "map":
            return [("Which map…", name, name) for name in map_library.index(ctx).search("")]
        case "quarry":
            return [("Who flees…", label, value) for _, label, value in _whom(ctx)[1:]]
    return {Errand.SHOW: _unseen, Errand.BRING_IN: _outside}.get(errand, _whom)(ctx)


class LayMap(StartMap):
    """/map start by name, where there is no file to read first."""

    async def run(self, ctx: Context) -> Posts:
        return await self.take(None, ctx)


_STEPS: dict[Errand, tuple[type[Request], tuple[str, ...]]] = {
    Errand.HORROR: (FaceHorror, ("horror", "level", "targets")),
    Errand.HARM: (Wound, ("target", "level")),
    Errand.CALL: (CallForTest, ("test", "tn", "targets")),
    Errand.CHASE: (StartChase, ("quarry",)),
    Errand.SHOW: (SetNpcs, ("target",)),
    Errand.BRING_IN: (JoinScene, ("character",)),
    Errand.MAP: (LayMap, ("map",)),
}
_FIXED: dict[Errand, dict[str, Any]] = {Errand.SHOW: {"hidden": False}}


class FillIn(Reading):
    """Asks for one option at a time. The last answer is the command itself."""

    sender = Sender.GM

    errand: Errand
    given: dict[str, Any] = {}
    secret: bool | None = None
    """None until the GM has said."""

    async def run(self, ctx: Context) -> Post:
        request, fields = _STEPS[self.errand]
        field, *later = fields[len(self.given) :]
        fixed = _FIXED.get(self.errand, {}) | ({"secret": True} if self.secret else {})
        offers = []
        for select, label, value in _choices(ctx, field, self.errand):
            given = self.given | {field: value}
            then = self.model_copy(update={"given": given}) if later else request(**given, **fixed)
            offers.append(Offer.of(label, then, group="pick").listed_in(select))
        lines = [", ".join(value for value in self.given.values() if isinstance(value, str))]
        if not offers:
            lines = ["There is nobody to pick."]
        elif issubclass(request, Concealable):
            other_way = self.model_copy(update={"secret": not self.secret})
            offers.append(Offer.of("Make it open" if self.secret else "Make it secret", other_way))
        title = f"{self.errand.value}, in secret" if self.secret else self.errand.value
        is_a_later_step = bool(self.given) or self.secret is not None
        return reply(Page(title, lines), *offers, replaces=is_a_later_step)
