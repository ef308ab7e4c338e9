"""The GM's picture of a site, of one room or of one thing, with the controls that prepare it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender, Text
from bot.formats.site_forms import Kind
from bot.rules.core import prepared
from bot.rules.model.character import Scene
from bot.rules.model.sites import Container, Foe, Stairs, Trap
from bot.rules.model.squares import Square
from bot.rules.model.visits import Site
from bot.rules.rounds import battle_map
from bot.rules.sites import stocking, visiting
from bot.store import maps
from bot.store.offer import Offer, Tone
from bot.usecases import templates
from bot.usecases.forecast import request as forecast
from bot.usecases.forecast import sources
from bot.usecases.more import OPTIONS
from bot.usecases.scene import StartScene
from bot.usecases.sites.managing import DeleteSite, DownloadSite, ResetSite
from bot.usecases.sites.preparing import MoveInSite, OpenSiteForm, RemoveFromSite
from bot.usecases.square_picker import PickSquare, Showing
from bot.usecases.visits import library
from bot.usecases.visits.library import Which
from bot.views import battle_map as map_views
from bot.views import site_pages
from bot.views.map_view import MapView
from bot.views.projection import project
from bot.views.reports import Page, SitePanel
from bot.views.viewer import GM

_KINDS = {Foe: Kind.FOE, Trap: Kind.TRAP, Container: Kind.CONTAINER, Stairs: Kind.STAIRS}


class ShowSite(Reading):
    sender = Sender.GM

    site: Which = ""
    room: Text | int = ""

    async def run(self, ctx: Context) -> Post:
        names = await ctx.work.sites.names()
        if self.site == "" == self.room and len(names) != 1:
            offers = [Offer.of(name, ShowSite(site=key)) for key, name in names.items()]
            page = Page("Sites", list(names.values()) or ["None yet. /site create makes one."])
            return reply(page, *(offer.listed_in("Site…") for offer in offers))
        site = await library.find(ctx, self.site)
        room = self.room
        if isinstance(room, str):
            room = (
                library.room_index(ctx.play, visiting.as_it_stands(ctx.play, site)).pick(room)
                if room
                else 0
            )
        return reply(SitePanel(site.id, room), replaces=True)


async def _picture(ctx: Context, site: Site) -> tuple[Scene, MapView]:
    scene = visiting.as_it_stands(ctx.play, site)
    known = project(replace(ctx.play, scenes=ctx.play.scenes | {scene.id: scene}), GM)
    picture = await maps.picture(ctx.work.store, site.remains.map.key)
    return scene, map_views.view(known, scene, picture)._replace(title=site.name)


async def panel(ctx: Context, wanted: SitePanel, *, replaces: bool) -> Post:
    site = ctx.play.sites[wanted.site]
    scene, view = await _picture(ctx, site)
    if not wanted.room:
        view = view.whole()._replace(who=[*wanted.remarks, *site_pages.summary(ctx.play, scene)])
        return reply(view, *_for_the_site(ctx, site, scene), replaces=replaces)
    label = site_pages.room_labels(ctx.play, scene)[wanted.room]
    view = view._replace(
        title=f"{site.name}, room {label}",
        who=list(site_pages.room(ctx.play, scene, wanted.room)) or ["Nothing is here yet."],
        focus=site_pages.around_room(ctx.play, scene, wanted.room),
    )
    return reply(view, *_for_a_room(ctx, site, scene, wanted.room), replaces=replaces)


def _for_the_site(ctx: Context, site: Site, scene: Scene) -> Iterator[Offer]:
    contents = site_pages.contents(ctx.play, scene)
    labels = site_pages.room_labels(ctx.play, scene)
    for number, label in labels.items():
        first = number - (number - 1) % OPTIONS
        last = min(first + OPTIONS - 1, len(labels))
        menu = "Room…" if len(labels) <= OPTIONS else f"Room {first} to {last}…"
        offer = Offer.of(label, ShowSite(site=site.id, room=number))
        yield offer.listed_in(menu, site_pages.in_brief(contents.get(number, [])))
    if not visiting.visitor_of(ctx.play, site):
        yield Offer.of("Start exploring", StartScene(site=site.id), Tone.PRIMARY)
    yield Offer.of("Name, light…", OpenSiteForm(site=site.id))
    yield Offer.of("Download", DownloadSite(site=site.id))
    yield Offer.of("Reset", ResetSite(site=site.id))
    yield Offer.of("Delete", DeleteSite(site=site.id))


def _for_a_room(ctx: Context, site: Site, scene: Scene, room: int) -> Iterator[Offer]:
    def form(label: str, kind: Kind, **more: object) -> Offer:
        fields = {"site": site.id, "room": room, "kind": kind, **more}
        return Offer.of(label, OpenSiteForm.model_validate(fields))

    for name in templates.templates(ctx).search(""):
        yield form(name, Kind.FOE, template=name).listed_in("Add foes…")
    _, ground = battle_map.require(ctx.play, scene)
    for door, (name, state) in site_pages.doors(ctx.play, scene, room).items():
        if at := stocking.square_of(ground.plan, door):
            yield form(name, Kind.DOOR, at=at).listed_in("Lock or hide a door…", state)
    for thing in site_pages.contents(ctx.play, scene).get(room, []):
        shown = ShowThing(site=site.id, room=room, kind=_KINDS[type(thing)], at=thing.at)
        detail = site_pages.details(scene, thing)
        yield Offer.of(thing.name, shown).listed_in("Change, move or remove…", detail)
    yield replace(form("Describe", Kind.ROOM), tone=Tone.PRIMARY)
    yield form("Light or horror", Kind.ROOM)
    yield form("Add a trap", Kind.TRAP)
    yield form("Add a chest", Kind.CONTAINER)
    yield form("Add stairs", Kind.STAIRS)
    if room in map(prepared.rooms_of(ctx.play, scene).at, prepared.sleepers(ctx.play, scene)):
        yield forecast.offer(sources.in_a_room(site, room))
    if room < prepared.rooms_of(ctx.play, scene).count:
        yield Offer.of("Next room", ShowSite(site=site.id, room=room + 1))
    yield Offer.of("Whole site", ShowSite(site=site.id))


class ShowThing(Reading):
    """Its square is ringed, and the ring moves it."""

    sender = Sender.GM

    site: int
    room: int
    kind: Kind
    at: Square

    async def run(self, ctx: Context) -> Post:
        spot = self.model_dump()
        move = Offer.of("Move here", MoveInSite(**spot, origin=self.at))
        others = [
            *([] if self.kind is Kind.FOE else [Offer.of("Change", OpenSiteForm(**spot))]),
            Offer.of("Remove", RemoveFromSite(**spot), Tone.DANGER),
            Offer.of("Back", ShowSite(site=self.site, room=self.room)),
        ]
        return await PickInSite(site=self.site, then=move, at=self.at, others=others).picker(ctx)


class PickInSite(PickSquare):
    sender = Sender.GM

    site: int
    others: list[Offer]

    async def showing(self, ctx: Context) -> Showing:
        _, view = await _picture(ctx, await library.find(ctx, self.site))
        return Showing(view._replace(who=[]), offers=tuple(self.others))
