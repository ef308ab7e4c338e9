"""Spiritual Practices, spells and Psychological Warfare."""

from tests.usecases.actions.fighters import TIRELESS, acting_as, foe, pair, pass_turns, tns


async def test_a_prayer_burns_favor_only_if_the_gm_grants_it(tavern):
    await pair(tavern, "favor 2", scene=False)
    await tavern.ann.is_refused("act", action="pray", amount=3)
    asked = await tavern.ann("act", action="pray", amount=2)
    assert "Substantial" in await tavern.gm.press(asked, "Grant")
    assert (await tavern.sheet("Kael"))["favor"] == 0


async def test_focus_eases_a_spell_and_drain_leads_to_spell_casters_fate(tavern):
    ann = tavern.ann
    await pair(tavern, "spirit 2", scene=False)
    kael = acting_as(tavern, "Kael")
    await ann("sheet spell", name="Bolt", power=2, level="moderate", type="fire", drain="unstable")
    await kael("focus")
    await kael("focus")
    assert tns(await kael("cast", "Brom", "9 3")) == [10 - 2]
    assert await tavern.wounds("Brom") == ["severe"]
    assert "on Brom — miss" in await kael("cast", "Brom", "2")
    drained = await kael("cast", "Brom", "2")
    assert await tavern.wounds("Kael", "mental") == ["unstable", "unstable", "broken"]
    tavern.load(10)
    await ann.press(drained, "Spell Caster's Fate")
    assert "collapsed" in await tavern.conditions("Kael")


async def test_an_invocation_checks_one_hostile_action(tavern):
    await pair(tavern, "spirit 1")
    await acting_as(tavern, "Kael")("chant of judgment", "Brom", "9 2")
    await tavern.ann("act", action="channel aura")
    await pass_turns(tavern)
    brom = acting_as(tavern, "Brom")
    assert tns(await brom("strike", "Kael", "2 5")) == [5 + 1]
    assert tns(await brom("strike", "Kael", "2 5")) == [5]


async def test_a_taunt_shakes_once_a_turn_and_works_once_until_things_change(tavern):
    await pair(tavern, TIRELESS)
    await foe(tavern, "Thug")
    await foe(tavern, "Brute")
    kael = acting_as(tavern, "Kael")
    await kael("battle cry", dice="6 5 6")
    assert await tavern.wounds("Brute", "mental") == []
    await kael("insulting gesture", "Thug", "11 2")
    assert await tavern.wounds("Thug", "mental") == ["shaken"]
    await pass_turns(tavern, 4)
    assert tns(await kael("battle cry")) == []
    await tavern.gm("scene shift")
    await kael("battle cry", "Thug", "6 5")
    assert await tavern.wounds("Thug", "mental") == ["shaken", "shaken"]
    await tavern.ann.is_refused("act", action="teabag")
    await tavern.gm("gm effect", name="unconscious", target="Thug")
    await kael("teabag", "Thug", "9 2")
    assert await tavern.wounds("Brute", "mental") == ["shaken"]
