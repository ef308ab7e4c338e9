"""The picture on a turn card. It follows the text, and a tap never waits for it."""

import asyncio
import logging
from collections import OrderedDict
from weakref import WeakValueDictionary

import discord

from bot.dispatch.dispatcher import Dispatcher
from bot.ui import channels, failures
from bot.ui.messages import Message, draw_map
from bot.views.reports import File

log = logging.getLogger(__name__)
_CARDS_REMEMBERED = 1000
_drawing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


class MapPictures:
    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self._client, self._cards = client, dispatcher.turn_cards
        self._shown = OrderedDict[int, bytes]()

    async def refresh(self, campaign: int, scene: int) -> None:
        async with _drawing.setdefault((campaign, scene), asyncio.Lock()):
            if not (found := await self._cards.picture(campaign, scene)):
                return
            place, card, view = found
            digest = view.digest
            rights = channels.rights_in(self._client, place.thread, place.channel)
            if self._shown.get(card) == digest or not rights.attach_files:
                return
            content, alt = await asyncio.to_thread(draw_map, view)
            files = Message(files=[(File("map.jpg", content), alt)]).arguments()["files"]
            channel = self._client.get_partial_messageable(place.thread or place.channel)
            try:
                await channel.get_partial_message(card).edit(attachments=files)
            except failures.FAILURES as error:
                log.info("A turn card goes without its picture: %s", error)
                return
            self._shown[card] = digest
            if len(self._shown) > _CARDS_REMEMBERED:
                self._shown.popitem(last=False)
