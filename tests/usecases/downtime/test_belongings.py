import pytest


async def items(tavern, name):
    return {one["name"]: one["count"] for one in (await tavern.sheet(name))["items"]}


async def test_an_item_is_one_line_and_is_exported_with_its_count_and_weight(tavern):
    said = await tavern.ann("sheet item", name="Rope", count=2, weight=7.5)
    assert said.text == "Kael, Rope: none → 2 at 7.5 lb\n[Undo]"
    assert (await tavern.sheet("Kael"))["items"] == [{"name": "Rope", "count": 2, "weight": 7.5}]


@pytest.mark.parametrize(
    ("change", "left"),
    [({"count": 30}, 30), ({"add": 5}, 55), ({"add": -50}, None), ({"count": 0}, None)],
)
async def test_money_is_set_or_changed(tavern, change, left):
    await tavern.ann("sheet item", name="Gold", count=50)
    await tavern.ann("sheet item", name="gold", **change)
    assert (await items(tavern, "Kael")).get("Gold") == left


async def test_nobody_spends_or_gives_what_they_lack(tavern):
    await tavern.ann("sheet item", name="Gold", count=5)
    assert "has 5" in await tavern.ann.is_refused("sheet item", name="Gold", add=-6)
    assert "only 5" in await tavern.ann.is_refused("give", item="Gold", to="Brom", count=6)
    assert "not your" in await tavern.bob.is_refused(
        "give", item="Gold", to="Brom", character="Kael"
    )


async def test_items_feed_encumbrance(tavern):
    await tavern.ann("sheet item", name="Ingot", count=3, weight=25)
    assert "Load 75 of 125 lb: Heavy" in await tavern.ann("sheet show")
    assert "too much" in await tavern.ann.is_refused("act", action="Sprint")


async def test_experience_goes_to_each_of_the_party_at_once(tavern):
    await tavern.gm("sheet item", name="Experience", add=40, each=True)
    assert await items(tavern, "Kael") == await items(tavern, "Brom") == {"Experience": 40}


async def test_giving_goes_through_the_store_and_is_undone_whole(tavern):
    await tavern.ann("sheet item", name="Gold", count=50, weight=0.02)
    await tavern.ann("give", item="gold", to="party", count=20)
    await tavern.bob("give", item="Gold", to="Brom", count=15, character="party store")
    assert "Gold ×5" in await tavern.bob("party")
    assert (await tavern.sheet("Brom"))["items"] == [{"name": "Gold", "count": 15, "weight": 0.02}]
    await tavern.gm.undo()
    assert ("Gold ×20" in await tavern.bob("party"), await items(tavern, "Brom")) == (True, {})


async def test_a_weapon_keeps_its_statistics_from_hand_to_store_to_hand(tavern):
    [sword, _] = (await tavern.sheet("Kael"))["weapons"]
    await tavern.ann("give", item="Sword", to="party")
    await tavern.bob("give", item="Sword", to="Brom", character="party")
    assert (await tavern.sheet("Brom"))["weapons"][-1] == sword | {"ready": False}


async def beaten_bandits(tavern):
    await tavern.scene("Kael", "Brom")
    await tavern.gm("npc add", name="Bandit", stats="club, gambeson", count=2)
    await tavern.gm("sheet item", name="Silver", add=7, character="Bandit", each=True)
    await tavern.gm("harm death", target="Bandit 1")
    await tavern.gm("gm effect", name="Bound", target="Bandit 2")
    return await tavern.gm("scene end")


@pytest.mark.parametrize("order", [1, -1])
async def test_a_scenes_end_offers_loot_and_prisoners_and_nothing_is_doubled(tavern, order):
    ended = await beaten_bandits(tavern)
    assert "Silver" not in tavern.ann.sees() + (await tavern.ann("log")).text
    for label in ["Take the loot", "Keep Bandit 2"][::order]:
        assert not (await tavern.gm.press(ended, label)).refused
    store = await tavern.ann("party")
    assert ("Club ×2" in store, "Silver ×14" in store) == (True, True)
    prisoner = await tavern.sheet("Bandit 2")
    assert (prisoner["weapons"], prisoner["items"]) == ([], [])
    assert await tavern.conditions("Bandit 2") == ["bound"]


