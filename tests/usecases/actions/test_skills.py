"""Athletics, swimming, Cloak & Dagger, sabotage, alchemy and First Aid."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, pair, tns


async def test_athletics_and_swimming_follow_the_books_examples(tavern):
    await pair(tavern, "ppp 1, infantry athletics 1, swimming 2", scene=False)
    kael = acting_as(tavern, "Kael")
    assert tns(await kael("breathtaking parkour", dice="8", disadvantage=2)) == [10]
    assert tns(await kael("badass parkour", dice="6", disadvantage=2)) == [8]
    assert tns(await kael("jump", dice="5", option="overhead")) == [7]
    assert tns(await tavern.ann("act", action="climb", tn=8)) == [8]
    assert "120 to 180 seconds" in await kael("take a deep breath")
    await kael("diving")
    assert await tavern.conditions("Kael") == ["holding breath", "underwater"]
    assert "flounders" in await kael("surface swim", dice="2", tn=9)


async def test_a_pretense_sets_the_tn_to_see_through_it(tavern):
    await pair(tavern, scene=False)
    kael, brom = acting_as(tavern, "Kael"), acting_as(tavern, "Brom")
    await kael("play dead", dice="9")
    assert tns(await brom("spot", "Kael", "9")) == [9]
    assert await tavern.conditions("Kael") == []
    await kael("switch identities", dice="7")
    assert tns(await brom("search", "Kael", "6")) == [7]
    assert await tavern.conditions("Kael") == ["disguised"]
    assert "does not notice" in await kael("plant an item", "Brom", "6 5")


async def test_a_barrier_falls_at_ten_boxes(tavern):
    await pair(tavern, TIRELESS)
    tavern.load(4)
    await tavern.ann("act", action="sabotage", option="Gate")
    await tavern.gm("scene barrier", name="gate", boxes=6)
    assert "7 of 10" in await tavern.ann("scene show")
    last_blow = await acting_as(tavern, "Kael")("sabotage", dice="4", option="Gate", amount=3)
    assert "Gate gives way" in last_blow


async def test_alchemy_prepares_coats_and_neutralizes(tavern):
    await tavern.full_cards()
    await pair(tavern, "knife", scene=False)
    kael = acting_as(tavern, "Kael")
    refusal = await tavern.ann.is_refused("act", action="ignite")
    tavern.load(4)
    await tavern.ann.press(refusal, "Prepare Alchemical Device first: 4 AP")
    await kael("ignite")
    assert await tavern.conditions("Kael") == []
    await kael("coat weapon", dice="4", option="arsenic")
    assert tns(await kael("strike", "Brom", "5 5 3 10")) == [5, 9]
    assert await tavern.wounds("Brom") == ["minor", "moderate"]
    await tavern.gm("harm filth", target="Kael", physical="minor", tn=2, continuing=True, dice="9")
    await kael("neutralize", dice="4")
    assert await tavern.conditions("Kael") == []


async def test_first_aid_stops_bleeding_and_leaves_the_wound(tavern):
    await pair(tavern, "mpp 2, medicine 2", scene=False)
    await tavern.gm("harm wound", target="Brom", level="severe")
    await tavern.gm("gm effect", name="bleeding", target="Brom")
    assert tns(await acting_as(tavern, "Kael")("first aid", "Brom", "6")) == [10]
    assert (await tavern.conditions("Brom"), await tavern.wounds("Brom")) == ([], ["severe"])
