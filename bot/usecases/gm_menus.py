"""Horror, harm, a called test and a chase, each a few taps from /gm screen."""

from enum import StrEnum
from typing import Any

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Request, Sender
from bot.rules.harm import horror
from bot.rules.model.character import PARTY
from bot.rules.model.stats import Group
from bot.rules.model.vocabulary import Level, Track
from bot.store.offer import Offer
from bot.usecases.chase import StartChase
from bot.usecases.gm_call import CallForTest
from bot.usecases.harm import Wound
from bot.usecases.horror import FaceHorror
from bot.views.reports import Page

Choices = list[tuple[str, str, object]]
"""Each one's select, its label and its value."""


class Errand(StrEnum):
    HORROR = "Horror"
    HARM = "Harm"
    CALL = "Call a test"
    CHASE = "Chase"


def _whom(ctx: Context) -> Choices:
    here = lookup.nearest_scene(ctx)
    living = [one for one in lookup.known(ctx) if one.alive and (not here or one.scene == here)]
    return [("Whom…", "The party", PARTY), *(("Whom…", one.name, one.id) for one in living)]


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
        case "quarry":
            return [("Who flees…", label, value) for _, label, value in _whom(ctx)[1:]]
    return _whom(ctx)


_STEPS: dict[Errand, tuple[type[Request], tuple[str, ...]]] = {
    Errand.HORROR: (FaceHorror, ("horror", "level", "targets")),
    Errand.HARM: (Wound, ("target", "level")),
    Errand.CALL: (CallForTest, ("test", "tn", "targets")),
    Errand.CHASE: (StartChase, ("quarry",)),
}


class FillIn(Reading):
    """Asks for one option at a time. The last answer is the command itself."""

    sender = Sender.GM

    errand: Errand
    given: dict[str, Any] = {}

    async def run(self, ctx: Context) -> Post:
        request, fields = _STEPS[self.errand]
        field, *later = fields[len(self.given) :]
        offers = []
        for select, label, value in _choices(ctx, field, self.errand):
            given = self.given | {field: value}
            then = FillIn(errand=self.errand, given=given) if later else request(**given)
            offers.append(Offer.of(label, then, group="pick").listed_in(select))
        so_far = ", ".join(value for value in self.given.values() if isinstance(value, str))
        return reply(Page(self.errand.value, [so_far]), *offers, replaces=bool(self.given))
