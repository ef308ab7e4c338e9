"""State as a viewer may see it: a character at a glance, a tracker, a chase."""

from bot.rules import chase, horror, movement, states, tracks, turns
from bot.rules.barriers import BARRIER_BOXES
from bot.rules.character import Character, Scene
from bot.rules.conditions import DISPERSED, WINDED
from bot.rules.play import Play
from bot.rules.vocabulary import Track
from bot.table import secrecy
from bot.table.chase_view import ChaseView, RunnerView
from bot.table.reports import Glance, Tracker


def veils_for(play: Play, *, gm: bool) -> secrecy.Veils:
    return {} if gm else secrecy.veils_of(play.characters.values())


def conditions(
    play: Play, character: Character, veils: secrecy.Veils, *, gm: bool = False
) -> list[str]:
    """With `gm`, also the notes that a secret command left on them."""
    # What a hidden NPC does to another NPC, such as guarding it, would give it away.
    unseen = secrecy.hidden_in(veils) if character.id in veils else set()
    shown = [
        x.model_copy(update={"secret": False}) if gm else x
        for x in character.conditions
        if not (x.kind and x.kind.bookkeeping) and x.other not in unseen
    ]
    texts = [f"{x.label} {states.describe(play, x)}".strip() for x in shown]
    return [secrecy.text(raw, veils) for raw in texts] + character.situation


def state(character: Character) -> str:
    if not character.alive:
        return "Dispersed" if character.has(DISPERSED) else character.status.title()
    owes = [f"owes {table.label}" for table in character.owed[:1]]
    return ", ".join(owes + ["Marked for Death"] * character.marked_for_death)


def glance(play: Play, character: Character, veils: secrecy.Veils, *, gm: bool) -> Glance:
    closed = character.id in veils
    standings = [
        tracks.outward(character, track)
        if closed
        else tracks.standing(character, track, play.tables)
        for track in Track
        if not (character.incorporeal and track is Track.PHYSICAL)
    ]
    fighter, up = character.fighter, play.is_turn_of(character)
    score = None
    if fighter:
        # A closed NPC shows what it rolled, since the running score would give its Pain away.
        score = fighter.initiative if closed else turns.initiative(play, character)
    return Glance(
        name=character.name,
        npc=character.npc,
        alive=character.alive,
        state=state(character),
        tracks=standings,
        conditions=conditions(play, character, veils, gm=gm) if character.alive else [],
        initiative=score,
        ap=fighter.ap if fighter and not closed and (up or fighter.ap) else None,
        most_ap=None if closed else movement.most_ap(character, play.tables),
        up=up,
        acted=bool(fighter and fighter.acted),
        details=_details(play, character, veils, gm=gm),
    )


def _details(play: Play, character: Character, veils: secrecy.Veils, *, gm: bool) -> list[str]:
    details = []
    if choice := character.pending:
        chooser = play.find(choice.chooser)
        details.append(secrecy.text(f"waiting for {chooser or 'the GM'} to choose", veils))
    if not gm:
        return details
    details += [f"badge: {horror.ALL[r.horror - 1].badge}" for r in character.horrors if r.badge]
    marks = {
        "hidden": character.hidden,
        "open sheet": character.npc and character.open_sheet,
        "leader": character.leader,
        f"Terror {character.terror_level}": character.terror_level,
        f"side: {character.side}": character.side,
        f"group: {character.group}": character.group,
        f"staged in {character.encounter}": character.encounter,
        f"note: {character.gm_note}": character.gm_note,
    }
    return details + [mark for mark, applies in marks.items() if applies]


def chase_view(play: Play, scene: Scene, *, gm: bool) -> ChaseView | None:
    if scene.chase is None:
        return None
    runners = [
        RunnerView(
            name=character.name,
            quarry=runner.quarry,
            gap=runner.gap,
            pace=runner.pace,
            winded=character.has(WINDED),
            down=character.down,
            mounted=character.mount is not None,
            sprints=runner.sprints,
        )
        for character, runner in chase.runners(play, scene)
        if gm or not character.secret
    ]
    return ChaseView(runners, scene.chase.visibility) if runners else None


def thresholds_used(play: Play, characters: list[Character]) -> list[str]:
    """The † that a card owes for showing these characters' Pain and Distress."""
    shown = ((one, track) for one in characters for track in Track if one.trauma(track))
    return ["trauma thresholds"] * any(tracks.are_stand_ins(*pair, play.tables) for pair in shown)


def tracker(play: Play, scene: Scene, *, gm: bool = False) -> Tracker:
    veils = veils_for(play, gm=gm)
    seen = [one for one in turns.in_order(play, scene) if gm or not one.secret]
    notes = [f"Situation: {', '.join(scene.situation)}"] if scene.situation else []
    notes += [f"{name}: {n} of {BARRIER_BOXES} boxes" for name, n in scene.barriers.items()]
    notes += ["Turns go by side."] * scene.by_side
    stand_ins = ["initiative"] * play.tables.is_stand_in("numbers", "initiative_die")
    stand_ins += thresholds_used(play, [one for one in seen if one.id not in veils])
    return Tracker(
        scene=scene.id,
        name=scene.name,
        round=scene.round,
        turn=scene.turn,
        fighters=[glance(play, one, veils, gm=gm) for one in seen],
        notes=notes,
        chase=chase_view(play, scene, gm=gm),
        paused=scene.paused,
        ended=scene.ended,
        stand_ins=stand_ins,
    )
