"""How much a player or a GM must do, and how much is posted, counted on simcord."""

import statistics

from tests.tavern import Said, labels, open_tavern, text_of


class Counted:
    """A person whose taps are counted."""

    def __init__(self, person):
        self.person, self.taps = person, 0

    async def press(self, source, label):
        self.taps += 1
        return await self.person.press(source, label)

    async def choose(self, source, label):
        self.taps += 2  # One opens the select.
        return await self.person.choose(source, label)

    def take(self):
        taps, self.taps = self.taps, 0
        return taps


async def _players_turn(tavern, player):
    tavern.load(4, 7, 10)
    await _attack(tavern, player)
    taps = player.take()
    await player.press(tavern.turn_card(), "End turn")
    return taps


async def _attack(tavern, player):
    card = tavern.turn_card()
    await player.press(card, next(label for label in labels(card) if label.startswith("Attack ")))


async def three_attacks_on_one_foe(folder):
    """A whole turn, against a foe who is not the obvious one."""
    async with open_tavern(folder / "three.db") as tavern:
        await tavern.heroes()
        await tavern.gm("npc add", name="Guard", count=2)
        await tavern.scene("Kael", "Guard")
        ann = Counted(tavern.ann)
        tavern.load(*(2, 11) * 3)
        await ann.choose(tavern.turn_card(), "Guard 2")
        for _ in range(2):
            await _attack(tavern, ann)
        assert text_of(tavern.turn_card()).count("attacks Guard 2") == 3
        await ann.press(tavern.turn_card(), "End turn")
    return ann.take()


async def _foes_turn(tavern, gm, one_by_one=0):
    panel = await gm.press(tavern.turn_card(), "Run turn")
    for _ in range(one_by_one):
        panel = await gm.choose(panel, "Hero")
    if not one_by_one:
        panel = await gm.press(panel, "All attack")
    await gm.press(panel, "End turn")
    return gm.take()


async def round_of_four_against_eight(folder):
    """The foes come in groups of three, three and two."""
    async with open_tavern(folder / "round.db") as tavern:
        players = [tavern.ann, tavern.bob, tavern.seat("cal"), tavern.seat("dee")]
        for number, player in enumerate(players, 1):
            await player("sheet create", name=f"Hero {number}", hero="Soldier")
        for name, count in (("Guard", 3), ("Thug", 3), ("Goblin", 2)):
            await tavern.gm("npc add", name=name, count=count)
        thread = await tavern.scene(
            "Hero 1", "Hero 2", "Hero 3", "Hero 4", "Guard", "Thug", "Goblin"
        )
        before, gm = len(thread.history(viewer=tavern.ann.user)), Counted(tavern.gm)
        attacks = [await _players_turn(tavern, Counted(player)) for player in players]
        as_a_group = await _foes_turn(tavern, gm)
        one_by_one = await _foes_turn(tavern, gm, one_by_one=3)
        await _foes_turn(tavern, gm)
        posted = len(thread.history(viewer=tavern.ann.user)) - before
    return max(attacks), as_a_group, one_by_one, posted


async def lines_on_an_attack(folder, attacks=100):
    """The median, with the title and the footer."""
    async with open_tavern(folder / "lines.db") as tavern:
        await tavern.heroes()
        await tavern.scene("Kael", "Brom")
        counts = []
        for number in range(attacks):
            weapon = "Bow" if number % 2 else "Sword"
            [card] = (await tavern.ann("attack", target="Brom", weapon=weapon)).message.embeds
            counts.append(1 + len(card.description.split("\n")) + bool(card.footer.text))
            await tavern.gm("undo")
    return statistics.median(counts)


async def to_a_first_roll(folder):
    async with open_tavern(folder / "first.db") as tavern:
        await tavern.env.bot.on_guild_join(tavern.env.bot.get_guild(tavern.guild.id))
        ann = Counted(tavern.ann)
        form = await ann.choose(await ann.press(tavern.channel, "Make a character"), "Archer")
        sheet = Said(await tavern.ann.member.submit_modal(form.result, {"name": "Mira"}))
        assert "Mira: Archery" in await ann.choose(sheet, "Archery")
    return ann.take() + 1  # Sending the form is a tap too.
