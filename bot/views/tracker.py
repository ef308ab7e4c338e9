"""A scene's tracker, as a viewer may see it."""

from bot.rules.core.play import Play
from bot.rules.model.character import Scene
from bot.rules.rounds import initiative
from bot.rules.rounds.barriers import BARRIER_BOXES
from bot.views import positions
from bot.views.fighters import chase_view, glance, thresholds_used, veils_for
from bot.views.reports import Tracker


def tracker(play: Play, scene: Scene, *, gm: bool = False) -> Tracker:
    veils = veils_for(play, gm=gm)
    seen = [one for one in initiative.in_order(play, scene) if gm or not one.secret]
    notes = [f"Situation: {', '.join(scene.situation)}"] if scene.situation else []
    notes += [f"{name}: {n} of {BARRIER_BOXES} boxes" for name, n in scene.barriers.items()]
    if scene.by_side:
        notes.append("Turns go by side.")
    rolled = not scene.talk and play.tables.is_stand_in("numbers", "initiative_die")
    stand_ins = ["initiative"] if rolled else []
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
        talk=scene.talk,
        positions=positions.lines(play, scene, gm=gm),
        stand_ins=stand_ins,
    )
