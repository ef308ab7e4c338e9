"""Preparing a site in the GM's DM, with no scene: by file, and by taps and forms."""

import tomllib

import pytest

from tests.tavern import choices
from tests.usecases.sites import barrow
from tests.usecases.sites.barrow import EVERYTHING, accepted, fill_in, go, shown, site_file, tap


@pytest.fixture
async def dm(tavern):
    await tavern.gm("setup")

    async def send(command, **options):
        return accepted(await tavern.gm.dm(command, **options))

    return send


async def downloaded(dm, **options):
    return tomllib.loads((await (await dm("site download", **options)).file()).decode())


async def in_room(tavern, dm, label):
    return accepted(await tavern.gm.choose(await dm("site show"), label))


async def test_a_site_is_made_and_shown_whole_with_no_scene(tavern, dm):
    made = await dm("site create", file=site_file(*EVERYTHING))
    assert "5 rooms · 3 waiting foes · 1 trap · 1 container" in made
    assert made.choices == ["1 · Porch", "2 · Kennel", "3 · Hall", "4 · Crypt", "5 · Vault"]
    assert made.message.attachments
    assert "Barrow" not in tavern.ann.sees()
    assert await tavern.ann.suggestions("scene start", "site") == []
    assert (await tavern.ann.tries("site show")).refused


async def test_a_download_is_read_back_as_the_same_site(dm):
    await dm("site create", file=site_file(*EVERYTHING))
    content = await (await dm("site download")).file()
    await dm("site create", name="Copy", file=("copy.toml", content))
    copy, original = await downloaded(dm, site="Copy"), await downloaded(dm, site="Barrow")
    assert copy == original | {"name": "Copy"}
    assert original["containers"][0]["items"] == {"Gold": 41, "Bone key": 1}


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ('[[traps]]\nat = "A1"\nfall = 10', "Trap at A1 is in a wall"),
        ('[[doors]]\nat = "C2"\nlocked = 8', "no door at C2"),
        ('[[foes]]\nname = "Gobblin"\nat = "C2"', "Did you mean Goblin?"),
        ('[[containers]]\nat = "C2"\ngold = 4', "gold is an unknown key"),
    ],
)
async def test_a_bad_file_names_the_cause_and_changes_nothing(tavern, dm, part, cause):
    assert cause in await tavern.gm.dm("site create", file=site_file(part))
    assert "None yet" in await dm("site show")


async def test_a_site_is_made_on_a_ready_made_map(tavern, dm):
    await dm("site create", map="Crypt")
    assert "already a site called Crypt" in await tavern.gm.dm("site create", map="Crypt")
    await tavern.heroes()
    await barrow.visit(tavern, "Crypt")
    assert "Exploring" in shown(tavern)


async def test_foes_are_put_in_a_room_with_four_taps_and_a_form(tavern, dm):
    await dm("site create", file=site_file())
    form = await tavern.gm.choose(await in_room(tavern, dm, "3 · Hall"), "Goblin")
    assert "Foes: Sentry ×3." in await fill_in(tavern.gm, form, count="3", name="Sentry")
    await tavern.heroes()
    await barrow.visit(tavern)
    await go(tavern.ann, "The east door")
    assert "In sight: Sentry 1, Sentry 2 and Sentry 3." in shown(tavern)


async def test_a_trap_and_a_chest_take_three_taps_and_a_form(tavern, dm):
    await dm("site create", file=site_file())
    room = await in_room(tavern, dm, "3 · Hall")
    form = await tavern.gm.press(room, "Add a trap")
    room = await fill_in(tavern.gm, form, name="Darts", wound="minor, projectiles", find="7")
    form = await tavern.gm.press(accepted(room), "Add a chest")
    room = await fill_in(
        tavern.gm, form, items="1,200 Gold, Sword\n10 ft pole; Torch x3", locked="yes"
    )
    assert "Darts: a trap, found at TN 7, minor projectiles wound." in room
    assert "Chest: Gold ×1,200, Sword, 10 ft pole and Torch ×3, picked at TN 8." in room
    await tavern.heroes()
    await barrow.visit(tavern)
    await go(tavern.ann, "The east door")
    await tavern.ann("move", to="K3")
    assert "springs a trap: Darts" in tavern.bob.sees()


