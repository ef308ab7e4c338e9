"""Mounts, through commands and taps."""

import pytest

from tests.tavern import KAEL, choices, labels, selects, text_of
from tests.usecases.test_void import void


async def stable(tavern, *, placed=True):
    """Kael is up, beside a loose Horse and some way from a Thug."""
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await gm("npc add", name="Horse", initiative=45)
    await gm("npc add", name="Thug", stats="unarmed combat 3, sword", initiative=5)
    for name, at in (
        {"Kael": "D5", "Horse": "E5", "Brom": "A1", "Thug": "T5"}.items() if placed else ()
    ):
        await gm("scene place", target=name, at=at)


async def mounted(tavern, *, placed=True):
    await stable(tavern, placed=placed)
    await tavern.ann("act", action="Mount", target="Horse")


async def steed(tavern, name="Kael"):
    mount = (await tavern.sheet(name)).get("mount")
    return mount and mount["name"]


@pytest.mark.parametrize("placed", [True, False])
async def test_a_player_mounts_a_loose_horse_by_a_tap_and_it_is_theirs(tavern, placed):
    await stable(tavern, placed=placed)
    await tavern.ann.choose(tavern.turn_card(), "Mount", "Other")
    assert await steed(tavern) == "Horse"
    offered = choices(tavern.turn_card())
    assert "Dismount" in offered
    assert "Mount" not in offered
    assert not [label for label in offered if label.startswith("Horse")]
    await tavern.gm("scene next")
    assert "Brom" in tavern.turn_card().embeds[0].title


async def test_a_rider_goes_at_the_horses_speed_and_leaves_it_where_they_dismount(tavern):
    await mounted(tavern)
    await tavern.ann("move", to="Q5")  # 20 yd, where Kael's own Double-Time is 18.
    await tavern.ann("act", action="Dismount")
    assert "Horse: Q5 to R6" in await tavern.gm("map show")
    assert await steed(tavern) is None
    await tavern.ann.undo()
    assert await steed(tavern) == "Horse"


async def test_a_stray_horse_lets_a_hero_walk_up_and_mount(tavern):
    await stable(tavern)
    await tavern.gm("scene place", target="Kael", at="A5")
    said = await tavern.ann("act", action="Mount", target="Horse")
    assert "ntercept" not in said
    assert await steed(tavern) == "Horse"


@pytest.mark.parametrize("command", ["scene remove", "npc remove"])
async def test_a_rider_whose_horse_is_taken_away_is_on_foot(tavern, command):
    await mounted(tavern)
    await tavern.gm(command, **{"target" if command == "npc remove" else "character": "Horse"})
    assert await steed(tavern) is None
    assert await tavern.conditions("Kael") == []


async def test_a_hostile_or_ridden_creature_is_refused(tavern):
    await mounted(tavern, placed=False)
    await tavern.gm("npc add", name="Warg", template="Horse", side="orcs", initiative=1)
    await tavern.gm("scene next")
    assert "not free" in await tavern.bob.is_refused("act", action="Mount", target="Horse")
    assert "hostile" in await tavern.bob.is_refused("act", action="Mount", target="Warg")
    assert "cannot carry" in await tavern.bob.is_refused("act", action="Mount", target="Thug")


@pytest.mark.parametrize("placed", [True, False])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        (
            "act",
            {
                "action": "Trip",
                "character": "Thug",
                "target": "Kael",
                "dice": "11 2",
                "force": True,
            },
        ),
        (
            "act",
            {
                "action": "Push Back",
                "character": "Thug",
                "target": "Kael",
                "dice": "11 2",
                "force": True,
            },
        ),
        ("harm morale", {"target": "Horse", "dice": "2"}),
        ("horror", {"targets": "Horse", "horror": "1", "level": "impaired", "dice": "2"}),
        ("gm effect", {"target": "Horse", "name": "Unconscious"}),
        ("gm effect", {"target": "Kael", "name": "Unconscious"}),
    ],
)
async def test_what_unhorses_a_rider(tavern, command, options, placed):
    await mounted(tavern, placed=placed)
    await tavern.gm(command, **options)
    assert "Kael is unhorsed, and falls 5 ft" in tavern.ann.sees(tavern.here)
    assert "prone" in await tavern.conditions("Kael")
    assert await steed(tavern) is None
    await tavern.gm.undo()
    assert await steed(tavern) == "Horse"


