"""The English of Hive's refusals, each under its key and with its clause.

A refusal that an option would lift has its name as the param `option`, which the English leaves
out: a player at the table cannot change it.
"""

import fireflies.hive.words  # noqa: F401  (says which params of these refusals are words)
from fireflies.core.errors import IllegalAction
from fireflies.core.messages import MESSAGES
from fireflies.hive.pieces import Bug

_COMMON = {
    # The turn, and the pieces in play
    "other_side": ("H1", "it is {side}'s turn, and {piece} is {owner}'s piece"),
    "no_such_expansion": ("H1", "this game is played without {piece}"),
    "no_such_firefly": ("F1", "this game is played without {piece}"),
    "one_piece_a_turn": ("H1", "in this game a turn moves one piece, not two"),
    "two_on_the_board": ("H1", "only two different pieces on the board can move in one turn"),
    "pass_with_a_move": ("H19", "{side} passed with 1 move open"),
    "pass_with_moves": ("H19", "{side} passed with {count} moves open"),
    "over_surrounded": ("H20", "the game is over: a Queen is surrounded"),
    "over_repetition": (
        "H21",
        "the game is over: a position occurred for the third time",
    ),
    # Placing
    "no_reference": ("H2", "only the first piece is played alone: say where {piece} goes"),
    "reference_in_hand": ("H2", "{reference} is not on the board, so {piece} cannot go by it"),
    "first_piece": ("H2", "the first piece goes on the origin, (0, 0)"),
    "second_piece": ("H2", "the second piece goes next to the first"),
    "cell_taken": ("H2", "{piece} must be placed on an empty cell, not on {other}"),
    "touches_enemy": (
        "H2",
        "{piece} would touch {other}: a new piece may not touch the other colour",
    ),
    "touches_no_friend": ("H2", "{piece} must be placed next to a piece of its own colour"),
    "out_of_order": ("H3", "like pieces enter in number order: {other} before {piece}"),
    "early_queen": (
        "H4",
        "the Queen may not be placed on a side's first turn",
    ),
    "queen_due": ("H5", "{side} must place {queen} now: it is due by the fourth turn"),
    # Moving
    "queen_in_hand": ("H6", "{side} moves nothing until {queen} is placed"),
    "pinned": ("H7", "{piece} is pinned: lifting it would split the hive"),
    "cut_off": ("H7", "{piece} would be cut off from the hive there"),
    "covered": ("H8", "{piece} is covered by {other}"),
    "covered_power": ("H8", "{piece} is covered by {other}, so it has no power"),
    "no_room": (
        "H9",
        "{piece} is not free to move there: a piece must slide in touch with the hive, and "
        "cannot squeeze between two higher ones",
    ),
    "no_room_to_slide": ("H9", "{piece} is not free to slide there"),
    "resting": ("H10", "{piece} is resting: it was played last turn"),
    "resting_power": ("H10", "{piece} is resting: it was played last turn, so it has no power"),
    "throw_stacked": ("H17", "{piece} is part of a stack, so it cannot be thrown"),
    "throw_elsewhere": ("H17", "a thrown piece lands on another empty cell next to {by}"),
    "mosquito.on_top": (
        "H18",
        "{piece} cannot get there: on top of the hive a Mosquito moves one cell, as a Beetle",
    ),
}

_FIREFLY = {
    # For a rule set that has no words of its own for a move
    "firefly.move": ("F2", "the {rules} rules do not take {piece} there"),
    "firefly.send": ("F2", "the {rules} rules do not let {by} move {piece} there"),
    "firefly.share": ("F2", "the {rules} rules do not let {piece} and {other} move so together"),
    "written.from_ground": (
        "FW1",
        "from the ground, {piece} takes exactly two steps, each onto another piece",
    ),
    "written.on_top": ("FW2", "on top of the hive, {piece} moves exactly one cell"),
    "written.slide": ("FW3", "{piece} never slides: it climbs onto the hive"),
    "written.mosquito": (
        "FW4",
        "{piece} copies a Firefly on the ground: exactly two steps up onto the hive",
    ),
    "diagram.slide": ("FD1", "{piece} slides exactly one cell, or stays put and attracts"),
    "diagram.on_ground": (
        "FD2",
        "{by} attracts only pieces on top of the hive, and {piece} is not",
    ),
    "diagram.too_far": ("FD2", "{piece} is more than two cells from {by}"),
    "diagram.not_nearer": ("FD3", "{piece} is attracted exactly one step nearer to {by}"),
    "diagram.resting": ("FD4", "{piece} moved last turn, so it cannot be attracted"),
    "alternative.slides": (
        "FA1",
        "{piece} slides exactly two cells, or one when it shares its move",
    ),
    "alternative.no_firefly": ("FA2", "only a Firefly shares its move, and only with a Firefly"),
    "alternative.one_slide": ("FA2", "in a shared move {piece} slides exactly one cell"),
    "alternative.split": ("FA3", "lifting both pieces at once would split the hive"),
    "alternative.either_order": (
        "FA3",
        "the two slides must be legal in either order: neither piece may take the other's cell, "
        "lean on it alone or squeeze past it",
    ),
    "alternative.mosquito": (
        "FA5",
        "{piece} shares only from the ground, and when it touches a Firefly",
    ),
    "alternative.strict": (
        "FA6",
        "under the strict rules {piece} only shares a Firefly's move",
    ),
}

# What a player is told whose piece cannot get somewhere: `ant.elsewhere` and `ant.onto`.
_MOVEMENT = {
    Bug.QUEEN: ("H11", "a Queen slides exactly one cell"),
    Bug.SPIDER: ("H12", "a Spider slides exactly three cells, entering none twice"),
    Bug.ANT: ("H13", "an Ant slides to another empty cell on the edge of the hive"),
    Bug.BEETLE: ("H14", "a Beetle moves exactly one cell"),
    Bug.GRASSHOPPER: ("H15", "a Grasshopper jumps straight over pieces to the first empty cell"),
    Bug.LADYBUG: ("H16", "a Ladybug takes two steps on top of the hive, then one down"),
    Bug.PILLBUG: ("H17", "a Pillbug slides exactly one cell"),
}

_REFUSALS = _COMMON | _FIREFLY
for _bug, (_clause, _movement) in _MOVEMENT.items():
    _name = _bug.name.lower()
    _REFUSALS[f"{_name}.elsewhere"] = _clause, "{piece} cannot get there: " + _movement
    if _bug is not Bug.BEETLE:
        _REFUSALS[f"{_name}.onto"] = _clause, "{piece} cannot end on top of {other}: " + _movement
for _count in range(7):  # `mosquito.copies_2` has the params `bug1` and `bug2`
    _REFUSALS[f"mosquito.copies_{_count}"] = (
        "H18",
        "{piece} cannot get there: a Mosquito moves as what it touches, which is "
        + (" or ".join(f"{{bug{n + 1}}}" for n in range(_count)) or "nothing but a Mosquito"),
    )

MESSAGES.register({f"hive.{name}": text for name, (_, text) in _REFUSALS.items()})


def refusal(name: str, /, **params: str | int) -> IllegalAction:
    """The refusal whose key is `hive.` and a name."""
    return IllegalAction.of(_REFUSALS[name][0], f"hive.{name}", **params)
