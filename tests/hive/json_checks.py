"""Checks on the JSON forms, for both games."""

import copy
import json

from jsonschema import Draft202012Validator


def round_trip(codec, value):
    """A value comes back from JSON text as it was, and that JSON fits the schema."""
    data = json.loads(json.dumps(codec.dump(value)))
    assert data == codec.dump(value)
    Draft202012Validator(codec.schema()).validate(data)
    assert codec.load(data) == value


def _places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


def mangled(rng, data, words):
    """A copy with one to three changes, most of which keep the types, so as to get far."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2, 3])):
        holder, key = rng.choice(list(_places(data)))
        match value := holder[key]:
            case bool():
                holder[key] = not value
            case int():
                holder[key] = rng.choice([value - 1, value + 1, value + 2, 0, 1, -1, 40, 10**8])
            case str():
                holder[key] = rng.choice(words)
            case [_, *_]:
                some = rng.choice(value)
                fewer = [each for each in value if each is not some]
                holder[key] = rng.choice([fewer, [*value, copy.deepcopy(some)], value[::-1], []])
            case _:
                holder[key] = rng.choice([None, 0, 1, [0], [1], [0, 1], rng.choice(words)])
    return data
