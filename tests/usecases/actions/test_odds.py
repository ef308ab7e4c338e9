"""/odds for the actions that wound without a weapon's edge."""

from tests.usecases.actions.fighters import pair


async def test_the_odds_of_a_slam_a_spell_and_a_potion_name_their_wounds(tavern):
    ann = tavern.ann
    await pair(tavern, "exploding potion", scene=False)
    await ann("sheet spell", name="Dread", level="unstable", type="mental")
    assert "Moderate" in await ann("odds", target="Brom", action="body slam")
    assert "Unstable" in await ann("odds", target="Brom", action="cast")
    assert "Roll Against Death" in await ann("odds", target="Brom")


async def test_a_players_odds_show_nothing_of_a_closed_sheet(tavern):
    await pair(tavern, "exploding potion", scene=False)
    cards = []
    for name, stats in (("Ash", "ppp 0"), ("Elm", "ppp 4, infantry athletics 4, knight kit")):
        await tavern.gm("npc add", name=name, stats=f"{stats}, club")
        cards.append((await tavern.ann("odds", target=name)).text.replace(name, ""))
    assert cards[0] == cards[1]
