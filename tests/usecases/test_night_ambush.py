"""Two riders come down a dark road by the light of one torch, and archers are waiting."""

from tests.tavern import labels

ROAD = " ".join([f"@{'.' * 28}!", *["." * 30] * 7])


async def ride_out(tavern):
    """Kael is up, with a torch. Both heroes are mounted, and a Poacher lurks 100 ft away."""
    gm = tavern.gm
    await tavern.heroes()
    await tavern.ann("sheet item", name="Torch", count=1)
    await tavern.scene("Kael", "Brom")
    await gm("scene situation", situation="total darkness")
    await gm("map start", grid=ROAD)
    for rider, horse, at, beside in (("Kael", "Bay", "A1", "B1"), ("Brom", "Gray", "A4", "B4")):
        await gm("scene place", target=rider, at=at)
        await gm("npc add", name=horse, template="Horse", side="party", at=beside, initiative=1)
        await gm("act", character=rider, action="Mount", target=horse, force=True)
    await gm.dm("npc add", name="Poacher", stats="archery 3, bow", at="V2", initiative=2)
    await tavern.ann("act", action="Light")


async def test_a_night_ambush_on_riders_by_torchlight(tavern):
    ann, bob, gm = tavern.ann, tavern.bob, tavern.gm
    await ride_out(tavern)
    assert not [label for label in labels(tavern.turn_card()) if label.startswith("Attack")]
    await ann.press(tavern.turn_card(), "End turn")
    await bob.press(tavern.turn_card(), "End turn")

    # The torch shows the horse to the archer, and does not show the archer to anyone.
    shot = await gm.dm("attack", character="Poacher", target="Bay", dice="11 4")
    assert "vs TN 4: hit" in shot
    await gm.press(shot, "Reveal outcome only")
    assert "Bay is unconscious" in ann.sees(tavern.here)
    assert await tavern.conditions("Kael") == ["prone"]
    assert "Poacher" not in ann.sees() + bob.sees()

    # Brom has no light, so riding close finds nothing until Kael's torch comes up too.
    await tavern.restart()
    await gm("scene next")
    await gm("scene place", target="Brom", at="Q4")
    assert "Poacher" not in await bob("map show")
    await gm("scene place", target="Kael", at="P2")
    assert "Poacher: V2" in await bob("map show")
    assert "in dim light" in await bob("map show")


async def test_riders_take_their_torch_into_a_chase(tavern):
    await ride_out(tavern)
    await tavern.gm("scene place", target="Poacher", at="H2")
    await tavern.gm("chase start", quarry="Poacher", pursuers="Kael")
    assert "Visibility Distance: 13 yd" in await tavern.gm("chase show")
    await tavern.gm("chase round")
    assert "Visibility Distance: 13 yd" in await tavern.gm("chase show")
    assert "Lights: B1" not in await tavern.gm("map show")
