"""The schema of a line takes what docs/logs.md allows for each key, and nothing else."""

import jsonschema
import pytest
from attrs import frozen

from fireflies import Flashlights, InvalidOptions
from fireflies.core.codec import Codec
from fireflies.core.registry import GAMES
from fireflies.log import log_schema
from tests.log.helpers import SAMPLES, sample, without

HEADER = {"format": "fireflies-log", "version": 2, "game": "flashlights"}
DIGEST = "0f" * 32
COMMITTED = {"source": "committed", "commitment": DIGEST, "nonces": ["ann"]}
CLOCK = {"ms": 1, "increment_ms": 0, "at": -5}
ACTION, UNDO, END = {"action": "hide 0"}, {"undo": 1}, {"end": "adjudication"}

# A line, one of its keys, values that fit, and values that do not.
KEYS = [
    (HEADER, "format", ["fireflies-log"], ["pgn"]),
    (HEADER, "version", [1, 2, 3], [0, 4]),
    (HEADER, "signers", [None, [DIGEST, None]], [DIGEST, ["0f"], [1]]),
    (ACTION, "signature", [DIGEST * 2], [DIGEST, None]),
    (HEADER, "game", ["hive"], ["chess"]),
    (HEADER, "rules_version", [1], [2]),
    (HEADER, "options", [{}, {"players": 3}], [{"players": "three"}, 3]),
    (HEADER, "players", [["Ann", None]], ["Ann", [1], ["x" * 1001]]),
    (HEADER, "dice", [None, {"source": "outside"}, COMMITTED], [{}, {"source": "mine"}, "outside"]),
    (HEADER, "dice", [], [COMMITTED | {"source": "mine"}, *without([COMMITTED], "nonces")]),
    (HEADER, "clock", [None, CLOCK], [CLOCK | {"ms": 0}, {"ms": 1}, 300]),
    (HEADER, "clock", [CLOCK | {"per_move": True}], [CLOCK | {"refunds": "yes"}]),
    (ACTION, "action", [""], [1]),
    (ACTION, "n", [1], [0]),
    (ACTION, "actor", [0, "chance", None], [-1, "Ann"]),
    (ACTION, "events", [[]], [{}, [{"type": "sneezed"}], [1]]),
    (ACTION, "at", [-1], [0.5]),
    (ACTION, "read", [-1], [0.5]),
    (UNDO, "undo", [2], [0]),
    (UNDO, "actor", [0, None], ["chance"]),
    (UNDO, "forced", [True, False], [1]),
    (UNDO, "offered", [True], [False]),
    (END, "end", ["timeout"], ["boredom"]),
    (END, "winners", [[], [0, 1]], [0, [-1]]),
    (END, "reason", ["late"], [1, "x" * 1001]),
    (END, "offered", [True], [False]),
    ({}, "secret", [DIGEST], ["0f"]),
]


@pytest.fixture
def check():
    return jsonschema.Draft202012Validator(log_schema())


def test_it_says_what_it_is():
    jsonschema.Draft202012Validator.check_schema(schema := log_schema())
    assert schema["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    assert schema["title"] == "One line of a fireflies-log, up to version 3"


def test_each_key_takes_its_own_values(check):
    for line, key, good, bad in KEYS:
        assert [value for value in good if not check.is_valid(line | {key: value})] == [], key
        assert [value for value in bad if check.is_valid(line | {key: value})] == [], key


def test_a_line_is_a_whole_header_or_one_kind_of_entry(check):
    for bad in {}, ACTION | UNDO, *(without([HEADER], key)[0] for key in HEADER):
        assert not check.is_valid(bad)


def test_a_header_names_its_game_even_if_only_one_is_installed(monkeypatch):
    monkeypatch.setattr(GAMES, "names", lambda: ("flashlights",))
    check = jsonschema.Draft202012Validator(log_schema())
    assert [check.is_valid(line) for line in (HEADER, *without([HEADER], "game"))] == [True, False]


@pytest.mark.parametrize("name", SAMPLES)
def test_full_and_minimal_lines_fit(check, name):
    entries = sample(name)
    for entry in entries[:3] + entries[-6:]:
        check.validate(entry)
        check.validate(without([entry], "hash", "events", "n", "options", "players", "dice")[0])
        check.validate({**entry, "of a later release": 1})


@frozen
class Result:
    """It has the name of one of our definitions."""

    pips: str


@frozen
class Roll:
    result: Result


class Namesake(Flashlights):
    name = "namesake"

    @property
    def json(self):
        codec = Codec("roll", Roll)
        return type("Codecs", (), {"options": codec, "event": codec})


class Picky(Flashlights):
    @classmethod
    def from_options(cls, options):
        raise InvalidOptions("C1", "it has no default options")


def test_other_games_join_it_and_keep_their_own_definitions(monkeypatch):
    for name, game in ("namesake", Namesake), ("picky", Picky):
        monkeypatch.setitem(GAMES._loaders, name, lambda game=game: game)
    check = jsonschema.Draft202012Validator(schema := log_schema())
    assert {"Result", "namesake.Result"} <= schema["$defs"].keys()
    assert {name.partition(".")[0] for name in schema["$defs"] if "." in name} <= {*GAMES.names()}
    header = HEADER | {"game": "namesake"}
    assert check.is_valid(header | {"options": {"result": {"pips": "six"}}})
    assert not check.is_valid(header | {"options": {"result": {"pips": 6}}})
    assert not check.is_valid(HEADER | {"game": "picky"})
    for entry in sample("flashlights")[1:30]:
        check.validate(entry)
