"""Seeded fights on the ready-made maps, to check the tactics.

    uv run python -m tests.tools.fights sound [fights] [first seed]
    uv run python -m tests.tools.fights mirror [fights] [first seed]

`sound` plays 1,000 with mixed casts: each must end, with no order refused and nobody idle.
`mirror` plays 1,000 between like sides, one on its tactics and one on All attack.
"""

import random
import sys
from collections import Counter
from functools import cache

from bot.formats import map_grid, statline
from bot.formats.map_files import MapFile
from bot.rules.actions import groups, menu
from bot.rules.autoplay import Autoplay
from bot.rules.core import distance, routes
from bot.rules.forecast.rehearsal import MOST_ROUNDS, Rehearsal
from bot.rules.forecast.snapshot import Snapshot
from bot.rules.forecast.tally import Tally
from bot.rules.game import Game
from bot.rules.harm import rad
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.events import Began
from bot.rules.model.maps import SceneMap
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import stock_tables
from bot.rules.rounds import battle_map, turns
from bot.text.refusal import Refusal

CAST = statline.ready_made("heroes") | statline.starter_npcs()
HEROES = list(statline.ready_made("heroes"))
FOES = [*statline.ready_made("foes"), "Serpent", "Carrion Hawk", "Tuskback"]
MAPS = list(map_grid.ready_made())
MIXED = [
    ("Soldier", "Archer", "Rogue"),
    ("Guard", "Guard", "Poacher", "Poacher"),
    ("Thug", "Thug", "Poacher", "Captain"),
    ("Soldier", "Archer", "Archer", "Pilgrim"),
]


@cache
def _sheet(name):
    sheet = Sheet(name=name)
    statline.apply(sheet, CAST[name]["stats"], stock_tables())
    return sheet


@cache
def _map(name):
    layout = map_grid.read(map_grid.ready_made()[name])
    return MapFile.of(layout), layout.fog


def snapshot(heroes, foes, map_name=None):
    """Starter characters, by name, about to fight on a ready-made map or on none."""
    players = [1] * len(heroes) + [None] * len(foes)
    fighters = [
        Character.from_sheet(_sheet(name), number, player)
        for number, (name, player) in enumerate(zip((*heroes, *foes), players, strict=True), 2)
    ]
    scene = Scene(id=1, name="Arena", incident=1)
    if not map_name:
        return Snapshot(scene=scene, fighters=fighters)
    file, fog = _map(map_name)
    scene.map = SceneMap(key=file.key, name=map_name, fog=fog)
    return Snapshot(scene=scene, fighters=fighters, layout=file.layout)


def tally_of(fight, count, seed=1):
    rehearsal = Rehearsal(fight, random.Random(seed))
    tally = Tally()
    for _ in range(count):
        tally.add(rehearsal.fight())
    return tally


def _has_a_way(play, actor):
    """Whether it could walk up to an enemy, by the true state and not by what it knows."""
    foes = [x for x in play.characters.values() if x.team != actor.team and not x.beaten]
    return any(routes.up_to(play, actor, foe.squares, distance.reach(play)) for foe in foes)


def _did_something(events, actor):
    """Standing ready does not count."""
    deeds = (e for e in events if isinstance(e, Began) and e.subject == actor.id and e.text)
    return any(deed.action != "defensive stance" for deed in deeds)


def _holds_a_door(play, actor):
    return actor.npc and actor.name == "Guard" and battle_map.doors_beside(play, actor)


def faults(seed):
    """What went wrong in one fight."""
    chance = random.Random(seed)
    heroes = chance.choices(HEROES, k=chance.randint(1, 4))
    foes = chance.choices(FOES, k=chance.randint(1, 8))
    play, scene = Rehearsal(snapshot(heroes, foes, MAPS[seed % len(MAPS)]), chance).begin()
    auto = Autoplay(play, scene, rehearsal=True)
    found = []
    while not turns.beaten_sides(play.fighters(scene)):
        if scene.round > MOST_ROUNDS:
            return [*found, f"{seed}: it does not end"]
        actor = play.characters[scene.current[0]]
        is_expected = not (actor.beaten or _holds_a_door(play, actor)) and _has_a_way(play, actor)
        round_number = scene.round
        told = len(play.events)
        assert auto.take_next_turn()
        if is_expected and not _did_something(play.events[told:], actor):
            found.append(f"{seed}: {actor.name} is idle in round {round_number}")
    return found + [f"{seed}: refused: {refusal}" for refusal in auto.refusals]


def _all_attack(play, scene, actor):
    """The button, pressed until it is refused, and then End turn."""
    game = Game(play)
    while not actor.down:
        foes = [x for x in menu.foes(play, actor) if x.team != actor.team]
        if not foes:
            break
        order = menu.attack_on(actor, foes[0]).model_copy(update={"by_gm": True})
        try:
            groups.act_together(play, order, [actor], foes, game.apply)
        except Refusal:
            break
        for character in play.characters.values():
            while character.owed:
                rad.roll(play, character)
    game.end_turn(scene, [actor])


def tactics_win(seed):
    """Both sides are NPCs, with the fog off, and the tactics take each side in turn."""
    chance = random.Random(seed)
    side = chance.choice(MIXED)
    fight = snapshot(side, side, MAPS[seed // 2 % len(MAPS)])
    fight.scene.map.fog = False
    for fighter in fight.fighters:
        fighter.side = fighter.team
        fighter.player = None
    clever = (PARTY, "enemies")[seed % 2]
    play, scene = Rehearsal(fight, chance).begin()
    auto = Autoplay(play, scene, rehearsal=True)
    while not (beaten := turns.beaten_sides(play.fighters(scene))) and scene.round <= MOST_ROUNDS:
        actor = play.characters[scene.current[0]]
        if actor.team == clever:
            auto.take_next_turn()
        else:
            _all_attack(play, scene, actor)
    return bool(beaten) and clever not in beaten


def main(check, fights="1000", first="0"):
    seeds = range(int(first), int(first) + int(fights))
    if check == "sound":
        found = [fault for seed in seeds for fault in faults(seed)]
        print(*found, f"{len(seeds)} fights, {len(found)} faults", sep="\n")
        return bool(found)
    played = Counter(MAPS[seed // 2 % len(MAPS)] for seed in seeds)
    won = Counter(MAPS[seed // 2 % len(MAPS)] for seed in seeds if tactics_win(seed))
    for name, count in played.items():
        print(f"{name}: {won[name] / count:.0%}")
    print(f"Tactics win {won.total() / len(seeds):.1%} of {len(seeds)} fights")
    return won.total() < 0.6 * len(seeds)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