async def test_voiding_the_blow_that_felled_the_horse_puts_its_rider_back(tavern):
    await mounted(tavern)
    card = await tavern.gm(
        "act", action="Trip", character="Thug", target="Horse", dice="11 2", force=True
    )
    assert await steed(tavern) is None
    await void(tavern, card)
    assert await steed(tavern) == "Horse"
    assert await tavern.wounds("Kael") == []


async def test_chase_mount_makes_a_creature_that_can_be_hit(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Guard", stats="bow, archery 3")
    await tavern.ann("chase mount", speed=4, name="Pony")
    await tavern.gm("chase start", quarry="Kael", pursuers="Guard", gap=10)
    tavern.here = tavern.channel.threads[-1]
    await tavern.gm("chase round")
    await tavern.gm("attack", character="Guard", target="Pony", dice="11", force=True)
    assert await tavern.wounds("Pony")
    await tavern.gm("scene end")
    assert await steed(tavern) is None


async def test_chase_mount_finds_a_horse_that_is_there(tavern):
    await stable(tavern)
    await tavern.bob("chase mount", speed=4, name="Horse")
    await tavern.gm("chase start", quarry="Thug", pursuers="party")
    assert await steed(tavern, "Brom") == "Horse"
    assert "Horse 2" not in text_of(tavern.tracker())
    await tavern.bob("chase mount")
    assert await steed(tavern, "Brom") is None


async def test_a_sheet_that_only_names_a_mount_gets_a_creature_in_a_scene(tavern):
    await tavern.ann.brings(KAEL, format=2, mount={"name": "Pony", "speed": 3, "stamina": 2})
    await tavern.scene("Kael")
    assert (await tavern.sheet("Pony"))["attributes"] == {"strength": 5, "speed": 3, "stamina": 2}


async def test_nobody_is_still_riding_after_time_passes(tavern):
    await tavern.heroes()
    await tavern.ann("chase mount", speed=4, name="Pony")
    asked = await tavern.gm("rest", days=14)
    if await steed(tavern):
        await tavern.gm.press(asked, asked.buttons[0])
    assert await steed(tavern) is None


async def test_a_hidden_riders_mount_is_hidden_until_they_are_revealed(tavern):
    await stable(tavern)
    await tavern.gm("npc add", name="Zzqname", stats="sword", hidden=True, at="M9")
    await tavern.gm("chase mount", character="Zzqname", speed=5, name="Zzqsteed")
    await tavern.gm("harm morale", target="Zzqsteed", dice="11")
    await tavern.gm("scene next")
    assert "Zzq" not in tavern.ann.sees() + (await tavern.ann("map show")).text
    await tavern.gm("npc set", target="Zzqname", hidden=False)
    assert "Zzqsteed" in await tavern.ann("map show")


async def test_a_rider_survives_a_restart_an_export_and_an_import(tavern):
    await mounted(tavern)
    await tavern.restart()
    exported = await (await tavern.gm("gm export")).file()
    await tavern.gm("scene end")
    await tavern.gm("gm import", where=tavern.channel, file=("all.json", exported), replace=True)
    tavern.here = tavern.channel.threads[-1]
    await tavern.ann("move", to="Q5")
    assert "Horse: Q5 to R6" in await tavern.gm("map show")


async def test_a_riders_card_offers_the_horses_paces(tavern):
    await mounted(tavern)
    await tavern.gm("scene place", target="Thug", at="P5")  # Within the Horse's Walk of 18 yd.
    options = [o for select in selects(tavern.turn_card()) for o in select["options"]]
    [to_the_thug] = [o["description"] for o in options if o["label"] == "To Thug"]
    assert to_the_thug.startswith("Walk")


async def test_a_starter_horse_is_nobodys_foe(tavern):
    await stable(tavern)
    assert "Horse" not in " ".join(labels(tavern.turn_card()))
    assert "In melee" not in text_of(tavern.tracker())
