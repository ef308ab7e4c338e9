"""Picking any square by taps: a private picture, with a marker that buttons move, and Go."""

from dataclasses import replace
from typing import NamedTuple

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender
from bot.rules.model.squares import Square
from bot.store.offer import Offer, Tone
from bot.usecases import map_library
from bot.views.map_view import MapView, Mark, MarkKind

_STRIDE = 4
_IN_VIEW = 4
"""How many squares show on every side of the marker."""
_STEPS = {
    "↖ NW": (-1, -1),
    "↑ N": (0, -1),
    "↗ NE": (1, -1),
    f"N ×{_STRIDE}": (0, -_STRIDE),
    f"S ×{_STRIDE}": (0, _STRIDE),
    "← W": (-1, 0),
    "→ E": (1, 0),
    f"W ×{_STRIDE}": (-_STRIDE, 0),
    f"E ×{_STRIDE}": (_STRIDE, 0),
    "↙ SW": (-1, 1),
    "↓ S": (0, 1),
    "↘ SE": (1, 1),
}
"""In the order of the buttons, which are five to a row."""
_MIDDLE_OF_THE_PAD = 6


class Showing(NamedTuple):
    """What a picker shows around its marker."""

    view: MapView
    remark: str = ""
    """On the square that the marker is on."""
    offers: tuple[Offer, ...] = ()
    """There is room for two selects and two buttons."""


class PickSquare(Reading):
    """On a scene's picture. A subclass overrides `showing` to pick on another, or to say more.

    It checks no right and no square: that is for the request that it makes.
    """

    sender = Sender.PLAYER

    then: Offer
    """The button in the middle. Its request has a field `at`, which is given the square."""
    at: Square
    """Where the marker is."""
    keeps_in_view: Square | None = None
    """Such as the square of the one who is to move."""
    scene: int | None = None

    async def showing(self, ctx: Context) -> Showing:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        return Showing(await map_library.seen_by(ctx, scene, ctx.viewer))

    async def run(self, ctx: Context) -> Post:
        return await self.picker(ctx)

    async def picker(self, ctx: Context) -> Post:
        view, remark, more = await self.showing(ctx)
        focus = [self.at.plus(Square(side, side)) for side in (-_IN_VIEW, _IN_VIEW)]
        view = view._replace(
            who=[*view.who, f"The marker is on {self.at.name}. {remark}".strip()],
            marks=[*view.marks, Mark(MarkKind.CURSOR, self.at)],
            focus=[*focus, *filter(None, [self.keeps_in_view])],
        )
        pad = [Offer.of(label, self._moved(view, Square(*way))) for label, way in _STEPS.items()]
        fields = self.then.fields | {"at": list(self.at)}
        pad.insert(_MIDDLE_OF_THE_PAD, replace(self.then, fields=fields, tone=Tone.PRIMARY))
        return reply(view, *pad, *more, replaces=True)

    def _moved(self, view: MapView, by: Square) -> "PickSquare":
        x, y = self.at.plus(by)
        if board := view.board:
            x = max(0, min(x, board.width - 1))
            y = max(0, min(y, board.height - 1))
        return self.model_copy(update={"at": Square(x, y)})
