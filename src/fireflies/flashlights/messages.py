"""The English of every refusal. No sentence here depends on a hidden tile."""

import fireflies.flashlights.words  # noqa: F401  (says which params of these refusals are words)
from fireflies.core.errors import IllegalAction
from fireflies.core.messages import MESSAGES

# What each step awaits, by its phase.
_AWAITED = {
    "Hide": {
        "must_draw": "a woods tile must be drawn from those in the pile",
        "must_hide": "you must choose the slot for your own tile",
        "must_lay": "one of the player's remaining woods tiles must be laid",
    },
    "Catch": {
        "must_roll": "the die must be rolled, and show one of its faces",
        "must_catch": "a token must be drawn from those in the field",
        "must_discard": "a flashlight holds 3 tokens, so you must discard one of yours",
    },
    "Shine": {
        "must_aim": "you are aiming: aim a token, or end with shine before any tile is turned",
        "must_seek": "you must pick one of the targets that are waiting",
        "must_reveal": "you must turn one face-down tile for each firefly, and may not stop early",
    },
}

_MESSAGES = {
    **{key: text for awaited in _AWAITED.values() for key, text in awaited.items()},
    **{
        f"{key}.other_phase": f"this is the {phase} phase: {text}"
        for phase, awaited in _AWAITED.items()
        for key, text in awaited.items()
        if key != "must_discard"
    },
    "must_contest": "each tied player must draw a token from those in the field",
    "sneaking": "nobody acts while the players sneak",
    "over": "the game is over",
    "no_own_slot": "your row has the slots 0 to {last}",
    "no_token_to_discard.none": "you hold no token with a mosquito",
    "no_token_to_discard.one": "you hold no token with 1 firefly",
    "no_token_to_discard.many": "you hold no token with {fireflies} fireflies",
    "no_token_to_aim.none": "you hold no token with a mosquito, and none may be split",
    "no_token_to_aim.one": "you hold no token with 1 firefly, and none may be split",
    "no_token_to_aim.many": "you hold no token with {fireflies} fireflies, and none may be split",
    "aim_at_self": "you aim at other players, not at yourself",
    "aim_at_frozen": "seat {seat} is already frozen",
    "aim_at_nobody": "there is no seat {seat}",
    "aim_too_late": "all aiming is done before any tile is turned",
    "target_unfinished": "you must finish with seat {seat} first",
    "already_face_up": "slot {slot} is already face up, and stays so until the round ends",
    "no_such_slot": "that row has the slots 0 to {last}",
    "hide_not_recorded": "Hide needs no input on a scoresheet: nobody says which tiles they have",
    "slot_not_recorded": "a scoresheet records the tile that was turned, and not its slot",
    "tile_not_held": (
        "this player has shown all {tiles} of their woods tiles, in this round or earlier ones, "
        "and has no {tile} left face down"
    ),
    "tile_not_in_box": (
        "this {tile} would be one more than the box has, since the option {option} is {count}"
    ),
}

MESSAGES.register({f"flashlights.{key}": text for key, text in _MESSAGES.items()})


def refusal(clause: str, key: str, **params: int | str) -> IllegalAction:
    """The refusal of one of the keys above."""
    return IllegalAction.of(clause, f"flashlights.{key}", **params)


def no_such_token(clause: str, key: str, token: int) -> IllegalAction:
    """The refusal of a token that the player does not hold."""
    form = {0: "none", 1: "one"}.get(token, "many")
    return refusal(clause, f"{key}.{form}", fireflies=token)
