"""What a scoresheet tells the people at a real table to do, and what it asks them."""

import pytest

from fireflies.flashlights import Scoresheet, Show
from fireflies.flashlights.scoresheet import directions
from tests.flashlights.script import IDLE, NAMES, after, looks

TWO, THREE, ONE_STEP = Scoresheet(), Scoresheet(3, die=(1, 2, 4)), Scoresheet(track=1)
ONE_SPARE_TILE = Scoresheet(trees=1)

TOO_MANY = "roll 4;catch 2;catch 1;catch 3;catch 1"
# Ann has no token, so Bob is the first to aim.
AIMING = "roll 1;catch mosquito;roll 2;catch 2;catch 1;roll 1;catch 3"
AIMED = f"{AIMING};aim 1 at 0;aim 2 at 2"
BOB_IS_FOUND = "roll 1;catch 1;roll 1;catch 1;aim 1 at 1;shine;show player"


def said(phrases):
    return [str(phrase) for phrase in phrases]


def test_the_set_up_names_the_players_from_the_first():
    game = Scoresheet(3, first=1)
    assert said(directions.set_up(game.view(game.start(), None), NAMES[:3])) == [
        "Set up: play goes to the left, in the order Bob, Cy and Ann. Everyone takes a flashlight "
        "card and a player tile, and puts their pawn on Start. Mix the woods tiles face down in "
        "the woods, and the tokens face down in the field.",
        "Hide: everyone draws 3 woods tiles, mixes in their own tile, and lays them all face down "
        "in a row. You may look at your own.",
    ]


HOW_MANY, EACH_FIREFLY = "How many fireflies?", "Each firefly turns one of that player's tiles."
QUESTIONS = {
    "roll": (THREE, "roll 1;catch 1", ["Bob, roll the die.", "What does it show?"]),
    "draw": (THREE, "roll 4;catch 1", ["Ann, draw a token (3 to go).", HOW_MANY]),
    "discard": (
        THREE,
        TOO_MANY,
        [
            "Ann has the tokens (1) (1) (2) (3), but a flashlight holds only three tokens.",
            "Which goes back?",
        ],
    ),
    "aim": (THREE, AIMING, ["Bob may lay the tokens (1) (2) in front of Ann or Cy.", EACH_FIREFLY]),
    "aim once Ann is frozen": (
        THREE,
        f"{AIMING};aim 1 at 0;shine;show player",
        ["Cy may lay the token (3) in front of Bob.", EACH_FIREFLY],
    ),
    "all aimed": (THREE, AIMED, ["Bob has aimed every token."]),
    "pick": (THREE, f"{AIMED};shine", ["Bob, whom do you look for next?"]),
    "reveal": (
        THREE,
        f"{AIMED};shine;seek 2",
        ["Bob, turn one of Cy's tiles, and leave it face up (2 to go).", "What is it?"],
    ),
    "contest": (
        ONE_STEP,
        f"{IDLE};catch 1",
        ["Bob, draw one token and keep it out: the most fireflies wins.", HOW_MANY],
    ),
    "over": (ONE_STEP, f"{IDLE};catch 1;catch 2", []),
}


@pytest.mark.parametrize(("game", "texts", "asked"), QUESTIONS.values(), ids=QUESTIONS)
def test_each_step_asks_its_own_question(game, texts, asked):
    assert said(directions.question(game.view(after(game, texts), None), NAMES)) == asked


MOSQUITO_BACK = "Mix the mosquito back into the field. It counts as a draw."
AIMED_BACK = "Mix any tokens that were aimed back into the field."
ROWS = (
    "Hide: everyone mixes all their tiles, and lays them face down in a new row. Tiles in each row:"
)
# The entries, the chores of the last one, and whether it moves more than the thing that it names.
CHORES = {
    "roll": (TWO, "roll 1;catch 1;roll 1", [], False),
    "firefly": (
        TWO,
        "roll 1;catch 1;roll 2;catch 2",
        ["Put the token on Bob's flashlight."],
        False,
    ),
    "mosquito": (TWO, "roll 1;catch mosquito", [MOSQUITO_BACK], False),
    "discard": (THREE, f"{TOO_MANY};discard 1", ["Mix that token back into the field."], False),
    "pest": (
        THREE,
        f"{AIMED};shine;seek 2;show bat",
        ["Mix every token that Bob aimed back into the field."],
        True,
    ),
    "one sneaks": (
        ONE_SPARE_TILE,
        f"{looks(1)};show player",
        [
            "Sneak: move the pawn of Ann one step.",
            AIMED_BACK,
            "Hide: Bob draws 1 more woods tile.",
            f"{ROWS} Bob 5, Ann 4.",
        ],
        True,
    ),
    "nobody sneaks": (
        TWO,
        f"{BOB_IS_FOUND};aim 1 at 0;shine;show player",
        [
            "Sneak: everyone is frozen, so no pawn moves.",
            AIMED_BACK,
            "Hide: Bob draws 2 more woods tiles.",
            "Hide: Ann draws 2 more woods tiles.",
            f"{ROWS} Bob 6, Ann 6.",
        ],
        True,
    ),
    "both get home": (
        ONE_STEP,
        IDLE,
        [
            MOSQUITO_BACK,
            "Sneak: move the pawns of Ann and Bob one step.",
            AIMED_BACK,
            "Mix all the tokens back into the field, from the flashlights too.",
        ],
        True,
    ),
    "firefly in a contest": (ONE_STEP, f"{IDLE};catch 1", [], False),
    "mosquito in a contest": (ONE_STEP, f"{IDLE};catch mosquito", [], False),
}


@pytest.mark.parametrize(("game", "texts", "chores", "moves"), CHORES.values(), ids=CHORES)
def test_an_entry_is_followed_by_what_must_be_done_by_hand(game, texts, chores, moves):
    *earlier, last = texts.split(";")
    state = after(game, *earlier)
    events = game.events(state, game.parse(state, last))
    assert said(directions.chores(events, state.step, NAMES)) == chores
    assert directions.moves_things(events) is moves


def test_all_is_news_but_the_drawing_and_hiding_of_tiles():
    events = TWO.events(after(TWO, looks(1)), Show("player"))
    untold = [type(event).__name__ for event in events if not directions.is_news(event)]
    assert untold == ["TileDrawn", "TileDrawn", "Hid", "Hid"]


def test_the_field_is_listed_as_it_is_now_with_mosquitoes_last():
    view = TWO.view(after(TWO, "roll 1;catch 3"), None)
    assert str(directions.field_contents(view)) == (
        "The tokens in the field: 9 with 1 firefly, 5 with 2 fireflies, 1 with 3 fireflies and "
        "4 with a mosquito."
    )
