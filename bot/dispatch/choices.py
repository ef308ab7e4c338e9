"""The one way in for a choice: drawing it on a message, and checking it when it is picked."""

from dataclasses import dataclass, field

from bot.context.context import Context, Source
from bot.context.request import FormAnswer, GoodFor, Request
from bot.dispatch.outcome import Button, Press
from bot.rules.model.character import Scene
from bot.store import drawings, journal
from bot.store.drawings import Drawing
from bot.store.offer import Offer
from bot.text.refusal import Refusal
from bot.usecases import more
from bot.views.journal_entry import Entry


class Stale(Exception):
    """The choice belongs to a drawing that has been replaced, or to a turn that is over."""


@dataclass
class Board:
    """The drawings of one command's messages. Those of all but live messages are one."""

    shared: Drawing
    live: list[Drawing] = field(default_factory=list)

    @classmethod
    def of(cls, ctx: Context) -> "Board":
        scene = ctx.play.scenes.get(ctx.response.scene or ctx.asker.current_scene or 0)
        return cls(blank(ctx, scene))

    def show(self, offers: list[Offer]) -> list[Button]:
        """Each distinct offer is stored once, so that it acts once however many cards show it."""
        fitted = more.fit(offers)
        self.shared.offers += [offer for offer in fitted if offer not in self.shared.offers]
        return buttons(self.shared, fitted)

    async def show_live(self, ctx: Context, name: str, offers: list[Offer]) -> list[Button]:
        assert self.shared.scene
        drawing, is_new = await redraw(ctx, self.shared.scene, name, offers)
        self.live += [drawing] if is_new else []
        return buttons(drawing, drawing.offers)

    @property
    def unsaved(self) -> list[Drawing]:
        return [self.shared, *self.live] if self.shared.offers else self.live


def blank(ctx: Context, scene: Scene | None) -> Drawing:
    drawing = Drawing([], ctx.campaign, user=ctx.caller.user or None)
    if scene:
        drawing.scene, drawing.turn = scene.id, scene.turn
    return drawing


def buttons(drawing: Drawing, offers: list[Offer]) -> list[Button]:
    numbers = dict.fromkeys(map(drawing.offers.index, offers))
    return [Button(Press(drawing.campaign, drawing.id, n), drawing.offers[n]) for n in numbers]


async def redraw(
    ctx: Context, scene_id: int, name: str, offers: list[Offer]
) -> tuple[Drawing, bool]:
    """A live message's drawing, and whether it is new. It is kept while its choices are."""
    drawing = blank(ctx, ctx.play.scenes.get(scene_id))
    drawing.offers, drawing.scene, drawing.live = more.fit(offers), scene_id, name
    old = await drawings.live(ctx.work.store, scene_id, name)
    if old and old.offers == drawing.offers and (old.turn == drawing.turn or not _is_brief(old)):
        return old, False
    return drawing, True


def _is_brief(drawing: Drawing) -> bool:
    requests = (offer.request for offer in drawing.offers)
    return any(isinstance(x, Request) and x.good_for is GoodFor.THE_TURN for x in requests)


async def pick(ctx: Context, press: Press) -> Request:
    """The request behind a press. It notes in `ctx` where that came from.

    Raises:
        Stale: If the message that was pressed is out of date.
        Refusal: If the choice has been used, or its command undone.
    """
    drawing = await drawings.find(ctx.work.store.unscoped, press.drawing)
    owner = ctx.caller.server if press.campaign is None else ctx.campaign
    if not drawing or drawing.campaign != owner or press.offer >= len(drawing.offers):
        raise Stale
    ctx.pressed = drawing
    request = drawing.offers[press.offer].request
    assert isinstance(request, Request)
    if drawing.entry and (row := await journal.entry(ctx.work.store, drawing.entry)):
        if row.undone:
            raise Refusal("That was undone, so its buttons no longer apply.")
        ctx.source = Source(row, Entry.of(row))
    if not drawing.live and await journal.was_pressed(ctx.work.store, key(drawing, press.offer)):
        raise Refusal("That has been answered already.")
    if _has_lapsed(ctx, drawing, request.good_for):
        raise Stale
    return request.completed(press.draft or {}) if isinstance(request, FormAnswer) else request


def _has_lapsed(ctx: Context, drawing: Drawing, good_for: GoodFor) -> bool:
    if good_for is GoodFor.ALWAYS or not drawing.scene:
        return False
    if drawing.scene not in ctx.work.running:
        return True
    # A drawing from an earlier format does not know its turn.
    turns = {None, ctx.play.scenes[drawing.scene].turn}
    return good_for is GoodFor.THE_TURN and drawing.turn not in turns


def key(drawing: Drawing, offer: int) -> str:
    """What the journal records of a choice that is used. Those of a group share it."""
    return f"{drawing.entry or drawing.id}:{drawing.offers[offer].group or offer}"


def spent_with(drawing: Drawing, offer: int) -> list[int]:
    return [n for n in range(len(drawing.offers)) if key(drawing, n) == key(drawing, offer)]
