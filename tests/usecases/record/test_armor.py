"""Split hits, and armor from its gaps to its repair."""

from tests.usecases.actions.fighters import acting_as, pair, tns
from tests.usecases.record.keeping import survives_export, undone

MAIL = {"name": "Mail", "layer": "main", "covers": "torso, 7", "ratings": "blades 3, fire 1"}


async def test_a_split_hit_shares_its_points_and_armor_can_stop_a_pass_through(tavern):
    gm = tavern.gm
    await pair(tavern, scene=False)
    await tavern.bob("sheet armor", **MAIL)
    blow = {"level": "critical", "type": "blades", "armor": True}
    await undone(tavern, "Kael", "harm wound", target="Kael", location="3, 4", **blow)
    await gm("harm wound", target="Kael", location="3, 4", split="even", **blow)
    assert await tavern.wounds("Kael") == ["severe", "minor", "moderate", "moderate"]
    await gm("harm wound", target="Brom", location="7, 11", split="pass-through", **blow)
    assert await tavern.wounds("Brom") == []


async def test_armor_wears_where_it_was_struck_until_it_is_repaired(tavern):
    gm = tavern.gm
    await pair(tavern, scene=False)
    await tavern.bob("sheet armor", **MAIL)

    async def cut(location, level="severe"):
        await gm.tries("heal level", target="Brom", level="all")
        said = await gm(
            "harm wound", target="Brom", level=level, type="blades", location=location, armor=True
        )
        return said, await tavern.wounds("Brom")

    critical, _ = await cut("upper torso", "critical")
    await gm.press(critical, "Compromise Mail")
    await undone(
        tavern, "Brom", "harm armor", target="Brom", piece="mail", location="10", type="blades"
    )
    assert (await cut("upper torso"))[1] == ["moderate"]
    assert (await cut("lower torso"))[1] == []
    await gm("harm armor", target="Brom", piece="mail", location="7", broken=True)
    assert (await cut("left arm"))[1] == ["severe"]
    assert "Compromised" in await tavern.bob("sheet show")
    assert await survives_export(tavern, "Brom")
    await undone(tavern, "Brom", "heal repair", target="Brom")
    assert (await cut("left arm"))[1] == []


async def test_aim_finds_what_partial_armor_leaves_bare(tavern):
    await pair(tavern, "sword", "helmet", scene=False)
    kael = acting_as(tavern, "Kael")
    await kael("strike", "Brom", "5 5 12")
    assert await tavern.wounds("Brom") == []
    await tavern.ann("act", action="aim", target="Brom", location="head")
    tavern.load(4, 5)
    await tavern.ann("attack", target="Brom", action="strike", precision="uncovered part")
    assert await tavern.wounds("Brom") == ["moderate"]


async def test_excess_armor_costs_what_the_gm_says_and_discomfort_earns_no_badge(tavern):
    ann = tavern.ann
    await pair(tavern, scene=False)
    assert "doubles a layer" in await ann("sheet equip", items="mail hauberk, brigandine")
    await ann.is_refused("harm discomfort", penalty=0)
    await undone(tavern, "Kael", "harm discomfort", target="Kael", penalty=2, speed_loss=1)
    assert tns(await ann("roll", test="infantry athletics", tn=6)) == [8]
    assert tns(await undone(tavern, "Kael", "harm discomfort", target="Kael", dice="5")) == [6]
    assert await tavern.wounds("Kael", "mental") == ["shaken"]
    assert (await tavern.sheet("Kael"))["horrors"] == []
    assert await survives_export(tavern, "Kael")
