"""Schemas of types that our own games do not have."""

from attrs import field, frozen, make_class
from jsonschema import Draft202012Validator

from fireflies import Codec


def test_two_classes_of_one_name_each_get_a_definition():
    text = make_class("Card", {"face": field(type=str)})
    number = make_class("Card", {"face": field(type=int)})
    hand = make_class("Hand", {"left": field(type=text), "right": field(type=number)})
    validator = Draft202012Validator(Codec("hand", hand).schema())
    assert validator.is_valid({"left": {"face": "ace"}, "right": {"face": 7}})
    assert not validator.is_valid({"left": {"face": "ace"}, "right": {"face": "ace"}})


def test_a_list_is_an_array_of_its_items():
    @frozen
    class Pile:
        cards: list[int]

    codec = Codec("pile", Pile)
    validator = Draft202012Validator(codec.schema())
    assert validator.is_valid(codec.dump(Pile([1, 2])))
    assert not validator.is_valid({"cards": ["ace"]})
