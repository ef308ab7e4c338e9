"""A blank sheet's form, gear by taps, and /give as people type it."""

import pytest

from tests.usecases.words.forms import boxes, submit


async def items(tavern, name):
    return {item["name"]: item["count"] for item in (await tavern.sheet(name))["items"]}


async def weapons(tavern, name):
    return [weapon["name"] for weapon in (await tavern.sheet(name))["weapons"]]


async def test_the_forms_examples_can_be_typed_in_as_they_are(tavern):
    ann = tavern.ann
    form = await ann.press(await ann("sheet create", name="Mira"), "Edit")
    examples = {key: box["placeholder"] for key, box in boxes(form).items()}
    assert not (await submit(ann, form, **examples)).refused
    sheet = await tavern.sheet(examples["name"])
    assert all(sheet[group] for group in ("prisms", "attributes", "skills"))


async def test_the_form_tells_of_every_mistake_at_once(tavern):
    ann = tavern.ann
    await tavern.heroes()
    form = await ann.press(await ann("sheet create", name="Mira"), "Edit")
    typed = {
        "name": "Brom",
        "prisms": "physicle 2",
        "skills": "archery lots, medicine 1, juggling 2",
    }
    refused = await submit(ann, form, **typed)
    for mistake in ("called Brom", "physicle", "archery lots", "juggling"):
        assert mistake in refused
    assert boxes(await ann.press(refused, "Fix it"))["skills"]["value"] == typed["skills"]
    assert (await tavern.sheet("Mira"))["skills"] == {}


async def test_so_does_a_stat_line(tavern):
    refused = await tavern.gm.is_refused("npc add", name="Imp", stats="pppp 1, spede 2, club")
    assert ("pppp" in refused, "spede" in refused) == (True, True)


async def test_gear_is_added_by_taps(tavern):
    ann = tavern.ann
    shelves = await ann.press(await ann("sheet create", name="Mira"), "Add gear")
    await ann.choose(shelves, "Sword", "A weapon")
    await ann.choose(shelves, "Bow", "A weapon")
    await ann.choose(shelves, "Gambeson", "Armor")
    for _ in range(2):
        await submit(ann, await ann.press(shelves, "Something else…"), name="Torch", add="2")
    assert await weapons(tavern, "Mira") == ["Sword", "Bow"]
    assert [piece["name"] for piece in (await tavern.sheet("Mira"))["armor"]] == ["Gambeson"]
    assert await items(tavern, "Mira") == {"Torch": 4}


async def take_the_loot(tavern):
    gm = tavern.gm
    await tavern.ann("sheet create", name="Kael")
    await tavern.scene("Kael")
    await gm("npc add", name="Poacher")
    await gm("harm death", target="Poacher")
    await gm.press(await gm("scene end"), "Take the loot")
    tavern.here = tavern.channel


@pytest.mark.parametrize("giver", ["gm", "ann"])
async def test_loot_is_given_without_naming_the_store(tavern, giver):
    await take_the_loot(tavern)
    person = getattr(tavern, giver)
    assert "Bow" in await person.suggestions("give", "item")
    await person("give", item="Bow", to="Kael")
    assert await weapons(tavern, "Kael") == ["Bow"]


async def test_loot_is_taken_by_taps(tavern):
    await take_the_loot(tavern)
    store = await tavern.ann.press(tavern.channel.threads[-1], "Party store")
    await tavern.ann.choose(store, "Knife", "Take one")
    assert await weapons(tavern, "Kael") == ["Knife"]


@pytest.mark.parametrize(
    ("typed", "given"),
    [
        ("2 arrows", {"Arrows": 2}),
        ("arrows x3", {"Arrows": 3}),
        ("an arrow", {"Arrows": 1}),
        ("all gold", {"Gold": 1500}),
        ("all my gold, two arrows", {"Gold": 1500, "Arrows": 2}),
        ("1,200 gold", {"Gold": 1200}),
        ("10 ft pole", {"10 ft pole": 1}),
    ],
)
@pytest.mark.parametrize("holder", ["Kael", "party store"])
async def test_a_number_may_come_with_the_item(tavern, holder, typed, given):
    await tavern.heroes()
    for name, count in (("Arrows", 20), ("Gold", 1500), ("10 ft pole", 2)):
        await tavern.ann("sheet item", name=name, count=count, character=holder)
    await tavern.ann("give", item=typed, to="Brom")
    assert await items(tavern, "Brom") == given


async def test_your_own_goes_before_the_stores_and_a_bad_number_moves_nothing(tavern):
    ann = tavern.ann
    await tavern.heroes()
    for holder in ("Kael", "party store"):
        await ann("sheet item", name="Gold", count=10, character=holder)
    for options in ({"item": "11 gold"}, {"item": "0 gold"}, {"item": "2 gold", "count": 3}):
        await ann.is_refused("give", to="Brom", **options)
    await ann("give", item="4 gold", to="Brom")
    assert await items(tavern, "Kael") == {"Gold": 6}
    assert "Gold ×10" in await ann("party")
