"""Everything that shows from one point, in a single pass over the walls.

Asking about a large map's squares one line at a time takes a third of a second. Here the targets
are sorted by bearing, so each wall is compared only with those that lie in its direction.
"""

import math

import numpy as np

from bot.rules.ground.floods import Floats, Mask

_TOUCH = 1e-9
"""A line that only grazes a wall's end is stopped by it."""
_FIRST_BATCH = 32


def in_sight(eye: Floats, targets: Floats, walls: Floats) -> Mask:
    """Whether the line from the eye to each target meets no wall.

    `targets` has a point in each row, and `walls` a pair of points.
    """
    targets, walls = targets - eye, walls - eye
    bearings = _bearings(targets)
    unhidden = np.argsort(bearings)
    walls = walls[np.argsort(np.abs(walls).sum(axis=(1, 2)))]
    # The nearest walls hide most, and leave few targets for the many that are far off.
    done = 0
    while done < len(walls) and unhidden.size:
        batch = walls[done : 4 * done + _FIRST_BATCH]
        unhidden = unhidden[~_hidden(targets[unhidden], bearings[unhidden], batch)]
        done += len(batch)
    shows = np.zeros(len(targets), dtype=bool)
    shows[unhidden] = True
    return shows


def _hidden(targets: Floats, bearings: Floats, walls: Floats) -> Mask:
    """The eye is at the origin, and the targets are in order of bearing."""
    turn = _cross(walls[:, 0], walls[:, 1])
    walls = np.where((turn < 0)[:, None, None], walls[:, ::-1], walls)
    start, end = walls[:, 0], walls[:, 1]
    width = np.arctan2(np.abs(turn), (start * end).sum(axis=1))
    from_bearing = (_bearings(start) - _TOUCH) % math.tau
    twice_round = np.concatenate([bearings, bearings + math.tau])
    first = np.searchsorted(twice_round, from_bearing)
    counts = np.searchsorted(twice_round, from_bearing + width + 2 * _TOUCH) - first

    # One row for each wall and each target in its direction.
    wall = np.repeat(np.arange(len(walls)), counts)
    target = (np.arange(wall.size) + (first - counts.cumsum() + counts)[wall]) % len(targets)
    is_behind = _cross((end - start)[wall], targets[target] - start[wall]) <= _TOUCH
    # Along a wall that points at the eye, only what is past its nearer end is hidden.
    nearer_end = np.where(np.abs(turn) <= _TOUCH, (walls**2).sum(axis=2).min(axis=1), 0)
    is_behind &= (targets**2).sum(axis=1)[target] >= nearer_end[wall] - _TOUCH
    hidden = np.zeros(len(targets), dtype=bool)
    hidden[target[is_behind]] = True
    return hidden


def _bearings(points: Floats) -> Floats:
    return np.arctan2(points[:, 1], points[:, 0]) % math.tau


def _cross(a: Floats, b: Floats) -> Floats:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
