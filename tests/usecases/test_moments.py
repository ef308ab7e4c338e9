"""High points look and read like what they are, and routine results stay short."""

import pytest

from bot.ui.cards import groups
from bot.ui.cards.card import Color
from tests.tavern import Said, labels, text_of

KILLING_BLOW = (12, 12, 2, 2, 4, 1)
"""Kael's exploding die, the defense, the Hit Location, and a fatal R.A.D."""


def title(said):
    return said.message.embeds[0].title


async def fight(tavern, count=2):
    await tavern.heroes()
    await tavern.gm("npc add", name="Monk", count=count, stats="ppp 0, club")
    await tavern.ann("sheet edit", always_strike=True)
    await tavern.scene("Kael", "Monk", "Brom")


async def write(person, form, text):
    assert form.result.modal, form
    return Said(await person.member.submit_modal(form.result, {"text": text}))


async def test_a_kill_says_who_killed_whom_and_how(tavern):
    await fight(tavern)
    tavern.load(*KILLING_BLOW)
    said = await tavern.ann("attack", target="Monk 2")
    assert title(said) == "⚔️ Kael kills Monk 2"
    first_line = said.message.embeds[0].description.splitlines()[0]
    assert first_line.startswith("Sword, ")
    assert first_line.endswith(", Critical · 29 against 2, on an exploding die")
    line = await write(tavern.ann, await tavern.ann.press(said, "Add a line"), "For *my* sister!")
    assert not line.refused
    assert "Kael · “For *my* sister!”" in text_of(tavern.turn_card())
    assert (await tavern.bob.press(said, "Add a line")).refused


async def test_a_tapped_kill_stands_out_on_the_turn_card(tavern):
    await fight(tavern)
    assert "Add a line" not in labels(tavern.turn_card())
    tavern.load(*KILLING_BLOW)
    await tavern.ann.choose(tavern.turn_card(), "Monk 2")
    assert "**⚔️ Kael kills Monk 2** · Sword" in tavern.turn_card().embeds[0].description
    assert "Add a line" in labels(tavern.turn_card())


async def test_a_natural_1_is_a_fumble_whatever_the_totals(tavern):
    await fight(tavern)
    tavern.load(1, 1)
    assert title(await tavern.ann("attack", target="Monk 1")) == "🎲 Kael fumbles: a natural 1"
    tavern.load(1, 1)
    await tavern.ann.choose(tavern.turn_card(), "Monk 1")
    assert "Kael fumbles: a natural 1" in text_of(tavern.turn_card())
    assert " vs " not in text_of(tavern.turn_card())


async def test_an_exploding_die_has_its_own_title_and_plain_text_has_no_icon(tavern):
    await tavern.heroes()
    await tavern.gm("setup", plain_text=True)
    tavern.load(12, 5)
    said = await tavern.ann("roll", test="stamina", tn=8)
    assert title(said) == "Kael's die explodes: 12 + 5"
    assert "success" in said


async def test_a_heros_fall_roll_and_death_each_read_so_and_last_words_are_kept(tavern):
    await tavern.heroes()
    hurt = await tavern.gm("harm wound", target="Kael", level="critical")
    assert title(hurt) == "💀 Kael falls, and must Roll Against Death"
    tavern.load(1)
    death = await tavern.ann.press(hurt, "Roll Against Death")
    assert title(death) == "🪦 Kael is dead"
    assert death.message.embeds[0].color.value == Color.GRAVE
    said = await write(tavern.ann, await tavern.ann.press(death, "Last words"), "Tell Mira I tried")
    assert "The last words of Kael\n> Tell Mira I tried" in said
    assert "Tell Mira I tried" in await tavern.bob("sheet memorial")


async def test_a_hero_who_survives_the_roll_cheats_death(tavern):
    await tavern.heroes()
    hurt = await tavern.gm("harm wound", target="Kael", level="critical")
    tavern.load(11)
    assert title(await tavern.ann.press(hurt, "Roll Against Death")) == "🕯️ Kael cheats death"


