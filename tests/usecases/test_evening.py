"""One whole evening at the table, from blank sheets to the recap."""

from tests.tavern import text_of


async def test_an_evening_of_play(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await gm("setup", gm=gm.member)
    await ann("sheet create", name="Kael", stats="ppp 1, reflexes +2, speed 2, armed combat 2")
    await ann("sheet equip", items="sword, gambeson")
    await bob("sheet create", name="Brom", stats="ppp 2, strength 2, unarmed combat 2")

    tavern.load(6)
    assert "= 9 vs TN 9: success" in await ann("roll", test="armed combat", tn=9)

    thread = await tavern.scene()
    tavern.load(10)
    assert "Initiative 12" in await ann("scene join")
    tavern.load(7)
    await bob.press(tavern.tracker(), "Join")
    await gm("npc add", name="Bandit", stats="armed combat 1, sword", count=2, initiative=3)
    assert f"<@{ann.id}>" in await gm("scene next")

    # Kael's 12 beats the bandit's 5 with room for any maneuver. Then the bot restarts.
    tavern.load(9, 4)
    hit = await ann("attack", target="bandit 1")
    assert hit.buttons[:6] == ["Strike", "Disarm", "Trip", "Push Back", "Feint", "Insult"]
    await tavern.restart()
    tavern.load(10, 2)
    killed = await ann.press(thread, "Strike")
    assert "Kael kills Bandit 1\nUpper torso, Critical" in killed
    assert "5 of 7 AP" in text_of(tavern.tracker())
    await ann.press(tavern.tracker(), "End turn")

    # A front Grapple needs a margin of 3: 1d12 (3) + 6 against a 6.
    tavern.load(3, 6)
    assert "Grappled" in await bob("grapple", target="bandit 2")
    await bob("scene next")

    # The bandit's 11 + 1 beats Brom's 2 + 4, and reaches the sword's Critical Threshold.
    felled = await gm("attack", target="Brom", dice="11 2 12")
    assert "Critical wound, Head: R.A.D. due" in felled
    assert await tavern.conditions("Bandit 2") == []
    await gm("undo")
    assert await tavern.wounds("Brom") == []
    assert await tavern.conditions("Bandit 2") == ["grappled"]
    await gm("attack", target="Brom", dice="11 2 12")
    tavern.load(3)
    assert "Brom is dead" in await bob("rad")

    # Impaired is TN 8, and meeting it takes one level off.
    await gm("horror", horror="Sorrow of Death", level="impaired", dice="8")
    assert await tavern.wounds("Kael", "mental") == ["shaken"]

    # At Double-Time the bandit covers 9 yd a round, and Kael 18.
    await gm("chase start", quarry="Bandit 2", pursuers="Kael", gap=9)
    assert "reaches Bandit 2" not in (await gm("chase show"))
    assert "Kael covers 18 yd and reaches Bandit 2" in await gm("chase round")
    await gm("chase end")

    recap = await gm("scene end")
    assert "Brom: dead" in recap
    assert "Kael attacks Bandit 1" in (await recap.file()).decode()
    assert (await tavern.sheet("Brom"))["status"] == "dead"
    assert "Brom" in await ann("sheet memorial")
    assert "Bandit" not in await gm("sheet list")
