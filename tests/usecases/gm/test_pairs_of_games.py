"""Two games that differ only in their secrets show a player just the same."""

import random
import re
from hashlib import sha256

import pytest

from tests.tavern import open_tavern, selects, text_of
from tests.tools.monkey.world import controls_in
from tests.usecases.gm.onlooker import suggested, whole_story

STEPS = 14
HALL = ["#" * 9, "#.......#", "#.@..=..#", "#.......+", "#....!..#", "#" * 9]
"""The party's room. Its door is locked, and what lies beyond differs between the games."""
BEYOND = 5
NIGHT_HALL = ["#" * 9, "#.......v", "#.@..=..v", "#.......v", "#....!..v", "#" * 9]
"""A chasm takes the place of its east wall, so that only the dark hides what lies beyond."""
NAMES = ("Wolf", "Goblin", "Thug", "Guard")
LOOKS = [
    ("scene show", {}),
    ("map show", {}),
    ("npc list", {}),
    ("sheet list", {}),
    ("sheet show", {}),
    ("sheet show", {"character": "Brom"}),
    ("sheet show", {"character": "Wolf"}),
    ("sheet export", {}),
    ("party", {}),
    ("log", {"count": 30}),
    ("recap", {}),
    ("odds", {"target": "Goblin"}),
    ("attack", {"target": "Wolf"}),
    ("attack", {"target": "Goblin"}),
    ("roll", {"test": "stamina", "tn": 7}),
    ("move", {"to": "L3"}),
    ("move", {"to": "lair"}),
    ("move", {"to": "H4"}),
    ("map door", {"at": "I4", "state": "open"}),
    ("scene next", {}),
]


def grid(secret, near):
    beyond = ["".join(secret.choices("....#=~:", k=BEYOND - 2)) for _ in HALL[2:]]
    rows = ["#" * (BEYOND - 2), *beyond, "#" * (BEYOND - 2)]
    # The first column beyond stays clear, so that there is always somewhere to stand.
    return " ".join(
        f"{hall}{'#' if n in {0, 5} else '.'}{row}#"
        for n, (hall, row) in enumerate(zip(near, rows, strict=True))
    )


class Secrets:
    """What the GM does behind the screen, which the two games draw differently."""

    def __init__(self, tavern, seed, *, on_a_map, by_night):
        self.tavern, self.chance, self.on_a_map = tavern, random.Random(seed), on_a_map
        self.by_night = by_night
        self.made = []

    async def some(self):
        deeds = [self.hidden_foe, self.note, self.effect, self.roll, self.stage, self.harm]
        deeds += [self.fogged_foe, self.fogged_foe, self.spot, self.paint] * self.on_a_map
        if self.on_a_map:
            deeds += [self.shroud] if self.by_night else [self.shroud, self.flame]
        for deed in self.chance.choices(deeds, k=self.chance.randrange(3)):
            await deed(self.chance.choice((self.tavern.gm, self._by_dm)))

    async def _by_dm(self, command, **options):
        said = await self.tavern.gm.dm(command, **options)
        assert not said.refused, said

    def _word(self):
        return "".join(self.chance.choices("bdfgkl", k=5))

    def _square(self):
        return f"J{self.chance.randrange(2, 6)}"

    async def _add(self, gm, **options):
        template = self.chance.choice(NAMES)
        name = self.chance.choice((template, self._word()))
        count = self.chance.choice((1, 1, 2))
        await gm("npc add", name=name, template=template, count=count, **options)
        self.made += [name] if name != template else []

    async def hidden_foe(self, gm):
        await self._add(gm, hidden=True, **({"at": self._square()} if self.on_a_map else {}))

    async def fogged_foe(self, gm):
        await self._add(gm, at=self._square())

    async def stage(self, gm):
        await self._add(gm, encounter=self._word())

    async def harm(self, gm):
        if self.made:
            level = self.chance.choice(("minor", "severe", "critical"))
            await gm("harm wound", target=self.made.pop(), level=level)

    async def note(self, gm):
        await gm("npc set", target="Bandit", gm_note=self._word())

    async def effect(self, gm):
        target = self.chance.choice(("Kael", "Brom", "Bandit"))
        await gm("gm effect", name=self._word(), target=target, custom=True, secret=True)

    async def roll(self, gm):
        await gm("roll", test="stamina", character="Kael", secret=True, note=self._word())

    async def spot(self, gm):
        await gm("scene place", spot=self.chance.choice(("lair", self._word())), at=self._square())

    async def paint(self, gm):
        await gm("map paint", terrain=self.chance.choice(("rough", "water")), at="K2:L3")

    async def shroud(self, gm):
        brush = self.chance.choice(("smoke", "darkness", "clear air"))
        await gm("map paint", terrain=brush, at=self._square())

    async def flame(self, gm):
        """A light behind the locked door."""
        brush = self.chance.choice(("campfire", "fire", "good light", "dim light"))
        await gm("map paint", terrain=brush, at=self._square())


