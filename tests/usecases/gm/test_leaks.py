"""Every secret here starts with a marker, and no player may ever read one."""

import json

import pytest

from tests.usecases.gm.onlooker import marks_in, posted, pried

LURKER = {
    "name": "Zzqname",
    "prisms": {"physical": 2},
    "skills": {"armed_combat": 3, "unarmed_combat": 3},
    "weapons": [{"name": "Zzqblade", "damage": "minor", "type": "blades"}],
    "armor": [{"name": "Zzqmail", "covers": [9, 10], "ratings": {"blades": 1}}],
    "notes": "Zzqnotes",
}


async def stage_a_lurker(tavern, **role):
    gm = tavern.gm
    await tavern.heroes()
    await gm("sheet import", file=("x.json", json.dumps(LURKER).encode()), npc=True)
    await gm("npc set", target="Zzqname", hidden=True, gm_note="Zzqnote", **role)


async def test_nothing_of_a_hidden_cast_reaches_a_player(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await stage_a_lurker(tavern, group="Zzqgroup", side="Zzqside")
    await gm("npc save", name="Zzqtemplate", copy_of="Zzqname")
    await gm("npc add", name="Zzqtemplate", count=2, encounter="Zzqencounter", side="party")
    await tavern.scene("Zzqname", "Kael", "Brom")
    await gm("npc add", name="Stranger", template="Zzqtemplate", gm_note="Zzqspy", initiative=1)
    await gm("npc add", name="Zzqpack", template="Wolf", count=2, hidden=True, initiative=2)

    await gm("attack", target="Kael", dice="5 6 9", note="Zzqaside")
    await gm("grapple", target="Brom", dice="11 2")
    await gm("roll", test="c&d", note="Zzqroll")
    await gm("roll", test="stamina", character="Kael", secret=True, note="Zzqblind")
    await gm("harm fall", target="Kael, Zzqpack", feet=10)
    await gm("undo")
    tavern.load(11, 11, 11, 11)
    await gm("horror", horror="6", targets="party, Zzqside", secret=True, note="Zzqdread")
    await gm.dm("harm poison", target="Kael", substance="Zzqvenom", physical="minor", tn=40)
    await gm.dm("gm effect", target="Kael", name="Prone", note="Zzqtrap")
    await gm("gm whisper", character="Brom", text="psst")
    await ann("attack", target="Stranger", action="strike", weapon="Bow")
    await ann("scene next")
    await bob.is_refused("act", action="Sprint")
    await bob.tries("odds", action="Break Hold")
    await bob.tries("odds", action="Break Hold", tn=8)
    await bob("grapple", action="Break Hold")

    seen = await pried(tavern, ann, "Stranger") + await pried(tavern, bob)
    assert "Grappled by Something" in seen
    assert marks_in(seen) == []

    await gm("npc remove", target="Zzqname")
    await gm("undo")
    await gm("scene end")
    assert marks_in(await posted(tavern, ann)) == []


async def test_a_hidden_runner_is_in_no_chase_card_or_picture(tavern):
    gm, ann = tavern.gm, tavern.ann
    await stage_a_lurker(tavern)
    await tavern.scene("Kael", "Brom", "Zzqname")
    await gm("chase mount", character="Zzqname", speed=6, name="Zzqsteed")
    await gm("chase start", quarry="Kael", pursuers="Brom, Zzqname", gap=5)
    await gm("chase hazard", tn=5)
    await gm("chase round")
    await ann("chase show")
    await gm("chase end")
    await gm("chase start", quarry="Zzqname", pursuers="party")
    await gm("chase round")

    assert marks_in(await pried(tavern, ann)) == []


async def test_what_a_hidden_npc_does_to_another_npc_goes_unseen(tavern):
    gm, ann = tavern.gm, tavern.ann
    await stage_a_lurker(tavern)
    await gm("npc add", name="Thug")
    await tavern.scene("Zzqname", "Kael", "Thug")

    assert (await gm("act", action="Bodyguard", target="Thug")).private
    await gm("grapple", target="Thug", dice="11 2", force=True)
    await ann("log")
    assert "Something" not in ann.sees()


async def test_a_hidden_name_is_neither_taken_nor_found(tavern):
    ann = tavern.ann
    await stage_a_lurker(tavern)
    guesses = [await ann.is_refused("attack", target=f"#{number}") for number in (3, 99)]
    assert guesses[0].text.replace("#3", "#99") == guesses[1].text
    assert "No character matches" in await ann.is_refused("sheet show", character="Zzqname")
    await ann("sheet create", name="Zzqname")


async def test_showing_an_npc_does_not_open_up_its_past(tavern):
    gm, ann = tavern.gm, tavern.ann
    await stage_a_lurker(tavern)
    await tavern.scene("Zzqname", "Kael")
    await gm("attack", target="Kael", dice="11 2 9")
    await gm("sheet edit", character="Zzqname", name="Assassin")
    await gm("npc set", target="Assassin", hidden=False)
    assert "Assassin" in ann.sees()

    await ann("log")
    await gm("scene end")
    assert marks_in(await posted(tavern, ann)) == []


@pytest.mark.parametrize(
    ("command", "options", "heading"),
    [("scene end", {}, "The end of"), ("map end", {}, "put away")],
)
async def test_what_befalls_everyone_is_told_though_it_touches_only_the_hidden(
    tavern, command, options, heading
):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", grid="@.~..!")
    await tavern.gm("map fog", state="off")
    await tavern.gm.dm("npc add", name="Eel", hidden=True, at="C1")
    await tavern.gm.dm("gm effect", target="Eel", name="Unconscious")
    await tavern.gm(command, **options)
    assert heading in tavern.ann.sees()
    assert "Eel" not in tavern.ann.sees()
