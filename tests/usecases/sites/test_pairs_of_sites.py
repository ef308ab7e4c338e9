"""Two sites that differ only in what the party has not found show a player just the same."""

import random

import pytest

from tests.tavern import labels, open_tavern
from tests.tools.monkey.world import controls_in
from tests.usecases.gm.onlooker import suggested
from tests.usecases.gm.test_pairs_of_games import everything_shown
from tests.usecases.sites import barrow

STEPS = 16
NEVER = 50
"""A TN that no roll here meets."""
KNOWN = ["#############", "#@..#.......#", "#...+.......+", "#...#.......#"]
"""The Porch and the Hall. The door at M3 is locked, and below them the two sites differ."""
CORNERS = ("D2", "D4", "F2", "F4", "L2", "L4")
"""No walk that a card offers leads over these, though a follower may stand on one."""
TYPED = [
    ("map show", {}),
    ("scene show", {}),
    ("npc list", {}),
    ("party", {}),
    ("log", {"count": 30}),
    ("act", {"action": "Search"}),
    ("move", {"to": "Lair"}),
    ("move", {"to": "Room 3"}),
    ("move", {"to": "H5"}),
    ("map door", {"at": "H5"}),
    ("map door", {"at": "C5"}),
    ("act", {"action": "Make Trap Safe"}),
]
LEFT_ALONE = {"Undo", "Pick the lock", "Force the lock", "Fight (GM)"}


def site_file(secret, light):
    def word():
        return "".join(secret.choices("bdfgkl", k=5))

    doors = secret.sample("BCDGHIJ", secret.randrange(3))
    wall = "".join("+" if column in doors else "#" for column in "ABCDEFGHIJKLM")
    cellar = "#" + "".join(secret.choices("..:~", k=10)) + ".#"
    rows = [*KNOWN, wall, "#" + "." * 11 + "#", cellar, "#" * 13]
    beyond = ["###", "..#", "..#", secret.choice(("..#", "###")), *["###"] * 4]
    grid = "\n".join(map("".join, zip(rows, beyond, strict=True)))
    parts = [
        f'name = "Pair"\nlight = "{light}"\nstory = "{word()}"\ngrid = """\n{grid}\n"""',
        f'[rooms.Porch]\nat = "B2"\ntext = "Roots."\ngm_note = "{word() * secret.randrange(2)}"',
        f'[rooms.Hall]\nat = "H3"\ngm_note = "{word() * secret.randrange(2)}"',
        secret.choice(("", 'horror = "Loss of Faith"')),
        f'[rooms.{secret.choice(("Lair", word()))}]\nat = "L6"\ntext = "{word()}"',
        f'light = "{secret.choice(("good", "dim", "dark"))}"',
        f"foes = {{ Wolf = {secret.randrange(1, 4)} }}",
        f'[[doors]]\nat = "M3"\nlocked = {secret.randrange(5, 20)}\nkey = "{word()}"',
        f'[[containers]]\nat = "I2"\nlocked = {secret.randrange(5, 20)}',
        f"items = {{ {word()} = 2 }}",
        f'[[containers]]\nat = "{secret.choice(CORNERS)}"\nname = "{word()}"\nsecret = {NEVER}',
        *(f'[[doors]]\nat = "{column}5"\nsecret = {NEVER}' for column in doors),
        *(
            f'[[traps]]\nat = "{at}"\nname = "{word()}"\nfind = {NEVER}\nfall = 30'
            for at in secret.sample(CORNERS, secret.randrange(4))
        ),
        secret.choice(("", '[[foes]]\nname = "Thug"\nat = "O2"', '[[stairs]]\nat = "O3"')),
    ]
    return "pair.toml", "\n".join(parts).encode()


async def take_a_step(tavern, chance):
    player = chance.choice((tavern.ann, tavern.bob))
    if chance.random() < 0.3:
        command, options = chance.choice(TYPED)
        await player.tries(command, **options)
        return
    card = barrow.card(tavern)
    controls = controls_in([row.to_dict() for row in card.components])
    _, custom_id, value = chance.choice([x for x in controls if x[0] not in LEFT_ALONE])
    if value is None:
        await player.member.click(card, custom_id=custom_id)
    else:
        await player.member.select(card, [value], custom_id=custom_id)


async def play(path, seed, secret_seed, light):
    chance, seen = random.Random(seed), []
    async with open_tavern(path) as tavern:
        await tavern.heroes()
        await tavern.ann("sheet item", name="Lantern")
        await tavern.gm("site create", file=site_file(random.Random(secret_seed), light))
        await barrow.visit(tavern, "Pair")
        if "Light" in labels(barrow.card(tavern)):
            await barrow.tap(tavern.ann, "Light")
        for step in range(STEPS):
            tavern.dice.seed(f"{seed} {step}")
            await take_a_step(tavern, chance)
            seen.append(await everything_shown(tavern, tavern.ann))
        await tavern.gm("scene next")
        await tavern.gm("scene mode", talk=True)
        seen.append(await suggested(tavern, tavern.ann))
        await tavern.gm("scene end")
        seen += [await everything_shown(tavern, player) for player in (tavern.ann, tavern.bob)]
        return seen, tavern.gm.sees()


@pytest.mark.parametrize(
    ("seed", "light"), list(enumerate(("good", "good", "dim", "dark", "dark")))
)
async def test_a_player_is_shown_the_same_whatever_the_site_hides(tmp_path, seed, light):
    games = [await play(tmp_path / f"{n}.db", seed, f"{seed} {n}", light) for n in range(2)]
    for_players, for_the_gm = zip(*games, strict=True)
    assert for_the_gm[0] != for_the_gm[1]
    for first, second in zip(*for_players, strict=True):
        assert first == second