async def shown(message):
    options = [(o["label"], o.get("description")) for s in selects(message) for o in s["options"]]
    files = [sha256(await file.read()).hexdigest() for file in message.attachments]
    # Discord's own ids and times count every message, even those that the player cannot see.
    return re.sub(r"\d{10,}", "#", f"{text_of(message)} {options}"), files


async def everything_shown(tavern, player):
    places = [tavern.channel, *tavern.channel.threads, player.user.dm_channel]
    return [await shown(m) for place in places for m in place.history(viewer=player.user)]


async def take_a_step(tavern, chance):
    """The same in both games, so long as they have shown the same."""
    player = chance.choice((tavern.ann, tavern.bob))
    card = tavern.turn_card()
    if chance.random() < 0.4:
        command, options = chance.choice(LOOKS)
        await player.tries(command, **options)
    elif not selects(card) or chance.random() < 0.25:
        await tavern.gm("scene next")
    else:
        player = tavern.ann if "Kael" in card.embeds[0].title else tavern.bob
        controls = controls_in([row.to_dict() for row in card.components])
        _, custom_id, value = chance.choice([x for x in controls if x[0] != "Undo"])
        if value is None:
            await player.member.click(card, custom_id=custom_id)
        else:
            await player.member.select(card, [value], custom_id=custom_id)


async def play(path, seed, secret_seed, light="day"):
    """What each player has been shown after every step, and what the GM has."""
    chance, on_a_map, seen = random.Random(seed), seed % 3 > 0, []
    by_night = light == "none"
    async with open_tavern(path) as tavern:
        secrets = Secrets(tavern, secret_seed, on_a_map=on_a_map, by_night=by_night)
        await tavern.heroes()
        await tavern.gm("npc add", name="Bandit", template="Thug")
        await tavern.scene("Kael", "Bandit", "Brom")
        if light != "day":
            await tavern.gm("scene situation", situation="total darkness")
        if light == "torch":
            await tavern.ann("sheet item", name="Torch", count=2)
            await tavern.ann("act", action="Light")
        if on_a_map:
            near = NIGHT_HALL if by_night else HALL
            await tavern.gm.dm("map start", grid=grid(secrets.chance, near), map="Hall")
        if on_a_map and not by_night:
            await tavern.gm.dm("map door", at="I4", state="locked")
        for step in range(STEPS + 1):
            await secrets.some()
            tavern.dice.seed(f"{seed} {step}")
            await (take_a_step(tavern, chance) if step < STEPS else tavern.gm("scene end"))
            seen.append([await everything_shown(tavern, who) for who in (tavern.ann, tavern.bob)])
            if step % 7 == 0:
                seen.append(await suggested(tavern, tavern.ann))
        for command, options in LOOKS:
            await tavern.ann.tries(command, **options)
        seen.append(await everything_shown(tavern, tavern.ann))
        seen.append(await whole_story(tavern.ann))
        return seen, tavern.gm.sees()


@pytest.mark.parametrize(
    ("seed", "light"),
    [*((seed, "day") for seed in range(6)), (7, "none"), (8, "none"), (9, "torch"), (10, "torch")],
)
async def test_a_player_is_shown_the_same_whatever_the_secrets(tmp_path, seed, light):
    games = [await play(tmp_path / f"{n}.db", seed, f"{seed} {n}", light) for n in range(2)]
    for_players, for_the_gm = zip(*games, strict=True)
    assert for_the_gm[0] != for_the_gm[1]
    for first, second in zip(*for_players, strict=True):
        assert first == second
