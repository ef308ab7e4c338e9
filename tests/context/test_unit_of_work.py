import json

from bot.context import lookup
from bot.context.context import Context
from bot.context.response import Response
from bot.usecases.scene import StartScene
from bot.usecases.sheet import CreateSheet
from bot.usecases.tables import SetWeaponRow
from bot.usecases.undo import Undo
from tests.store.archery import SHOOT, Fives, gm, query


async def test_the_characters_in_play_are_a_plain_mapping_of_the_whole_scene(table):
    await table.handle(gm(), StartScene(fighters="Archer, Butt"))
    async with table.database.read() as sql:
        ctx = await Context.open(sql, gm(), Fives())
        await lookup.one(ctx, "Archer")
    characters = ctx.play.characters
    assert type(characters) is dict
    assert sorted(one.name for one in characters.values()) == ["Archer", "Butt"]


async def test_looking_someone_up_decides_nothing_about_the_response(table):
    await table.handle(gm(), StartScene(fighters="Archer, Butt"))
    async with table.database.read() as sql:
        ctx = await Context.open(sql, gm(), Fives())
        await lookup.actor(ctx, "Archer")
        await lookup.subjects(ctx, "party")
        await lookup.scene(ctx)
    assert ctx.response == Response()


async def test_a_bystander_whose_gear_follows_a_new_table_is_not_in_the_undo_images(table, path):
    await table.handle(gm(), CreateSheet(name="Onlooker", stats="club"))
    await table.handle(gm(), StartScene(fighters="Archer, Butt, Onlooker"))
    await table.handle(gm(), SetWeaponRow(name="Club", damage="severe"))
    await table.handle(gm(), SHOOT)
    [(changes,)] = query(path, "SELECT changes FROM journal ORDER BY id DESC LIMIT 1")
    assert [json.loads(image[2])["name"] for image in json.loads(changes)] == ["Archer"]


async def test_undo_puts_back_exactly_a_document_from_before_a_field_was_added(table, path):
    """Or the command beneath it would no longer match, and could not be undone in its turn."""
    query(path, "UPDATE characters SET doc = json_remove(doc, '$.epitaph')")
    before = query(path, "SELECT doc FROM characters WHERE name = 'Archer'")
    await table.handle(gm(), SHOOT)
    await table.handle(gm(), Undo())
    assert query(path, "SELECT doc FROM characters WHERE name = 'Archer'") == before
