async def test_three_evenings_leave_nothing_on_paper(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob

    # The first: a fight with a house maneuver, loot, a prisoner and a lost arm.
    await gm("tables action", name="Pommel Strike", surcharge=2, condition="Unconscious")
    await tavern.scene("Kael", "Brom", name="The Ford")
    await gm("npc add", name="Bandit", stats="sword, gambeson", initiative=1)
    await gm("sheet item", name="Silver", count=30, character="Bandit")
    tavern.load(11, 2)
    await ann.press(await ann("attack", target="Bandit"), "Pommel Strike")
    await gm("gm effect", name="Bound", target="Bandit")
    await gm("harm wound", target="Kael", level="minor")
    await gm("harm wound", target="Brom", level="critical", location="Left Shoulder & Arm")
    await gm.press(await gm("rad", character="Brom", dice="11"), "Loss of Arm")
    ended = await gm("scene end")
    await gm.press(ended, "Take the loot")
    await gm.press(ended, "Keep Bandit")

    # The second: downtime.
    await tavern.restart()
    tavern.here = tavern.channel
    await gm.press(await gm("rest", months=13), "Confirm")
    await bob("give", item="Sword", character="party", to="Brom")
    await gm("sheet item", name="Silver", add=-12, character="party store")
    await bob("sheet prosthetic", name="Hook", injury="Loss of Arm")
    await ann("party", note="The bandit knows the way")
    brom = await tavern.sheet("Brom")
    assert (await tavern.wounds("Kael"), brom["conditions"]) == ([], [])
    assert [wound["level"] for wound in brom["physical_trauma"] + brom["mental_trauma"]] == [
        "critical",
        "impaired",
    ]
    assert await tavern.conditions("Bandit") == ["bound"]

    # The third: a death, and what it leaves.
    await tavern.scene("Kael", "Brom", "Bandit", name="The Lair")
    await gm("harm fall", target="Kael", feet=90)
    await gm("rad", character="Kael", dice="1")
    await gm("give", item="Bow", character="Kael", to="party")
    await gm("scene end")
    await gm("sheet item", name="Experience", add=100, each=True)
    assert "Roll Against Death, in The Lair" in await bob("sheet memorial")
    party = await bob("party")
    assert all(fact in party for fact in ("month 14", "Silver ×18", "Bow", "knows the way"))
    assert (await tavern.sheet("Brom"))["items"][0]["count"] == 100