async def test_a_room_is_described_and_a_door_locked_by_forms(tavern, dm):
    await dm("site create", file=site_file())
    form = await tavern.gm.press(await in_room(tavern, dm, "5 · Vault"), "Describe")
    texts = {"text": "Cold.\nVery cold.", "light": "Dark", "horror": "loss of faith, impaired"}
    room = accepted(await fill_in(tavern.gm, form, name="Ice House", **texts))
    form = await tavern.gm.choose(room, "The west door")
    room = await fill_in(tavern.gm, form, secret="10", key="Icicle")
    assert "secret (found at TN 10, opened by Icicle)" in room
    file = await downloaded(dm)
    assert file["rooms"]["Ice House"] == {
        "at": "U3",
        "light": "dark",
        "text": "Cold.\nVery cold.",
        "horror": {"horror": "Loss of Faith", "level": "impaired"},
    }
    form = await tavern.gm.choose(room, "The west door")
    assert "The west door, to 4: closed." in await fill_in(tavern.gm, form, secret="", key="")


async def test_a_form_with_a_mistake_keeps_what_was_typed(tavern, dm):
    await dm("site create", file=site_file())
    form = await tavern.gm.press(await in_room(tavern, dm, "1 · Porch"), "Add a trap")
    refusal = await fill_in(tavern.gm, form, name="Gas", poison="Treacle")
    assert "poison: No substance matches “Treacle”" in refusal
    form = await tavern.gm.press(refusal, "Fix it")
    assert "Gas: a trap, found at TN 9, Henbane." in await fill_in(tavern.gm, form, poison="henb")


async def test_a_thing_is_moved_changed_and_removed_by_taps(tavern, dm):
    await dm("site create", file=site_file(barrow.COFFER))
    thing = await tavern.gm.choose(await in_room(tavern, dm, "1 · Porch"), "Coffer")
    room = await tavern.gm.press(await tavern.gm.press(thing, "→ E"), "Move here")
    assert (await downloaded(dm))["containers"][0]["at"] == "C4"
    form = await tavern.gm.press(await tavern.gm.choose(room, "Coffer"), "Change")
    room = await fill_in(tavern.gm, form, name="Urn")
    assert "Urn: Gold ×41 and Bone key." in room
    room = await tavern.gm.press(await tavern.gm.choose(room, "Urn"), "Remove")
    assert "containers" not in await downloaded(dm)
    await dm("undo")
    assert (await downloaded(dm))["containers"][0]["name"] == "Urn"


async def test_a_file_sent_again_keeps_what_the_party_has_done(tavern, dm):
    await barrow.arrive(tavern, barrow.COFFER)
    await tap(tavern.ann, "Open the Coffer")
    await tap(tavern.ann, "Take the loot")
    await go(tavern.ann, "The east door")
    await dm("site edit", file=site_file(barrow.COFFER, barrow.LOCKED_DOOR, barrow.WOLF))
    await go(tavern.ann, "The east door")
    assert "unlocks the door with the Bone key" in shown(tavern)
    await go(tavern.ann, "Back to the Porch")
    assert "Coffer (empty)" in shown(tavern)
    assert "Wolf" not in tavern.ann.sees()


async def test_a_site_of_many_rooms_lists_them_all(tavern, dm):
    row = "#@" + ".+." * 60 + "#"
    await dm(
        "site create", file=("long.txt", f"{'#' * len(row)}\n{row}\n{'#' * len(row)}".encode())
    )
    shown_site = await dm("site show")
    assert len(choices(shown_site.message)) == 61
    assert "room 61" in await dm("site show", room="61")


async def test_a_foe_whose_template_is_gone_still_wakes(tavern, dm):
    await dm("npc save", name="Ghoul", stats="ppp 2, knife")
    await barrow.arrive(tavern, '[[foes]]\nname = "Ghoul"\nat = "K3"')
    asked = await tavern.gm("sheet delete", character="Ghoul")
    accepted(await tavern.gm.press(asked, asked.buttons[0]))
    await go(tavern.ann, "The east door")
    assert "The template Ghoul is gone" in tavern.gm.sees()
    assert "In sight: Ghoul." in shown(tavern)
