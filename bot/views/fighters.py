"""Characters as a viewer may see them: at a glance, or in a chase."""

from bot.rules.core import distance, movement, states, tracks
from bot.rules.core.play import Play
from bot.rules.core.visibility import chase_yards
from bot.rules.harm import horror
from bot.rules.model.character import Character, Scene
from bot.rules.model.conditions import DISPERSED, WINDED
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import chase, initiative
from bot.views import secrecy
from bot.views.chase import ChaseView, RunnerView
from bot.views.projection import Known
from bot.views.reports import Glance


def conditions(known: Known, character: Character) -> list[str]:
    play = known.play
    # Whatever note is still there, this viewer may read.
    shown = [x.model_copy(update={"secret": False}) for x in character.conditions]
    texts = [
        f"{play.label(x)} {states.describe(play, x)}".strip() for x in shown if not x.bookkeeping
    ]
    return [secrecy.text(raw, known.veils) for raw in texts] + character.situation


def state(character: Character) -> str:
    if not character.alive:
        return "Dispersed" if character.has(DISPERSED) else character.status.title()
    owes = [f"owes {table.label}" for table in character.owed[:1]]
    marks = {"Marked for Death": character.marked_for_death, "away": character.away}
    marks["away, on auto"] = character.on_auto
    marks["ridden"] = character.ridden
    marks["bystander"] = character.bystander
    marks["out of sight"] = bool(character.fighter and character.fighter.in_fog)
    return ", ".join(owes + [mark for mark, applies in marks.items() if applies])


def glance(known: Known, character: Character) -> Glance:
    play, closed = known.play, known.is_closed(character)
    standings = [
        tracks.outward(character, track)
        if closed
        else tracks.standing(character, track, play.tables)
        for track in Track
        if not (character.incorporeal and track is Track.PHYSICAL)
    ]
    fighter, scene = character.fighter, play.turns_of(character)
    up = bool(scene and character.id in scene.current)
    score = None
    if fighter and not (character.bystander or character.ridden or play.scenes[fighter.scene].talk):
        # A closed NPC shows what it rolled, since the running score would give its Pain away.
        score = fighter.initiative if closed else initiative.initiative(play, character)
    return Glance(
        name=character.name,
        npc=character.npc,
        alive=character.alive,
        state=state(character),
        tracks=standings,
        conditions=conditions(known, character) if character.alive else [],
        initiative=score,
        ap=fighter.ap if fighter and not closed and (up or fighter.ap) else None,
        most_ap=None if closed else movement.most_ap(character, play.tables),
        up=up,
        acted=bool(fighter and fighter.acted),
        details=_details(known, character),
    )


def _details(known: Known, character: Character) -> list[str]:
    details = []
    if choice := character.pending:
        chooser = known.play.find(choice.chooser)
        details.append(secrecy.text(f"waiting for {chooser or 'the GM'} to choose", known.veils))
    if not known.viewer.is_gm:
        return details
    details += [f"badge: {horror.ALL[r.horror - 1].badge}" for r in character.horrors if r.badge]
    marks = {
        "hidden": character.hidden,
        "unknown to the party": character.unknown and not character.hidden,
        "holds a turn": character.fighter and character.fighter.holds_turn,
        "open sheet": character.npc and character.open_sheet,
        "leader": character.leader,
        f"Terror {character.terror_level}": character.terror_level,
        f"side: {character.side}": character.side,
        f"group: {character.group}": character.group,
        f"staged in {character.encounter}": character.encounter,
        f"note: {character.gm_note}": character.gm_note,
    }
    return details + [mark for mark, applies in marks.items() if applies]


def chase_view(known: Known, scene: Scene) -> ChaseView | None:
    play = known.play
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
            follows=_followed(play, scene, character),
        )
        for character, runner in chase.runners(play, scene)
    ]
    yards = chase_yards(known.play, scene, chase.quarry_of(known.play, scene))
    return ChaseView(runners, yards) if runners else None


def _followed(play: Play, scene: Scene, runner: Character) -> str:
    seen = chase.quarries(play, scene)
    quarry = distance.quarry_of(play, runner)
    return next((one.name for one in seen if one is quarry and seen[1:]), "")


def thresholds_used(play: Play, characters: list[Character]) -> list[str]:
    """The † that a card owes for showing these characters' Pain and Distress."""
    shown = ((one, track) for one in characters for track in Track if one.trauma(track))
    used = any(tracks.are_stand_ins(*pair, play.tables) for pair in shown)
    return ["trauma thresholds"] if used else []