async def test_a_fracture_asks_its_player_what_changed(tavern):
    await tavern.heroes()
    tavern.load(2, 11)
    said = await tavern.gm("horror", horror="Supernatural", level="Unstable", note="It smiles.")
    assert title(said) == "🌀 Something in Kael breaks"
    lines = said.text.splitlines()
    assert lines[1].startswith("Kael is Unstable, and marked for good by")
    assert lines.index("“It smiles.”") < next(n for n, x in enumerate(lines) if "d12" in x)
    assert (await tavern.bob.press(said, "Name what changed")).refused
    form = await tavern.ann.press(said, "Name what changed")
    assert "Fears mirrors" in await write(tavern.ann, form, "Fears mirrors")
    assert (await tavern.sheet("Kael"))["horrors"][0]["condition"] == "Fears mirrors"
    await tavern.ann.undo()
    assert (await tavern.sheet("Kael"))["horrors"][0]["condition"] == ""


async def test_a_badge_is_a_moment(tavern):
    await tavern.heroes()
    for _ in range(3):
        tavern.load(11)
        said = await tavern.ann("horror", horror="Possession")
    assert title(said) == "🎖️ Kael earns the badge Mind Fortress"


async def test_a_victory_is_told_once_and_not_hinted_at_by_an_unknown_foe(tavern):
    await fight(tavern)
    await tavern.gm("npc add", name="Wolf", hidden=True)
    await tavern.gm("harm death", target="Monk 1")
    assert "beaten" not in tavern.ann.sees()
    tavern.load(*KILLING_BLOW)
    assert "The Monks are beaten." in await tavern.ann("attack", target="Monk 2")
    assert "The Monks are beaten." in text_of(tavern.turn_card())
    assert "beaten" not in await tavern.ann("roll", test="stamina")
    assert not (await tavern.ann.press(tavern.turn_card(), "Take the loot")).refused
    assert "Club ×2" in await tavern.ann("party")


async def test_a_group_is_one_line(tavern):
    await fight(tavern, count=6)
    assert tavern.ann.sees().count(" in, at Initiative") == 3
    await tavern.gm("scene next")
    panel = await tavern.gm.press(tavern.turn_card(), "Run turn")
    tavern.load(*(2, 11) * 6)
    await tavern.gm.press(panel, "All attack")
    lines = tavern.turn_card().embeds[0].description.splitlines()
    assert [line.removesuffix(" †") for line in lines] == ["Monks 1 to 6 attack: 6 misses"]


async def test_each_maneuver_has_a_line_and_the_buttons_a_row(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Guard")
    await tavern.scene("Kael", "Guard")
    tavern.load(11, 2)
    await tavern.ann.choose(tavern.turn_card(), "Guard")
    card = tavern.turn_card()
    assert {"Strike: wound", "Trip: they fall Prone"} <= set(text_of(card).splitlines())
    rows = [{x.get("label") for x in row.to_dict()["components"]} for row in card.components]
    assert not any("Insult" in row and "End turn" in row for row in rows)
    assert not any("Insult" in row and "Details" in row for row in rows)


async def test_a_dagger_stands_by_its_value_and_the_footer_names_it(tavern):
    await tavern.heroes()
    said = await tavern.gm("scene start", fighters="Kael")
    assert "†" not in said.text.splitlines()
    assert "Reflexes †." in said
    assert "† stand-ins: initiative die" in said


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["Wolf 1", "Wolf 2", "Wolf 3"], "Wolves 1 to 3"),
        (["Marta", "Spy 2", "Spy 5", "Spy 6"], "Marta and Spies 2, 5 and 6"),
        (["Man of Iron 1", "Man of Iron 2"], "Man of Iron 1 and Man of Iron 2"),
        (["Witch 1", "Witch 2", "Witch 3", "Witch 3"], "Witches 1 to 3"),
    ],
)
def test_several_of_a_kind_are_named_together(names, said):
    assert groups.named(names) == said
