"""The words of wounds, armor and horror."""

from bot.views.glossary import Terms

_BODY: Terms = {
    ("Wound", "Trauma", "Physical Trauma", "Harm", "Level", "Box", "Boxes", "Track"): (
        "Each wound, or Trauma, fills one box on a track of twelve. There are no hit points.",
        "The levels of harm are Minor (6 boxes), Moderate (3), Severe (2) and Critical (1).",
        "Filled boxes add Pain. When the last one fills, you Roll Against Death.",
    ),
    ("Minor",): ("The lightest wound. Six fit on the track, and a seventh becomes Moderate.",),
    ("Moderate",): ("The second level of wound. Three fit, and a fourth becomes Severe.",),
    ("Severe",): ("The third level of wound. Two fit, and a third becomes Critical.",),
    ("Critical",): (
        "The worst wound. It fills the last box: whoever takes it is down, and must Roll "
        "Against Death.",
        "A blow is Critical only if its total reaches the weapon's Critical Threshold.",
    ),
    ("Overflow",): ("When every box of a level is full, the next such wound goes one level up.",),
    ("Pain", "Distress"): (
        "Pain is the penalty for filled boxes on the Physical track, and Distress on the Mental.",
        "Both raise every TN that the character faces, and lower their Initiative.",
    ),
    ("Unhurt", "Scratched", "Wounded", "Badly wounded", "Critically wounded"): (
        "How hurt someone looks, by their worst wound: unhurt, scratched (Minor), wounded "
        "(Moderate), badly wounded (Severe) or critically wounded.",
    ),
    ("Critical Threshold", "CT"): (
        "The attack total that a weapon needs to deal a Critical wound.",
        "Below it, the wound stops at Severe, however great the margin. Lower is deadlier.",
    ),
    ("Hit Location",): (
        "Where a blow lands: a d12 picks one of twelve, from foot to head, unless you Aim.",
        "Only armor that covers that place counts.",
    ),
    ("Torso", "Arms", "Legs", "Feet"): (
        "Two Hit Locations each: a torso has an upper and a lower, and arms, legs and feet a left "
        "and a right.",
    ),
    ("Damage Type",): ("What kind of harm a blow is. Armor has a rating against each kind.",),
    ("Blast Value", "Blast"): (
        "The force of an explosion. Whoever is caught rolls against it, to lessen the wound.",
    ),
    ("Down", "Dead", "Fallen", "Lost", "Stable"): (
        "Whoever is down cannot act, and may yet get up. If they are stable, they are not dying.",
        "The fallen are out of the game: dead in body, or lost in mind.",
    ),
    ("Marked for Death",): (
        "The GM's reprieve for a hero who has rolled a death: they play on, and die this "
        "session or the next.",
    ),
    ("Certain Death",): ("A death with no roll against it, such as an execution. The GM rules.",),
    ("Waive",): ("The GM skips a Roll Against Death. The character is unconscious and stable.",),
    ("Injury", "Scars", "Permanent", "(P)", "Prosthetic", "Cyborg Condition"): (
        "A permanent injury, marked (P), never heals by rest. A sheet lists it under Scars.",
        "A prosthetic can make up for one. Its Cyborg Condition, if it has any, costs Spirit.",
    ),
    ("Rest", "Recovery", "Healing"): (
        "Wounds heal when the GM calls a rest, if enough time has passed since they were dealt. †",
        "Time alone never heals a Critical, Unstable, Broken or permanent one.",
    ),
}

_ARMOR: Terms = {
    ("Armor Rating", "AR"): (
        "How many levels armor takes off a wound of one type, on a place that it covers.",
    ),
    ("Layer", "Foundation", "Main", "Additional", "Excess armor"): (
        "Armor is worn in layers: Foundation, Main and Additional. The best of each counts.",
        "A second piece in one layer is excess armor, for which the GM may add a penalty.",
    ),
    ("Shield",): ("It lessens a wound only if you defended with it, and it covers that place.",),
    ("Compromised", "Compromise"): (
        "Damaged armor. Each time it is Compromised its rating drops by 1, until it is Broken.",
    ),
    ("Armor Discomfort", "Discomfort"): (
        "What long hours in armor do to its wearer. The GM calls for it, with /harm discomfort.",
    ),
    ("Badass Armor",): (
        "Something so cool to wear that it takes levels off a horror, before any roll.",
    ),
}

_MIND: Terms = {
    ("Mental Trauma",): (
        "A wound to the mind, from a horror, a taunt or a spell. It has a track of its own.",
        "Its levels are Shaken (6 boxes), Impaired (3), Unstable (2) and Broken (1).",
    ),
    ("Shaken",): (
        "The lightest Mental Trauma: a fright or a sting. Enough of it adds Distress.",
        "Six fit on the track, and a seventh becomes Impaired.",
    ),
    ("Impaired",): ("The second level of Mental Trauma. Three fit, and a fourth is Unstable.",),
    ("Unstable",): (
        "The third level of Mental Trauma. Two fit, and a third is Broken.",
        "From a horror, it also leaves a fracture.",
    ),
    ("Broken",): (
        "The worst Mental Trauma. It fills the last box, and calls for a Roll Against Dissolution.",
        "Armor that is Broken has no rating left, until it is repaired.",
    ),
    ("Steady", "Rattled", "Frayed", "Near breaking"): (
        "How someone's nerve looks: steady, rattled (Shaken), frayed (Impaired), near breaking "
        "(Unstable) or broken.",
    ),
    ("Horror", "Horror Test", "Incident"): (
        "A sight or a deed that wounds the mind. There are twelve kinds.",
        "A test of Mental Performance lessens it. All that is faced at once is one incident.",
    ),
    ("Immunity Badge", "Badge", "Exposure", "Immune"): (
        "Come through three exposures to one of the Twelve Horrors, and you earn its badge.",
        "From then on you are immune to that horror.",
    ),
    ("Fracture", "Fractured"): (
        "What a horror leaves when it makes someone Unstable or Broken before they have its badge.",
        "It is a permanent condition, which the player names, and that badge is lost to them.",
    ),
}

TERMS = _BODY | _ARMOR | _MIND

DAMAGE_TYPES = {
    "mental": "harm to the mind, which worn armor does not stop",
    "concussive": "clubs, fists and falls",
    "projectiles": "arrows, bolts and bullets",
    "blades": "whatever cuts or stabs",
    "fire": "flame and heat",
    "electric": "lightning and shocks",
    "cold": "frost and chill",
    "sonic": "sound so loud that it wounds",
    "light": "searing rays",
    "darkness": "shadow and radiation",
    "chemicals": "acids, venoms and fumes",
    "arcane": "raw magic and force of mind",
}
