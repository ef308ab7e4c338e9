"""Maps are played as their makers meant them."""

import pytest

from bot.rules.ground import cache
from bot.usecases.battle_map import ShowMap
from tests.formats.maps import picture, universal_vtt
from tests.tavern import BROM

SPLIT = [[(4, 0), (4, 1)], [(4, 2), (4, 4)]]
WINDOWED = ("inn.dd2vtt", universal_vtt(walls=SPLIT, windows=[[(4, 1), (4, 2)]]))


async def tokens(tavern):
    scene = tavern.env.bot.dispatcher
    outcome = await scene.handle(tavern.gm.caller("look"), ShowMap())
    return outcome.private.report.tokens


@pytest.fixture
async def inn(tavern):
    """Kael and a goblin face each other through a window."""
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Goblin", initiative=0)
    said = await tavern.gm("map start", file=WINDOWED)
    assert "1 open portal was read as a window" in said
    await tavern.gm("scene place", target="Kael", at="D2")
    await tavern.gm("scene place", target="Goblin", at="E2")
    return tavern


async def test_sight_and_shots_pass_a_window_but_no_walker_or_blow(inn):
    shown = await inn.ann("map show")
    assert "Goblin: E2" in shown
    assert "Window at E2" in shown
    assert "no way" in await inn.ann.is_refused("move", to="F2")
    assert "out of reach" in await inn.ann.is_refused("attack", target="Goblin", weapon="Sword")
    assert "window" in await inn.ann.is_refused("map door", at="E2")
    await inn.ann("attack", target="Goblin", weapon="Bow")


async def test_the_gm_makes_a_window_a_door_and_back(inn):
    await inn.gm("scene place", target="Goblin", at="H4")
    await inn.gm("map door", at="E2", state="open")
    await inn.ann("move", to="E2")
    await inn.gm("map door", at="E2", state="window")
    await inn.ann.is_refused("move", to="D2")


async def test_saving_a_map_says_how_its_portals_were_read(tavern):
    assert "read as a window" in await tavern.gm("map save", name="Inn", file=WINDOWED)


async def test_newcomers_are_put_around_a_pillar(tavern):
    pillar = [(3.1, 1.1), (3.9, 1.1), (3.9, 1.9), (3.1, 1.9), (3.1, 1.1)]
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", file=("hall.dd2vtt", universal_vtt(objects=[pillar])))
    await tavern.gm("scene place", target="Kael", at="B2")
    await tavern.gm("npc add", name="Goblin", count=12, yards=4)
    squares = [token.at.name for token in await tokens(tavern)]
    assert (len(set(squares)), "D2" in squares) == (13, False)
    assert "Nobody can stand" in await tavern.gm.is_refused("scene place", target="Kael", at="D2")


async def test_a_full_map_refuses_one_more_and_a_full_room_spills_over(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", grid="@.+!")
    assert "no free square" in await tavern.gm.is_refused("npc add", name="Goblin", count=4)
    await tavern.gm("npc add", name="Goblin", count=3)
    assert len({token.at for token in await tokens(tavern)}) == 4
    assert "no free square" in await tavern.gm.is_refused("scene add", character="Brom")
    assert "no free square" in await tavern.gm.is_refused("map start", grid="@!")


async def test_tokens_take_their_letters_from_any_alphabet_that_can_be_drawn(tavern):
    names = {"Иван": "И", "Ольга": "О", "Ωmega": "Ω", "émile": "É", "李白": "1", "杜甫": "2"}
    for name in names:
        await tavern.bob.brings(BROM, name=name)
    await tavern.scene(*names)
    await tavern.gm("map start", map="Hall")
    assert [token.label for token in await tokens(tavern)] == list(names.values())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"file": ("a.png", picture()), "grid": "@.!", "columns": 4}, "both a file and a grid"),
        ({"grid": "@.!", "columns": 4}, "Only a picture"),
        ({"map": "Hall", "rows": 4}, "Only a picture"),
        ({"file": WINDOWED, "columns": 4}, "its own size"),
    ],
)
async def test_an_option_that_a_map_has_no_use_for_is_refused(tavern, options, cause):
    await tavern.scene()
    assert cause in await tavern.gm.is_refused("map start", **options)


async def test_a_large_map_is_worked_out_again_outside_the_write_lock(tavern, monkeypatch):
    rows = ["@" + "." * 198 + "!", *["." * 200] * 199]
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", file=("field.txt", "\n".join(rows).encode()))
    cache.floor_plan.cache_clear()
    cache.ground.cache_clear()
    built, build = [], cache.FloorPlan
    lock = tavern.env.bot.dispatcher.database._write_lock
    monkeypatch.setattr(cache, "FloorPlan", lambda x: built.append(lock.locked()) or build(x))
    await tavern.ann("move", to="C1")
    assert built == [False]
    assert [token.at.name for token in await tokens(tavern)] == ["C1"]


async def test_a_long_walk_through_fog_stops_and_says_so(tavern):
    await tavern.heroes()
    await tavern.gm("scene start", fighters="Kael", talk=True)
    tavern.here = tavern.channel.threads[-1]
    await tavern.gm("map start", grid="@" + "." * 119)
    assert "stops for bearings" in await tavern.ann("move", to="DP1")
    assert "stops for bearings" not in await tavern.ann("move", to="DP1")
    assert [token.at.name for token in await tokens(tavern)] == ["DP1"]
