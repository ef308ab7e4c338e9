"""The book's dice, modeled in icepool and sharing no code with the bot.

Levels run from 1 to 4. A hit that armor stops is 0, and a miss is `MISS`.
"""

import icepool

MISS = -1
BARE = (0,) * 12


def exploding_d12():
    return icepool.d12.explode(depth=8)


def _level(face, bonus, tn, base, critical_threshold, most=4):
    if face == 1 or face + bonus < tn:
        return MISS
    return min(base + face + bonus - tn, most if face + bonus >= critical_threshold else 3)


def _after_armor(levels, armor):
    def soak(level, rating):
        return MISS if level == MISS else max(0, min(4, level - rating))

    return icepool.map(soak, levels, icepool.Die(armor))


def melee_attack(attack, defense, base, critical_threshold, armor=BARE, most=4):
    """`attack` and `defense` are bonuses, and `armor` is the rating at each Hit Location."""
    die = exploding_d12()
    levels = icepool.map(
        lambda face, tn: _level(face, attack, tn, base, critical_threshold, most),
        die,
        die + defense,
    )
    return _after_armor(levels, armor)


def _resisted(level, face, bonus, tn):
    return level if face == 1 or face + bonus < tn else max(0, level - 1 - (face + bonus - tn))


def ranged_attack(attack, tn, defense, base, critical_threshold, armor=BARE, parries=False):
    def shot(face, dodge):
        level = _level(face, attack, tn, base, critical_threshold)
        if level != MISS and parries and dodge >= 12 and dodge + defense >= face + attack:
            return 0
        return MISS if level == MISS else _resisted(level, dodge, defense, face + attack)

    return _after_armor(icepool.map(shot, exploding_d12(), exploding_d12()), armor)


def horror(level, bonus, suffering=0):
    return exploding_d12().map(
        lambda face: _resisted(level, face, bonus, 4 + 2 * level + suffering)
    )


def chance_to_pass(bonus, tn):
    """`tn` is a number, or a die for an opposed test."""
    passes = icepool.map(lambda face, n: face != 1 and face + bonus >= n, exploding_d12(), tn)
    return float(passes.probability(True))