async def test_notes_are_lists_that_grow_and_the_gms_stay_secret(tavern):
    for text in ("Owes the miller", "Fears wells"):
        await tavern.ann("sheet note", text=text)
    await tavern.ann("sheet note", remove=1)
    assert (await tavern.sheet("Kael"))["notebook"] == ["Fears wells"]
    await tavern.bob("party", note="The key is brass")
    await tavern.gm("party", note="The miller did it", gm_only_note=True)
    seen = (await tavern.ann("party")).text + (await tavern.ann("log")).text
    assert ("brass" in seen, "miller did it" in seen) == (True, False)


async def test_each_campaign_has_its_own_party_and_an_export_carries_it_whole(tavern):
    await tavern.gm("sheet item", name="Mule", character="party store")
    await tavern.gm("party", note="Owed a favor")
    await tavern.gm("gm time", days=4)
    content, before = await (await tavern.gm("gm export")).file(), await tavern.gm("party")
    tavern.here = tavern.guild.create_text_channel("other")
    await tavern.gm("campaign create", name="Second")
    assert "Mule" not in await tavern.gm("party")
    await tavern.gm("gm import", file=("game.json", content))
    assert (await tavern.gm("party")).text == before.text


async def items_of(tavern, name):
    return {item["name"]: item["count"] for item in (await tavern.sheet(name))["items"]}


async def test_shots_use_up_the_arrows_that_were_bought(tavern):
    await tavern.ann("sheet item", name="Arrows", count=2)
    shoot = {"target": "Brom", "weapon": "Bow", "disadvantage": 90}
    await tavern.ann("attack", **shoot)
    assert await items_of(tavern, "Kael") == {"Arrows": 1}
    await tavern.ann("attack", **shoot)
    assert "too little ammunition" in await tavern.ann.is_refused("attack", **shoot)
    await tavern.ann("sheet item", name="arrow", add=5)
    await tavern.ann("attack", **shoot)
    assert await items_of(tavern, "Kael") == {"arrow": 4}


async def test_an_item_is_found_by_its_plural_and_a_number_is_no_part_of_its_name(tavern):
    await tavern.ann("sheet item", name="Torch", count=3)
    await tavern.ann("sheet item", name="torches", add=2)
    await tavern.ann("sheet item", name="Tor", add=-1)
    assert "count:3" in await tavern.ann.is_refused("sheet item", name="3 ropes")
    await tavern.ann("sheet item", name="10 ft pole")
    assert await items_of(tavern, "Kael") == {"Torch": 4, "10 ft pole": 1}
    assert "Kael, Torch: 3 → 5" in await tavern.bob("log")


async def test_the_party_is_asked_about_and_each_leaves_out_its_mule(tavern):
    await tavern.gm("npc add", name="Mule", stats="ppp 2", side="party")
    said = await tavern.gm.is_refused("sheet item", name="XP", add=5, character="party")
    assert "each:True" in said
    await tavern.gm("sheet item", name="XP", add=5, each=True)
    assert [await items_of(tavern, name) for name in ("Brom", "Mule")] == [{"XP": 5}, {}]


async def test_everything_that_one_has_is_given_at_once(tavern):
    await tavern.ann("sheet item", name="Gold", count=30)
    await tavern.ann("give", item="sword, bow", to="Brom")
    await tavern.ann("give", item="everything", to="Brom")
    await tavern.bob("give", item="all", to="party store")
    store = await tavern.ann("party")
    assert all(name in store for name in ("Gold ×30", "Sword", "Bow", "Club"))
    assert (await tavern.sheet("Brom"))["weapons"] == []


async def test_in_a_fight_a_player_gives_only_what_can_be_handed_over(tavern):
    await tavern.ann("sheet equip", items="gambeson")
    await tavern.scene("Kael", "Brom")
    assert "Armor" in await tavern.ann.is_refused("give", item="gambeson", to="Brom")
    await tavern.gm("scene place", target="Brom", at="Kael", yards=10)
    assert "reach" in await tavern.ann.is_refused("give", item="bow", to="Brom")


async def test_the_gm_is_told_of_a_hidden_foe_who_is_left_out_of_the_loot(tavern):
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Spy", stats="knife", hidden=True)
    await tavern.gm("harm death", target="Spy")
    asked = await tavern.gm.press(await tavern.gm("scene end"), "Take the loot")
    assert "The party never found Spy" in asked
    assert "Knife" not in await tavern.ann("party")
    assert "Spy" not in tavern.ann.sees()
    await tavern.gm.press(asked, "Take theirs too")
    assert "Knife" in await tavern.ann("party")
