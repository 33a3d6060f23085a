"""What players are told: the names of bugs and powers, and each rule set's own words."""

import pytest

from fireflies.core import phrases
from fireflies.hive import Bug
from fireflies.hive.firefly import Diagram, FireflyRules
from fireflies.hive.firefly.registry import words_for
from fireflies.hive.words import BUGS, _bug_term, verb_for
from tests.hive.drawn import Drawn
from tests.hive.house_rules import FriendsOnly, Greedy, Still

GENERAL_LESSON = "Follows this table\u2019s own rules: pick it to see what it can do."


@pytest.mark.parametrize(
    ("letter", "noun", "forms"),
    [
        ("Q", "Queen", "the Queen, a Queen, Queens"),
        ("A", "Ant", "the Ant, an Ant, Ants"),
        ("M", "Mosquito", "the Mosquito, a Mosquito, Mosquitoes"),
        ("F", "Firefly", "the Firefly, a Firefly, Fireflies"),
    ],
)
def test_a_bugs_name_has_its_forms_and_is_found_by_letter_or_noun(letter, noun, forms, monkeypatch):
    monkeypatch.setattr(phrases, "TERMS", terms := {})
    made = _bug_term(Bug(letter))
    assert terms == {f"hive.bug.{letter}": made, f"hive.bug.{noun}": made}
    for bug in made, BUGS[Bug(letter)]:
        assert (str(bug), f"{bug:the}, {bug:a}, {bug:many}") == (noun, forms)
        assert bug.key == f"hive.bug.{letter}"


@pytest.mark.parametrize(
    ("kind", "forms"),
    [("throw", "throw, throws"), ("attraction", "attract, attracts"), ("nudge", "move, moves")],
)
def test_each_power_has_a_verb(kind, forms):
    assert f"{verb_for(kind)}, {verb_for(kind):s}" == forms


def test_a_power_that_is_not_ours_is_told_as_a_move():
    class Nudging(Greedy):
        power = "nudge"

    board = Drawn("wF1 wQ bQ bA1 \n . . X", Nudging())
    assert board.told("bA1 X") == ["Ann moves Ant bA1 with wF1."]


def told(firefly):
    return tuple(map(str, words_for(firefly)))


def test_our_rule_sets_have_words_that_a_catalogue_can_find():
    assert told("diagram") == ("Attracts", Diagram.lesson, "From the diagram of its rules.")
    assert [text.key for text in words_for("diagram")] == [
        "hive.rules.diagram.title",
        "hive.rules.diagram.lesson",
        "hive.rules.diagram.origin",
    ]


def test_a_variant_has_its_own_words_and_none_of_its_parents():
    class Worded(FriendsOnly):
        title, lesson, origin = "Calls", "Attracts its friends.", "From our club."

    assert told(Worded()) == ("Calls", "Attracts its friends.", "From our club.")
    assert told(FriendsOnly()) == ("friends-only", GENERAL_LESSON, "")


def test_a_rule_set_without_words_goes_by_its_name():
    class Odd(Still):
        title, lesson, origin = 7, None, ["From our club."]

    names = {name for name in dir(FireflyRules) if name[0] != "_"} - {"title", "lesson", "origin"}
    bare = type("Bare", (), {name: getattr(Still, name) for name in {*names, "name"}})
    for kind in Still, Odd, bare:
        assert told(kind()) == ("still-1", GENERAL_LESSON, "")
