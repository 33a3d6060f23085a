"""JSON Schemas of what the protocol sends, each under a name that a programmer would choose."""

import inspect
import re
from collections.abc import Iterable
from enum import Enum
from types import NoneType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    get_args,
    get_origin,
    is_typeddict,
)

import attrs

from fireflies.core.game import AnyGame
from fireflies.core.schema import OMIT_DEFAULT, fields_of, is_tagged, members, tag
from fireflies.hive import Cell
from fireflies.log.events import MatchEvent, OfferKind
from fireflies.render.scene_boards import Board, Json

COMPONENTS = "#/components/schemas/"
_PLAIN = {int: "integer", str: "string", bool: "boolean", float: "number", NoneType: "null"}


class Schemas:
    """The named schemas for some games. Unlike a codec's, they require every key that is sent.

    Attributes:
        named: Each schema that has been referred to so far.
    """

    def __init__(self, games: Iterable[AnyGame]) -> None:
        self.named: dict[str, Json] = {}
        self._names: dict[tuple[Any, bool], str] = {}  # by shape, and whether it has a "type"
        self._owner = ""  # the game being described, whose name settles a clash
        for name, shape in ("Cell", Cell), ("OfferKind", OfferKind):
            self._alias(name, shape)
        names = []
        unions: dict[str, list[Json]] = {
            "GameEvent": [self._variants("MatchEvent", MatchEvent, "Event")]
        }
        for game in games:
            names.append(game.name)
            self._owner = _pascal(game.name)
            for union, schema in self._parts(game).items():
                unions.setdefault(union, []).append(schema)
        self._owner = "Protocol"
        self.named["GameName"] = {"enum": names}
        self.named |= {name: {"anyOf": parts} for name, parts in unions.items()}
        self._alias("Board", Board)

    def of(self, shape: Any) -> Json:
        """The schema of a type."""
        origin, args = get_origin(shape), get_args(shape)
        if (shape, False) in self._names:
            return _ref(self._names[shape, False])
        if origin is Annotated:
            return _ref(args[1]) if isinstance(args[1], str) else self.of(args[1])
        if shape in _PLAIN:
            return {"type": _PLAIN[shape]}
        if is_tagged(shape):
            return {"anyOf": [self._class(m, "") if attrs.has(m) else self.of(m) for m in args]}
        if len(members(shape)) > 1:
            return {"anyOf": [self.of(member) for member in args]}
        if origin is Literal:
            return {"enum": list(args)}
        if origin in (list, tuple):
            fixed = origin is tuple and args[-1] is not Ellipsis
            size = {"minItems": len(args), "maxItems": len(args)} if fixed else {}
            return {"type": "array", "items": self.of(args[0]), **size}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(args[1])}
        known = attrs.has(shape) or is_typeddict(shape) or isinstance(shape, type(Enum))
        return self._class(shape) if known else {}

    def _parts(self, game: AnyGame) -> dict[str, Json]:
        """What a game adds to each of the types that the games make up between them."""
        owner, codecs, edges = self._owner, game.json, game.chart.edges
        steps, triggers = f"{owner}Step", f"{owner}Trigger"
        self.named[steps] = {"enum": [str(step) for step in game.chart.table]}
        self.named[triggers] = {"enum": list(dict.fromkeys(trigger for _, trigger, _ in edges))}
        action = codecs.action._shape
        return {
            "Step": _ref(steps),
            "Trigger": _ref(triggers),
            "GameOptions": self._class(codecs.options._shape, name=f"{owner}Options"),
            "GameAction": self._variants(f"{owner}Action", action, "Action")
            if is_tagged(action)
            else self.of(action),
            "GameEvent": self._variants(f"{owner}Event", codecs.event._shape, "Event"),
        }

    def _alias(self, name: str, shape: Any) -> None:
        self.named[name] = self.of(shape)
        self._names[shape, False] = name

    def _variants(self, name: str, union: Any, suffix: str) -> Json:
        self.named[name] = {"anyOf": [self._class(member, suffix) for member in members(union)]}
        if is_tagged(union):
            self._names[union, False] = name
        return _ref(name)

    def _class(self, cls: Any, suffix: str | None = None, name: str = "") -> Json:
        """A reference to a class's schema. With a suffix, it is a variant that has a `type`."""
        key = cls, suffix is not None
        if key not in self._names:
            name = name or self._name_of(cls, suffix or "")
            while name in self.named:
                name = self._owner + name
            self._names[key], self.named[name] = name, {}
            about = (inspect.getdoc(cls) or "").partition("\n")[0]
            self.named[name] = {"description": about, **self._define(*key)}
        return _ref(self._names[key])

    def _name_of(self, cls: type, suffix: str) -> str:
        """Another package's names begin with its game's, so that they never displace ours."""
        name = cls.__name__.removesuffix("Json").removesuffix(suffix) + suffix
        ours = cls.__module__.startswith("fireflies.")
        return name if ours else self._owner + name.removeprefix(self._owner)

    def _define(self, cls: Any, tagged: bool) -> Json:
        if isinstance(cls, type(Enum)):
            return {"enum": [member.value for member in cls.__members__.values()]}
        fields: dict[str, Any] = {"type": Literal.__getitem__(tag(cls))} if tagged else {}
        if attrs.has(cls):
            sent = [field for field in fields_of(cls) if field.init]
            fields |= {field.name: field.type for field in sent}
            optional = {field.name for field in sent if OMIT_DEFAULT in field.metadata}
        else:
            for name, kind in cls.__annotations__.items():
                fields[name] = get_args(kind)[0] if get_origin(kind) is NotRequired else kind
            optional = cls.__optional_keys__
        return {
            "type": "object",
            "properties": {name: self.of(kind) for name, kind in fields.items()},
            "required": [name for name in fields if name not in optional],
        }


def _ref(name: str) -> Json:
    return {"$ref": COMPONENTS + name}


def _pascal(name: str) -> str:
    words = "".join(word.title() for word in re.findall("[A-Za-z0-9]+", name))
    return words if words[:1].isalpha() and words not in ("Game", "Match") else f"The{words}"
