"""Adding gear to a sheet by taps."""

from bot.context import lookup
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Reading, Sender, Who
from bot.store.offer import Offer
from bot.usecases.asking import box, form
from bot.usecases.belongings import SetItem
from bot.usecases.sheet_gear import Equip
from bot.views import reference
from bot.views.reports import Page


class OpenGear(Reading):
    sender = Sender.PLAYER

    character: Who = ""

    async def run(self, ctx: Context) -> Post:
        character = await lookup.actor(ctx, self.character, templates=True)
        tables = ctx.tables
        shelves = {
            "A whole kit…": {name: ", ".join(pieces) for name, pieces in tables.kits.items()},
            "A weapon…": {
                name: reference.weapon_line(weapon, tables)
                for name, weapon in tables.weapons.items()
            },
            "Armor or a shield…": {
                name: reference.armor_line(armor) for name, armor in tables.armor.items()
            },
        }
        offers = [
            Offer.of(name, Equip(character=character.id, items=name)).kept().listed_in(shelf, about)
            for shelf, things in shelves.items()
            for name, about in things.items()
        ]
        boxes = box("name", "Item", "Torch, Arrows or Gold"), box("add", "How many", "1")
        offers.append(form("Something else…", SetItem, *boxes, character=character.id))
        return reply(Page(f"Gear for {character.name}", ["Pick as many as you like."]), *offers)
