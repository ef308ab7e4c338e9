"""A scene's tracker."""

from bot.rules.core import engines
from bot.rules.model.character import Scene
from bot.rules.rounds.barriers import BARRIER_BOXES
from bot.views import fighters, positions
from bot.views.projection import Known
from bot.views.reports import Tracker


def tracker(known: Known, scene: Scene) -> Tracker:
    play, present = known.play, known.in_order(scene)
    notes = [f"Situation: {', '.join(scene.situation)}"] if scene.situation else []
    notes += [f"{name}: {n} of {BARRIER_BOXES} boxes" for name, n in scene.barriers.items()]
    standing = engines.by_name(known.scene(scene))
    notes += [f"{name}: {engines.state_of(play, engine)}" for name, engine in standing.items()]
    if scene.by_side:
        notes.append("Turns go by side.")
    rolled = not scene.talk and play.tables.is_stand_in("numbers", "initiative_die")
    stand_ins = ["initiative"] if rolled else []
    open_sheets = [fighter for fighter in present if not known.is_closed(fighter)]
    return Tracker(
        name=scene.name,
        round=scene.round + scene.past_rounds * scene.ended,
        fighters=[fighters.glance(known, fighter) for fighter in present],
        notes=notes,
        chase=fighters.chase_view(known, scene),
        paused=scene.paused,
        ended=scene.ended,
        talk=scene.talk,
        exploring=scene.exploring,
        positions=positions.lines(play, known.scene(scene)),
        stand_ins=stand_ins + fighters.thresholds_used(play, open_sheets),
    )
