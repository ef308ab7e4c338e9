"""From the id of a button or a select that was used, to the request that it makes."""

import re
from functools import partial
from typing import Any, Self

import discord

from bot.context.request import Request
from bot.dispatch.outcome import Press
from bot.text.refusal import Refusal
from bot.ui import callers
from bot.ui.buttons import TRACKER_ACTIONS, AnyItem
from bot.ui.host import AnyInteraction, host_of
from bot.usecases.act import TrackerAction
from bot.usecases.compose import OpenMenu
from bot.usecases.newcomer import MakeCharacter
from bot.usecases.scene import JoinScene
from bot.usecases.scene_next import NextTurn
from bot.usecases.turn_card import Tap
from bot.views.turn_controls import Verb


class _Control(discord.ui.DynamicItem[AnyItem], template=""):
    @classmethod
    async def from_custom_id(cls, _: AnyInteraction, item: AnyItem, __: re.Match[str], /) -> Self:
        return cls(item)


def _picked(interaction: AnyInteraction) -> str:
    data: dict[str, Any] = dict(interaction.data or {})
    return str(next(iter(data.get("values", ())), ""))


class OfferButton(_Control, template=r"offer:(\d+):(\d+):(\d+)"):
    async def callback(self, interaction: AnyInteraction) -> None:
        server, entry, offer = map(int, self.custom_id.split(":")[1:])
        await host_of(interaction).answer(interaction, Press(server, entry, offer))


class OfferSelect(_Control, template=r"menu:(\d+):(\d+):(\d+)"):
    async def callback(self, interaction: AnyInteraction) -> None:
        campaign, entry, _ = map(int, self.custom_id.split(":")[1:])
        await host_of(interaction).answer(
            interaction, Press(campaign, entry, int(_picked(interaction)))
        )


class TrackerButton(_Control, template=r"tracker:(\d+):(\d+):(\w+)"):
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
        if verb == "menu":
            return OpenMenu()
        if verb == "next":
            return NextTurn(scene=scene, turn=int(turn))
        return TrackerAction(scene=scene, turn=int(turn), action=TRACKER_ACTIONS[verb])


class TurnControl(_Control, template=r"(?:tap|pick)(?::\d+){5}:\w+:.*"):
    async def callback(self, interaction: AnyInteraction) -> None:
        _, *numbers, verb, value = self.custom_id.split(":", 7)
        campaign, scene, turn, actor, flags = map(int, numbers)

        async def tap() -> Request:
            return Tap(
                scene=scene,
                verb=Verb(verb),
                turn=turn,
                actor=actor,
                value=value or _picked(interaction),
                panel=bool(flags & 1),
                asks_maneuver=bool(flags & 2),
                message=interaction.message.id if interaction.message else 0,
            )

        await host_of(interaction).answer(interaction, tap, campaign)


class StartButton(_Control, template=r"start:(create|join)"):
    async def callback(self, interaction: AnyInteraction) -> None:
        request = JoinScene() if self.custom_id.endswith("join") else MakeCharacter()
        await host_of(interaction).answer(interaction, request)


CONTROLS = (OfferButton, OfferSelect, TrackerButton, TurnControl, StartButton)
