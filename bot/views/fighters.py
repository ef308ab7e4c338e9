"""Characters as a viewer may see them: at a glance, or in a chase."""

from bot.rules.core import distance, movement, states, tracks
from bot.rules.core.play import Play
from bot.rules.harm import horror
from bot.rules.model.character import Character, Scene
from bot.rules.model.conditions import DISPERSED, WINDED
from bot.rules.model.vocabulary import Track
from bot.rules.rounds import chase, initiative
from bot.views import secrecy
from bot.views.chase import ChaseView, RunnerView
from bot.views.reports import Glance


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
        if not x.bookkeeping and x.other not in unseen
    ]
    texts = [f"{play.label(x)} {states.describe(play, x)}".strip() for x in shown]
    return [secrecy.text(raw, veils) for raw in texts] + character.situation


def state(character: Character) -> str:
    if not character.alive:
        return "Dispersed" if character.has(DISPERSED) else character.status.title()
    owes = [f"owes {table.label}" for table in character.owed[:1]]
    marks = {"Marked for Death": character.marked_for_death, "away": character.away}
    marks["bystander"] = character.bystander
    return ", ".join(owes + [mark for mark, applies in marks.items() if applies])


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
    if fighter and not (character.bystander or play.scenes[fighter.scene].talk):
        # A closed NPC shows what it rolled, since the running score would give its Pain away.
        score = fighter.initiative if closed else initiative.initiative(play, character)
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
            follows=_followed(play, scene, character, gm=gm),
        )
        for character, runner in chase.runners(play, scene)
        if gm or not character.secret
    ]
    return ChaseView(runners, scene.chase.visibility) if runners else None


def _followed(play: Play, scene: Scene, runner: Character, *, gm: bool) -> str:
    seen = [one for one in chase.quarries(play, scene) if gm or not one.secret]
    quarry = distance.quarry_of(play, runner)
    return next((one.name for one in seen if one is quarry and seen[1:]), "")


def thresholds_used(play: Play, characters: list[Character]) -> list[str]:
    """The † that a card owes for showing these characters' Pain and Distress."""
    shown = ((one, track) for one in characters for track in Track if one.trauma(track))
    used = any(tracks.are_stand_ins(*pair, play.tables) for pair in shown)
    return ["trauma thresholds"] if used else []
