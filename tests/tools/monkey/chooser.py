"""Choosing the next step."""

import random
import re

from discord import AppCommandOptionType as Kind

from tests.tools.monkey.words import (
    ADVENTURE,
    COMMANDS,
    DEN,
    EDGE_INTEGERS,
    EDGE_TEXTS,
    GMS,
    NAMING,
    NORTH,
    OFTEN,
    OPENING,
    PLAIN_INTEGERS,
    PLAYERS,
    SECRET,
    SPARE,
    TABLE,
    TEXTS,
    THEMES,
    VISIT,
    WEIGHTS,
)
from tests.tools.monkey.world import controls_in


class Monkey:
    def __init__(self, runner, seed):
        self.runner, self.world, self.chance = runner, runner.world, random.Random(seed)
        self.typing, self.first_theme = None, seed
        # An even seed types fewer stray options and edge values.
        self.noise = 1 if seed % 2 else 0.3

    async def step(self, number):
        chance, world = self.chance, self.world
        if number < len(OPENING):
            return OPENING[number]
        if number % 200 == 0:
            return ["audit"]
        if chance.random() < 0.01:
            return ["restart"]
        theme = THEMES[(self.first_theme + number // 100) % len(THEMES)]
        visit = VISIT if "site" in theme else "adventure" in theme and ADVENTURE
        if visit and chance.random() < 0.7 and (step := self.explore(number, visit)):
            return step
        if chance.random() < 0.33 and (press := self.press(number)):
            return press
        weights = [WEIGHTS.get(name, 1) * (8 if name.startswith(theme) else 1) for name in COMMANDS]
        command = chance.choices(list(COMMANDS), weights)[0]
        for_gms = command.startswith(("gm", "npc", "tables", "scene", "heal", "harm"))
        as_gm = chance.random() < (0.89 if for_gms else 0.67)
        running, anywhere = world.running(), chance.randrange(len(world.places()))
        where = chance.choices(
            (chance.choice(running[-3:] or [TABLE]), anywhere, TABLE, NORTH, DEN, None),
            (70, 4, 6, 2, 6 if as_gm else 0, 18 if as_gm else 2),
        )[0]
        if command.startswith("campaign") and command not in {"campaign copy", "campaign show"}:
            where = SPARE
        who = world.gm_of(where) if as_gm else chance.choice(PLAYERS)
        if where is not None and world.in_the_den(world.place(where).id):
            who = "gm"
        if where is not None and world.is_archived(where):
            return ["slash", "gm", where, "campaign archive", {"archived": False}]
        if chance.random() < 0.01:
            texts = (*EDGE_TEXTS, *TEXTS["stats"])
            return ["form", who, where, [[chance.randrange(5), chance.choice(texts)]]]
        home = chance.choice((TABLE, TABLE, NORTH))
        if len(running) < 2 and chance.random() < 0.2:
            return ["slash", world.gm_of(home), home, "scene start", {"fighters": "everyone"}]
        if chance.random() < 0.05 and (fallen := world.fallen(home)):
            options = {"character": chance.choice(fallen), "status": "alive"}
            return ["slash", world.gm_of(home), home, "gm set", options]
        options = await self.options(who, where, command)
        checked = chance.random() < 0.15 and (who in GMS or where is not None)
        return ["undone" if checked else "slash", who, where, command, options]

    def explore(self, number, visit):
        """Take the first campaign's party to a site, and there use its newest card."""
        chance, world = self.chance, self.world
        ours = [where for where in world.running() if world.gm_of(where) == "gm"]
        if not (visits := [where for where in ours if world.is_in_a_site(where)]):
            return ["slash", "gm", ours[0], "scene end", {}] if ours else visit
        if chance.random() < (0.06 if visit is VISIT else 0.01):
            command = chance.choice(("scene end", "scene mode", "scene mode"))
            return ["slash", "gm", visits[0], command, {"talk": True} if "mode" in command else {}]
        newest_first = (
            (source, label)
            for source in range(number, max(0, number - 40), -1)
            for message in self.runner.live(source)
            for labels in [[label for label, *_ in controls_in(message.components)]]
            if {"Search", "Go for them", "End turn", "Try again"} & set(labels)
            for label in [chance.choice(labels[: chance.choice((3, len(labels)))])]
        )
        found = next(newest_first, None)
        return found and ["press", chance.choice((*PLAYERS, "gm")), *found]

    def press(self, number):
        chance, world = self.chance, self.world
        reach = chance.choice((1, 2, 4, 12, number))
        how = chance.choices(("press", "press twice", "press as it was"), (5, 3, 2))[0]
        choices = [
            [how, who, source, label]
            for source in range(max(0, number - reach), number)
            for message, as_it_was in self.runner.checks.drawn.get(source, ())
            for label, *_ in controls_in(as_it_was if "was" in how else message.components)
            for who in (*GMS, "gm", *PLAYERS)
            if world.can_see(who, message) and (label != "Undo" or chance.random() < 0.2)
            # It would unseat the GM, or the shared player would stop being one.
            if who in PLAYERS or label != "Delete everything of mine"
        ]
        return chance.choice(choices) if choices else None

    async def options(self, who, where, command):
        chance, options = self.chance, {}
        parameters = sorted(COMMANDS[command].parameters, key=lambda p: p.name != "character")
        rarely = min(0.45, self.noise * 1.6 / max(1, len(parameters)))
        for option in parameters:
            if option.required or chance.random() < OFTEN.get(option.name, rarely):
                options[option.name] = await self.value(who, where, command, option, options)
        if who in GMS:
            self.plant_secrets(where, command, options)
        elif chance.random() < 0.8:
            options = {k: v for k, v in options.items() if k not in {"dice", "force", "secret"}}
        if command == "setup":  # The players must stay players, and the GM the GM.
            options = {k: v for k, v in options.items() if isinstance(v, bool)}
        if command.startswith("campaign"):  # The two campaigns under test must stay as they are.
            options = {
                k: v
                for k, v in options.items()
                if k not in {"campaign", "gm", "gm_name", "category"}
            }
        return {key: value for key, value in options.items() if value is not None}

    def plant_secrets(self, where, command, options):
        chance, names = self.chance, {p.name for p in COMMANDS[command].parameters}
        if command == "npc add" and chance.random() < 0.4:
            name = "Qhid" + "".join(chance.choices("bcdfghjklm", k=3))
            options |= {"name": name, "template": "Guard", "hidden": True}
        if command == "chase start" and chance.random() < 0.5:
            options |= {"pursuers": "enemies", "gap": chance.choice((1, 3, 10))}
        if command == "map start" and chance.random() < 0.7:
            options.pop("file", None)
            options["map"] = chance.choice(("Bridge", "Tavern", "Crypt"))
        if command == "npc add" and (options.get("count") or 0) > 5:
            options["count"] = 3
        if "gm_note" in options:
            options["gm_note"] = "QGMNOTE"
        if {"secret", "note"} <= names and chance.random() < (0.5 if where is None else 0.12):
            options |= {"secret": True, "note": "QSECRETNOTE"}
        in_the_den = where == DEN and command in {"roll", "attack", "act", "grapple"}
        if in_the_den and "secret" not in options:
            options["note"] = "QDENNOTE"
        if "force" in names and chance.random() < 0.6:
            options["force"] = True

    async def value(self, who, where, command, option, filled):
        chance = self.chance
        edge = chance.random() < 0.06 * self.noise
        if option.choices:
            return chance.choice(option.choices).value
        match option.type:
            case Kind.boolean:
                return chance.random() < 0.6
            case Kind.integer:
                return chance.choice(EDGE_INTEGERS if edge else PLAIN_INTEGERS)
            case Kind.number:
                return chance.choice((0.2, 0.5, 1.0, 0.0, -1.0, 1e15, 1e-9))
            case Kind.user:
                return {"user": chance.choice(PLAYERS)} if where is not None else None
            case Kind.role:
                return {"role": 1} if where is not None else None
            case Kind.attachment:
                return self.file(who, command, edge)
        if edge:
            return chance.choice(EDGE_TEXTS)
        if option.autocomplete and (option.name not in TEXTS or chance.random() < 0.7):
            typed = chance.choice(("", "", "", chance.choice("abcdefghiklmprstw")))
            texts = {key: value for key, value in filled.items() if isinstance(value, str)}
            self.typing = ["suggest", who, where, command, option.name, typed, texts]
            offered = await self.runner.suggest(*self.typing[1:])
            offered = [v for v in offered if option.name in NAMING or not SECRET.search(v)]
            if offered:
                many = option.name in {"target", "targets", "items"} and chance.random() < 0.12
                near = offered[:6] if option.name in NAMING and chance.random() < 0.7 else offered
                return ", ".join(chance.choices(near, k=1 + many))
            if not option.required:
                return None
        return chance.choice(TEXTS.get(option.name, ("Something said", "Kael", "2")))

    def file(self, who, command, edge):
        suited = {"sheet import": ".json", "tables upload": ".toml", "site edit": ".toml"}.get(
            command, (".json", ".csv")
        )
        files = [
            (name, text)
            for name, text in self.runner.checks.files.items()
            if (edge or name.endswith(suited))
            and (not SECRET.search(text) or (who, command) == ("gm", "gm import"))
            and not ("Qhid" in text and name.endswith(".csv"))
        ]
        name, text = self.chance.choice(files or [("a.json", '{"name": "Mira"}')])
        numbers = list(re.finditer(r"(?<=: )\d{1,3}\b|(?<== )\d{1,3}\b", text))
        if numbers and self.chance.random() < 0.5:
            at, new = (
                self.chance.choice(numbers),
                self.chance.choice(EDGE_INTEGERS + PLAIN_INTEGERS),
            )
            text = f"{text[: at.start()]}{new}{text[at.end() :]}"
        return {"file": name, "text": text}
