import pytest

from tests.tavern import text_of


def up(tavern):
    lines = text_of(tavern.tracker()).splitlines()
    return [line.removeprefix("▸ ").partition(" · ")[0] for line in lines if line.startswith("▸")]


async def test_a_scene_is_a_thread_with_one_tracker_that_follows_the_fight(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom", name="The Ford")
    assert thread.name == "The Ford"
    tracker = tavern.tracker().id
    await tavern.gm("attack", character="Kael", target="Brom", action="strike", dice="6 7 9")
    await tavern.ann("act", action="defensive stance")
    shown = text_of(tavern.tracker())
    for part in ("Round 1", "3 of 7 AP", "Defensive Stance", "Brom · Init 39", "Pain +1"):
        assert part in shown
    assert tavern.tracker().id == tracker


async def test_the_next_player_alone_is_notified(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    before = len(tavern.env.http_requests)
    await tavern.ann("scene next")
    reply = tavern.env.http_requests[before].json["data"]
    assert f"<@{tavern.bob.id}>" in reply["content"]
    assert [int(user) for user in reply["allowed_mentions"]["users"]] == [tavern.bob.id]
    assert reply["allowed_mentions"]["parse"] == []


async def test_acting_out_of_turn_or_short_of_ap_is_refused_unless_forced(tavern):
    gm, bob = tavern.gm, tavern.bob
    await tavern.heroes()
    await tavern.scene("Brom", "Kael")
    assert "not Kael's turn" in await tavern.ann.is_refused("act", action="change stance")
    await tavern.ann.is_refused("scene next")
    await tavern.ann.is_refused("act", action="change stance", force=True)
    await gm("act", action="change stance", character="Kael", force=True)
    assert await tavern.conditions("Kael") == ["crouching"]

    await bob("act", action="defensive stance")
    await bob("act", action="change stance")
    assert "has 1" in await bob.is_refused("attack", target="Kael")
    short = await gm.is_refused("attack", character="Brom", target="Kael", dice="2 9")
    await gm.press(short, "Force it")
    assert "0 of 5 AP" in text_of(tavern.tracker())


async def test_defensive_stance_lasts_until_the_next_turn_begins(tavern):
    await tavern.heroes()
    await tavern.scene("Brom", "Kael")
    await tavern.bob.press(tavern.tracker(), "Defensive Stance")
    await tavern.bob("scene next")
    assert "vs TN 10" in await tavern.gm("attack", character="Kael", target="Brom", dice="2 7")
    await tavern.ann("scene next")
    assert await tavern.conditions("Brom") == []


async def test_from_the_channel_a_card_goes_to_the_thread_with_a_private_copy(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael")
    said = await tavern.ann("roll", where=tavern.channel, test="stamina")
    assert said.private
    assert f"<#{thread.id}>" in said
    assert "Kael: Stamina" in text_of(thread.last_message)
    assert not (await tavern.bob("roll", where=tavern.channel, test="stamina")).private


async def test_a_player_with_a_character_in_each_of_two_scenes_is_the_right_one_in_each(tavern):
    ann = tavern.ann
    await ann("sheet create", name="Kael")
    await ann("sheet create", name="Lira")
    first, second = await tavern.scene("Kael", name="One"), await tavern.scene("Lira", name="Two")
    assert "Kael: Stamina" in await ann("roll", where=first, test="stamina")
    assert "Lira: Stamina" in await ann("roll", where=second, test="stamina")
    assert "another scene" in await tavern.gm.is_refused(
        "scene add", where=second, character="Kael"
    )


@pytest.mark.parametrize(
    ("removed", "now", "then"), [("A", "B", "C"), ("B", "C", "A"), ("C", "B", "A")]
)
async def test_removing_the_first_current_or_last_fighter_keeps_the_order(
    tavern, removed, now, then
):
    for name in "ABC":
        await tavern.ann("sheet create", name=name)
    await tavern.scene(*"ABC")
    await tavern.gm("scene next")
    await tavern.gm("scene remove", character=removed)
    assert up(tavern) == [now]
    await tavern.gm("scene next")
    assert up(tavern) == [then]


async def test_a_scene_goes_on_after_its_only_fighter_leaves(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.ann("scene remove")
    assert "/scene join" in await tavern.gm.is_refused("scene next")
    await tavern.bob("scene join")
    await tavern.gm("scene next")
    assert up(tavern) == ["Brom"]


async def test_a_double_click_on_end_turn_passes_one_turn(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    first, second = [await tavern.ann("act", action=action) for action in ("walk", "brace")]
    await tavern.gm.press(first, "End turn")
    assert "already over" in await tavern.gm.press(second, "End turn")
    assert up(tavern) == ["Brom"]


async def test_numbered_foes_carry_on_from_the_last_number(tavern):
    await tavern.scene()
    await tavern.gm("npc add", name="Rat", stats="reflexes 1, claws", count=2)
    await tavern.gm("npc add", name="Rat", stats="claws")
    assert all(f"Rat {number}" in text_of(tavern.tracker()) for number in (1, 2, 3))


async def test_joining_twice_does_not_advise_leaving(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    said = await tavern.ann.is_refused("scene join")
    assert "Kael is already in this scene" in said
    assert "/scene remove" not in said
