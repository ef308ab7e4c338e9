"""A card has the outcome, and Details has the arithmetic."""

import pytest


def lines(said):
    [embed] = said.message.embeds
    return [embed.title, *embed.description.split("\n"), *filter(None, [embed.footer.text])]


async def test_an_attack_takes_four_lines_and_names_its_stand_ins(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    tavern.load(3, 7, 2)
    said = await tavern.ann("attack", target="Brom", weapon="Bow")
    assert len(lines(said)) <= 4
    assert lines(said)[-1].startswith("Kael: 2 of 7 AP left · † stand-ins: ")
    details = await tavern.bob.press(said, "Details")
    assert ("† stand-ins: " in details, "2 Reflexes + 2 Archery" in details) == (True, True)


async def test_a_group_gets_one_line_and_so_does_each_hero(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Thug", count=3)
    await tavern.scene("Thug", "Kael", "Brom")
    tavern.load(2, 9, 2, 9, 2, 9)
    group = await tavern.gm("attack", character="Thug", target="party")
    assert group.message.embeds[0].description == "Thugs 1 to 3 attack: 3 misses"
    horror = await tavern.gm("horror", horror="1")
    assert len(horror.message.embeds[0].description.split("\n")) == 2


async def test_setup_can_keep_full_cards(tavern):
    await tavern.heroes()
    await tavern.full_cards()
    assert "2 Reflexes + 2 Archery" in await tavern.ann("roll", test="archery")


async def test_a_players_private_card_has_no_button_that_only_a_gm_can_use(tavern):
    await tavern.heroes()
    den = tavern.private_channel("den", tavern.ann)
    await tavern.scene("Kael", "Brom")
    tavern.load(2, 9)
    assert "Undo" not in (await tavern.ann("attack", where=den, target="Brom")).buttons


@pytest.mark.parametrize(
    ("topic", "title"),
    [
        ("AP", "Action Points"),
        ("TN", "Target Number"),
        ("margin", "Margin"),
        ("critical threshold", "Critical Threshold"),
        ("advantage", "Advantage"),
        ("initiative", "Initiative"),
        ("epic failure", "Epic Failure"),
        ("incorporeal", "Incorporeal entities"),
    ],
)
async def test_rules_explains_the_basics(tavern, topic, title):
    assert (await tavern.ann("rules", topic=topic)).text.startswith(title)


@pytest.mark.parametrize("options", [{}, {"action": "Grapple"}, {"test": "deceit"}])
async def test_odds_against_a_closed_npc_need_no_tn_and_leak_nothing(tavern, options):
    await tavern.heroes()
    await tavern.gm("npc add", name="Foe", stats="club")
    feeble = await tavern.ann("odds", target="Foe", **options)
    await tavern.gm("sheet edit", character="Foe", stats="ppp 4, armed combat 5, deceit 5, buckler")
    assert (await tavern.ann("odds", target="Foe", **options)).text == feeble.text
    assert all(f"{foe} foe" in feeble for foe in ("weak", "ordinary", "skilled"))
