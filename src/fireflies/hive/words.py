"""What players call Hive's sides and pieces, and what they are told that each piece does."""

from typing import Final

from fireflies.core.phrases import PARAM_KINDS, Phrase, keyed, seat_term, term
from fireflies.hive.pieces import PIECES, SIDES, Bug

SIDE_TERMS: Final = tuple(seat_term(seat, side) for seat, side in enumerate(SIDES))


def _bug_term(bug: Bug) -> Phrase:
    noun, article = bug.noun, "an" if bug is Bug.ANT else "a"
    many = {Bug.FIREFLY: "Fireflies", Bug.MOSQUITO: "Mosquitoes"}.get(bug, f"{noun}s")
    forms = f"{noun} | the: the {noun} | a: {article} {noun} | many: {many}"
    return term(f"hive.bug.{bug}", forms, f"hive.bug.{noun}")


BUGS: Final = {bug: _bug_term(bug) for bug in Bug}

# A screen shows no notation, so there wA1 is "the white Ant".
for _side, _pieces in zip(SIDES, PIECES, strict=True):
    for _bug in Bug:
        _bare, _like = f"{_side.lower()} {_bug.noun}", [p for p in _pieces if p.bug is _bug]
        _aliases = (f"hive.piece.{piece}" for piece in _like)
        term(f"hive.piece.{_like[0][:2]}", f"the {_bare} | bare: {_bare}", *_aliases)

PARAM_KINDS["hive"] = {
    **dict.fromkeys(("side", "owner"), "seat"),
    **dict.fromkeys(("piece", "other", "by", "queen", "reference"), "hive.piece"),
    **{f"bug{number}": "hive.bug" for number in range(1, 7)},
}
# These are about a piece's number, which only its notation tells.
PARAM_KINDS["hive.out_of_order"] = PARAM_KINDS["hive.no_such_firefly"] = {}

for _reason in "queen surrounded", "both queens surrounded", "repetition":
    term(f"result.{_reason}", _reason)

GOAL: Final = keyed(
    "hive.goal", "Surround the other Queen on all six sides, with pieces of either colour."
)

_LESSONS = {
    Bug.QUEEN: "Slides one space. If she is surrounded on all six sides, her side loses.",
    Bug.SPIDER: "Slides exactly three spaces round the hive.",
    Bug.BEETLE: "Moves one space, and can climb on top of other pieces to trap them.",
    Bug.GRASSHOPPER: "Jumps in a straight line over other pieces, to the first empty space.",
    Bug.ANT: "Slides as far as it likes round the outside of the hive.",
    Bug.MOSQUITO: "Copies the moves and powers of any piece that it touches.",
    Bug.LADYBUG: "Takes two steps on top of the hive, and then one down.",
    Bug.PILLBUG: "Slides one space, or throws a neighbour over its back to an empty space.",
    Bug.FIREFLY: "Follows this table\u2019s own rules: pick it to see what it can do.",
}
LESSONS: Final = {bug: keyed(f"hive.lesson.{bug}", text) for bug, text in _LESSONS.items()}
"""What each bug does. The Firefly's is for a rule set that has no `lesson` of its own."""

WHY_THREE: Final = keyed(
    "hive.rules.why",
    "The Firefly is a fan expansion, and its rules were handed down in three versions. None is "
    "confirmed as the designer\u2019s, so you can play all three.",
)

_VERBS = {
    "throw": term("hive.verb.throw", "throw | s: throws"),
    "attraction": term("hive.verb.attraction", "attract | s: attracts"),
    "move": term("hive.verb.move", "move | s: moves"),
}


def verb_for(kind: str) -> Phrase:
    """What one piece does to another in a `Way` of this kind, such as "attract"."""
    return _VERBS.get(kind, _VERBS["move"])
