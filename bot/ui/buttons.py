"""Buttons and selects. Each carries only an id, so that it outlives a restart."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any, Self, cast

import discord

from bot.context.offer import Tone
from bot.context.request import Request
from bot.context.views.reports import Tracker
from bot.dispatch.outcome import Button, Press
from bot.text.refusal import Refusal
from bot.ui import callers
from bot.ui.cards.text import clip
from bot.ui.host import AnyInteraction, host_of
from bot.usecases.act import TrackerAction
from bot.usecases.scene import JoinScene
from bot.usecases.scene_next import NextTurn

_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.PRIMARY: discord.ButtonStyle.primary,
    Tone.DANGER: discord.ButtonStyle.danger,
}
_TRACKER_ACTIONS = {
    "still": "Do Nothing",
    "walk": "Walk",
    "jog": "Double-Time",
    "sprint": "Sprint",
    "defend": "Defensive Stance",
}
_ROWS, _ROW, _OPTIONS = 5, 5, 25
_AnySelect = discord.ui.Select[discord.ui.View]
_AnyButton = discord.ui.Button[discord.ui.View]
AnyItem = discord.ui.Item[Any]


def _view(items: Iterable[AnyItem]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # So that discord.py does not keep it: the id alone finds the way back.
    return view


def _offer_id(press: Press) -> str:
    return f"offer:{press.server}:{press.entry}:{press.offer}"


def for_offers(presses: list[tuple[Button, Press]]) -> discord.ui.View | None:
    """A select takes a row, and the buttons share those that are left."""
    menus: dict[str, list[tuple[Button, Press]]] = {}
    for button, press in presses:
        menus.setdefault(button.menu, []).append((button, press))
    plain = menus.pop("", [])
    most = _ROWS - min(2, -(-len(plain) // _ROW))
    items = [_select(*menu) for menu in list(menus.items())[:most]]
    items += [
        discord.ui.Button(
            label=clip(button.label, 80), style=_STYLES[button.tone], custom_id=_offer_id(press)
        )
        for button, press in plain[: (_ROWS - len(items)) * _ROW]
    ]
    return _view(items) if items else None


def _select(placeholder: str, listed: list[tuple[Button, Press]]) -> AnyItem:
    options = [
        discord.SelectOption(
            label=clip(button.label, 100),
            value=str(press.offer),
            description=clip(button.detail, 100) or None,
        )
        for button, press in listed[:_OPTIONS]
    ]
    custom_id = _offer_id(listed[0][1]).replace("offer", "menu")
    return discord.ui.Select(
        placeholder=clip(placeholder, 150), options=options, custom_id=custom_id
    )


def without(message: discord.Message, spent: list[Press]) -> discord.ui.View | None:
    """A message's controls, less the buttons that can do nothing more."""
    gone = set(map(_offer_id, spent))
    view = discord.ui.View.from_message(message, timeout=None)
    kept = [item for item in view.children if getattr(item, "custom_id", None) not in gone]
    for item in kept:
        item.row = None
    return _view(kept) if kept else None


def for_tracker(tracker: Tracker) -> discord.ui.View | None:
    def button(verb: str, label: str, row: int, tone: Tone = Tone.PLAIN) -> AnyItem:
        custom_id = f"tracker:{tracker.scene}:{tracker.turn}:{verb}"
        return discord.ui.Button(label=label, style=_STYLES[tone], custom_id=custom_id, row=row)

    if tracker.ended or tracker.paused:
        return None
    if not tracker.round:
        return _view(
            [button("join", "Join", 0, Tone.PRIMARY), button("next", "First turn (GM)", 0)]
        )
    return _view(
        [
            *[button("still", "Stand still", 0)] * bool(tracker.chase),
            *(button(verb, _TRACKER_ACTIONS[verb], 0) for verb in ("walk", "jog", "sprint")),
            button("defend", "Defensive Stance", 1),
            button("next", "End turn", 1, Tone.PRIMARY),
            button("join", "Join", 1),
        ]
    )


class OfferButton(discord.ui.DynamicItem[_AnyButton], template=r"offer:(\d+):(\d+):(\d+)"):
    @classmethod
    async def from_custom_id(cls, _: AnyInteraction, item: AnyItem, __: re.Match[str], /) -> Self:
        return cls(cast("_AnyButton", item))

    async def callback(self, interaction: AnyInteraction) -> None:
        server, entry, offer = map(int, self.custom_id.split(":")[1:])
        await host_of(interaction).answer(interaction, Press(server, entry, offer))


class OfferSelect(discord.ui.DynamicItem[_AnySelect], template=r"menu:(\d+):(\d+):(\d+)"):
    @classmethod
    async def from_custom_id(cls, _: AnyInteraction, item: AnyItem, __: re.Match[str], /) -> Self:
        return cls(cast("_AnySelect", item))

    async def callback(self, interaction: AnyInteraction) -> None:
        campaign, entry, _ = map(int, self.custom_id.split(":")[1:])
        await host_of(interaction).answer(
            interaction, Press(campaign, entry, int(self.item.values[0]))
        )


class TrackerButton(discord.ui.DynamicItem[_AnyButton], template=r"tracker:(\d+):(\d+):(\w+)"):
    @classmethod
    async def from_custom_id(cls, _: AnyInteraction, item: AnyItem, __: re.Match[str], /) -> Self:
        return cls(cast("_AnyButton", item))

    async def callback(self, interaction: AnyInteraction) -> None:
        await host_of(interaction).answer(interaction, partial(self._request, interaction))

    async def _request(self, interaction: AnyInteraction) -> Request:
        _, scene_id, turn, verb = self.custom_id.split(":")
        scene = int(scene_id)
        # Once a backup is restored, a scene's id can be given out again.
        caller = await callers.identify(
            interaction, dispatcher := host_of(interaction).dispatcher, None
        )
        place = await dispatcher.places.seen_from(caller, scene)
        if not (place and interaction.message and place.tracker == interaction.message.id):
            raise Refusal("That tracker no longer works. /scene show has the scene as it is.")
        if verb == "join":
            return JoinScene(scene=scene)
        if verb == "next":
            return NextTurn(scene=scene, turn=int(turn))
        return TrackerAction(scene=scene, turn=int(turn), action=_TRACKER_ACTIONS[verb])
