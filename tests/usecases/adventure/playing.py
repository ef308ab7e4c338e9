"""Playing the adventure as a newcomer would: by taps, with nothing typed but a name."""

import re

from tests.tavern import Said, choices, labels, selects, text_of

FIRST = (
    "Roll Against",
    "Try again",
    "Tackle",
    "Strike",
    "Take the loot",
    "Explore",
    "Go for them",
    "Open the",
    "Light",
    "Next round",
)
"""The buttons to press on sight, the most urgent first."""


async def name_a_hero(person, menu, hero, name):
    form = await person.choose(menu, hero)
    return Said(await person.member.submit_modal(form.result, {"name": name}))


async def set_out(tavern, hero="Soldier", person=None):
    person = person or tavern.ann
    menu = await person.press(await person("help", where=tavern.channel), "Play the adventure")
    said = await name_a_hero(person, menu, hero, "Hild")
    assert not said.refused, said
    tavern.here = tavern.channel.threads[-1]


def card(tavern):
    """The newest exploring card or turn card."""
    public = (m for m in tavern.here.history()[::-1] if m.embeds and not m.flags.ephemeral)
    return next(m for m in public if re.match(r"Exploring|Round \d+:", m.embeds[0].title or ""))


def is_over(tavern):
    return any("Recap" in text_of(message) for message in tavern.here.history()[-2:])


def _controls(tavern):
    """The newest card, and whatever has been posted under it."""
    newest = card(tavern)
    return [m for m in tavern.here.history()[::-1] if m.id >= newest.id and not m.flags.ephemeral]


def _ways_on(message):
    options = (option for select in selects(message) for option in select["options"])
    return [x["label"] for x in options if "nexplored" in x.get("description", "")]


class Player:
    def __init__(self, *people, talks=True):
        self.people, self.tavern, self.talks = people, people[0].tavern, talks
        self.tried, self.taps, self.retries = set(), 0, 0

    async def until(self, is_there, most=400):
        while not is_there(self.tavern):
            self.taps += 1
            assert self.taps < most, self.tavern.ann.sees(self.tavern.here)[-3000:]
            await self.tap()

    async def reach(self, title):
        await self.until(lambda tavern: title in card(tavern).embeds[0].title)

    def _whose(self, message):
        called = (x for x in self.people if f"<@{x.id}>" in message.content)
        return next(called, self.people[0])

    async def _first_try(self, message, label):
        """A tap that is refused is not made again until something has changed."""
        key = message.id, text_of(message), label
        if key in self.tried:
            return False
        self.tried.add(key)
        self.retries += label == "Try again"
        return not (await self._whose(message).press(message, label)).refused

    async def tap(self):
        for wanted in FIRST:
            for message in _controls(self.tavern):
                for label in (x for x in labels(message) if wanted in x):
                    if await self._first_try(message, label):
                        return
        newest = card(self.tavern)
        if newest.embeds[0].title.startswith("Exploring"):
            await self._explore(newest)
            return
        attack = next((x for x in labels(newest) if x.startswith("Attack ")), None)
        is_a_chase = "yd behind" in text_of(newest) or "Pike" in (attack or "")
        if attack and not is_a_chase and await self._first_try(newest, attack):
            return
        assert await self._first_try(newest, "End turn"), text_of(newest)

    async def _explore(self, newest):
        person, title = self.people[0], newest.embeds[0].title
        talk = [x for x in selects(newest) if x["placeholder"] == "Talk…" and self.talks]
        if talk:
            said = await person.choose(newest, talk[0]["options"][0]["label"], "Talk")
        elif title not in self.tried:
            self.tried.add(title)
            said = await person.press(newest, "Search")
        else:
            home = [x for x in choices(newest) if x.startswith("Path")]
            said = await person.choose(newest, [*home, *_ways_on(newest)][0], "Go")
        assert not said.refused, said
