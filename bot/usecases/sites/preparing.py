"""Preparing a site by taps and forms: its rooms, doors, foes, traps, containers and stairs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import FormAnswer, Reading, Request, Sender, Text, Voice
from bot.formats import head_counts, site_forms, uploads
from bot.formats.house_words import whole_number
from bot.formats.site_forms import Box, Kind
from bot.rules.ground import cache, rooms
from bot.rules.ground.floor_plan import FloorPlan
from bot.rules.model import limits
from bot.rules.model.sites import Fitting, Foe, Part, Plan
from bot.rules.model.squares import Square
from bot.rules.model.visits import Site
from bot.rules.sites import stocking
from bot.store.offer import Offer, Tone
from bot.text.names import tidy, tidy_lines
from bot.text.refusal import Refusal
from bot.usecases import templates
from bot.usecases.visits import library
from bot.views.reports import Form, FormField, SitePanel

_TITLES = {
    Kind.ROOM: "The room",
    Kind.FOE: "Foes",
    Kind.DOOR: "The door",
    Kind.TRAP: "A trap",
    Kind.CONTAINER: "A container",
    Kind.STAIRS: "Stairs",
}
_OF_FOES = (Box("count", "How many"), Box("name", "Their name"))
_OF_THE_SITE = (
    Box("name", "Name"),
    Box("story", "Your own note", is_long=True),
    Box("light", "Light: good, dim or dark"),
)


class _Spot(Request):
    """A request about one part of a site, or with no kind, about the site itself."""

    sender = Sender.GM

    site: int
    kind: Kind | None = None
    room: int = 0
    at: Square | None = None
    """None for a new part, which the bot places."""
    template: Text = ""
    """For new foes."""

    @property
    def spot(self) -> dict[str, object]:
        return self.model_dump(include=set(_Spot.model_fields))

    def parts(self, site: Site) -> tuple[Part, ...]:
        return getattr(site.plan, self.kind) if self.kind else ()

    def part(self, site: Site, floor: FloorPlan) -> Part | None:
        """The one that is meant, if the plan has it yet."""
        parts = self.parts(site)
        if self.kind is Kind.ROOM:
            return next((x for x in parts if rooms.of(floor).at(x.at) == self.room), None)
        if self.kind is Kind.DOOR and self.at:
            leaves = stocking.leaves_at(floor, self.at)
            return next((x for x in parts if stocking.leaves_at(floor, x.at) == leaves), None)
        found = next((part for part in parts if part.at == self.at), None)
        if self.at and not found:
            raise Refusal("That has been moved or removed. /site show has the site as it is now.")
        return found

    async def open(self, ctx: Context) -> tuple[Site, FloorPlan]:
        site = await library.find(ctx, self.site)
        floor = cache.floor_plan(ctx.play.layouts[site.remains.map.key])
        if self.room > rooms.of(floor).count:
            raise Refusal("That site has another map now. /site show has it.")
        return site, floor


class OpenSiteForm(_Spot, Reading):
    sender = Sender.GM

    draft: dict[str, str] | None = None
    """What was typed before, if it was refused."""

    async def run(self, ctx: Context) -> Form:
        site, floor = await self.open(ctx)
        boxes: Sequence[Box]
        if self.kind is Kind.FOE:
            boxes, texts = _OF_FOES, {"count": "1", "name": self.template}
        elif self.kind:
            boxes, texts = site_forms.BOXES[self.kind], site_forms.shown(self.part(site, floor))
            texts = texts or _blank(ctx, self.kind)
        else:
            boxes = _OF_THE_SITE
            texts = {
                "name": site.name,
                "story": site.plan.story,
                "light": site.plan.light.name.lower(),
            }
        texts |= self.draft or {}
        fields = [FormField(x.key, x.label, texts.get(x.key, ""), long=x.is_long) for x in boxes]
        save = Offer.of("Save", SaveSiteForm.model_validate(self.spot))
        return Form(self.template or (_TITLES[self.kind] if self.kind else site.name), fields, save)


def _blank(ctx: Context, kind: Kind) -> dict[str, str]:
    names = {Kind.TRAP: "Trap", Kind.CONTAINER: "Chest", Kind.STAIRS: "Stairs"}
    return {"name": names.get(kind, ""), "find": str(ctx.tables.numbers.secret_tn)}


class _Change(_Spot):
    voice = Voice.GM
    offers_undo = True

    def change(self, ctx: Context, site: Site, old: Part | None, new: Sequence[Part]) -> Post:
        """Put these in the place of the old, and show their room."""
        assert self.kind
        parts = list(self.parts(site))
        place = parts.index(old) if old else len(parts)
        parts[place : place + 1] = new
        with uploads.located(site.name):
            plan = Plan.model_validate(dict(site.plan) | {self.kind: tuple(parts)})
        ctx.play.begin(f"{site.name} is changed")
        library.replan(ctx, site, plan)
        return reply(SitePanel(site.id, self.room), replaces=True)


class SaveSiteForm(FormAnswer, _Change):
    async def run(self, ctx: Context) -> Post:
        site, floor = await self.open(ctx)
        with self._keeping_the_draft():
            if not self.kind:
                return await self._describe(ctx, site)
            if self.kind is Kind.FOE:
                return self.change(ctx, site, None, self._foes(ctx, site, floor))
            old = self.part(site, floor)
            at = old.at if old else self.at or self._square_for_it(site.plan, floor)
            with uploads.located("That form"):
                new = site_forms.read(self.kind, self.draft, at, old, ctx.tables)
            return self.change(ctx, site, old, [] if new == Fitting(at=at) else [new])

    @contextmanager
    def _keeping_the_draft(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            reopen = OpenSiteForm.model_validate(self.spot | {"draft": self.draft})
            again = Offer.of("Fix it", reopen, Tone.PRIMARY)
            raise Refusal(refusal.text, advice="What you typed is kept.", remedy=again) from None

    def _square_for_it(self, plan: Plan, floor: FloorPlan) -> Square:
        if self.kind is Kind.ROOM:
            return rooms.of(floor).middle(self.room)
        if self.kind is Kind.TRAP:
            return stocking.underfoot(plan, floor, self.room)
        return stocking.free_squares(plan, floor, self.room, 1, by_a_wall=True)[0]

    def _foes(self, ctx: Context, site: Site, floor: FloorPlan) -> list[Foe]:
        template = templates.templates(ctx).pick(self.template)
        count = whole_number(tidy(self.draft.get("count", "")) or "1")
        typed = tidy(self.draft.get("name", "")) or template
        name, count = head_counts.settle(typed, None if count == 1 else count)
        if len(site.plan.foes) + count > limits.SITE_FOES:
            raise Refusal(f"A site holds {limits.SITE_FOES} foes. Remove some.")
        squares = stocking.free_squares(site.plan, floor, self.room, count)
        with uploads.located("That form"):
            return [Foe(at=at, name=name, template=template) for at in squares]

    async def _describe(self, ctx: Context, site: Site) -> Post:
        name = tidy(self.draft.get("name", "")) or site.name
        story = tidy_lines(self.draft.get("story", ""))
        light = site_forms.light_named(tidy(self.draft.get("light", "")) or "good")
        with uploads.located("That form"):
            Plan(name=name, story=story)
        ctx.play.begin(f"{site.name} is changed")
        plan = site.plan.model_copy(update={"name": name, "story": story, "light": light})
        library.replan(ctx, site, await library.renamed(ctx, site, plan))
        return reply(SitePanel(site.id), replaces=True)


class RemoveFromSite(_Change):
    async def run(self, ctx: Context) -> Post:
        site, floor = await self.open(ctx)
        return self.change(ctx, site, self.part(site, floor), [])


class MoveInSite(_Change):
    """`at` is the square that was picked."""

    origin: Square

    async def run(self, ctx: Context) -> Post:
        site, floor = await self.open(ctx)
        old = self.model_copy(update={"at": self.origin}).part(site, floor)
        assert old
        assert self.at
        self.room = stocking.room_of(getattr(old, "name", ""), self.at, floor)
        pinned = {"pinned": True} if isinstance(old, Foe) else {}
        return self.change(ctx, site, old, [old.model_copy(update={"at": self.at, **pinned})])
