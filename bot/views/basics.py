"""The terms that every card uses, for /rules."""

BASICS: dict[tuple[str, ...], tuple[str, ...]] = {
    ("Test", "How to roll"): (
        "Roll a d12, and add a PRISM and a skill or an attribute. Reach the TN to succeed.",
        "In an opposed test, the other side's total is the TN.",
    ),
    ("Target Number", "TN"): (
        "The total that a test must reach. Lower is easier.",
        "It starts at 4, or at an opponent's total. Pain, Distress and circumstances move it.",
    ),
    ("Action Points", "AP"): (
        "Time to act in a turn: 5 + effective Speed, and never under 1.",
        "Most actions cost 1, 2 or 4. Walking and Double-Time are free.",
        "What is not spent is lost when the turn ends.",
    ),
    ("Margin",): (
        "How far a total beats its TN.",
        "On a hit, each point raises the wound one level. On a defense, each point lowers it.",
    ),
    ("Critical Threshold", "CT"): (
        "The attack total that a weapon needs to deal a Critical wound.",
        "Below it, the wound stops at Severe, however great the margin. Lower is deadlier.",
    ),
    ("Advantage", "Disadvantage"): (
        "Advantage lowers the TN, and Disadvantage raises it. Neither adds a die.",
        "Any roll takes them as options, and named ones as a situation.",
    ),
    ("Initiative",): (
        "The order of turns, highest first. Pain and Distress cut it at once.",
        "It is rolled once for a scene, as a d12 + Reflexes. †",
    ),
    ("Epic Failure", "Natural 1"): (
        "A first die of 1 fails the test, whatever the total. †",
        "After a fall, the GM may make the wound worse.",
    ),
    ("Pain", "Distress"): (
        "What the filled boxes of the Physical and the Mental track add up to.",
        "Both raise every TN that the character faces, and lower their Initiative.",
    ),
    ("Interception", "Intercepting"): (
        "Once a round, a fighter may attack, block, trip or grab a foe who leaves their reach.",
        "It costs no AP. A successful Withdraw prevents it.",
    ),
    ("Exposures", "Fracture", "Immunity Badge"): (
        "Three exposures to one of the Twelve Horrors earn its badge, and immunity to it.",
        "Unstable or Broken Trauma from it before then is a fracture: a permanent condition.",
    ),
    ("Rest", "Recovery", "Healing"): (
        "Wounds heal when the GM uses /rest, if enough time has passed since they were dealt. †",
        "Time alone never heals a Critical, Unstable, Broken or permanent one.",
    ),
    ("Favor",): ("Points that Pray burns, one to three, for a larger or smaller intervention.",),
    ("TAB",): (
        "A bonus from another chapter. Enter it on the sheet, and it helps resist a Battle Cry.",
    ),
    ("Incorporeal entities", "Incorporeal", "Ghosts"): (
        "One with no body has no Physical track, and makes no R.A.D.",
        "Ordinary blows and holds do nothing to it. Magic and holy effects deal it Mental Trauma.",
        "When its last Mental box fills, it is Dispersed.",
    ),
}
