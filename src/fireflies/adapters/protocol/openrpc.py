"""The OpenRPC description of the protocol, with a named schema for each type that it sends."""

import inspect
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, get_args, get_origin

from fireflies.adapters.protocol.errors import RpcError
from fireflies.adapters.protocol.games import details_of
from fireflies.adapters.protocol.params import LANGUAGE, Method
from fireflies.core.game import AnyGame
from fireflies.core.schema import (
    OMIT_DEFAULT,
    Field,
    Json,
    SchemaBuilder,
    Shape,
    is_tagged,
    members,
    tag,
)
from fireflies.log.events import MatchEvent, OfferKind
from fireflies.render import Board

VERSION = "1.0.0"  # of the protocol, which only ever gains methods, params and keys
REF_PREFIX = "#/components/schemas/"


def openrpc_document(methods: Iterable[Method], games: Iterable[AnyGame]) -> Json:
    """The OpenRPC document of some methods, with the types of some games."""
    schemas = _ProtocolSchemas(list(games))
    described = [_describe(method, schemas) for method in methods]
    schemas.class_schema(RpcError)
    description = (
        "Play, watch and audit matches. Every error is an RpcError. "
        "Every method takes the `language` of its words, by name only."
    )
    return {
        "openrpc": "1.3.2",
        "info": {"title": "fireflies", "version": VERSION, "description": description},
        "methods": described,
        "components": {"schemas": dict(sorted(schemas.definitions.items()))},
    }


def _describe(method: Method, schemas: SchemaBuilder) -> Json:
    description = inspect.getdoc(method.function) or ""
    return {
        "name": method.name,
        "summary": description.partition("\n")[0],
        "description": description,
        "paramStructure": "either",
        "params": [
            *(
                {"name": name, "required": param.required, "schema": schemas.schema(param.shape)}
                for name, param in method.params.items()
            ),
            {"name": LANGUAGE, "required": False, "schema": schemas.schema(str | None)},
        ],
        "result": {"name": "result", "schema": schemas.schema(method.result)},
    }


class _ProtocolSchemas(SchemaBuilder):
    """Schemas of what the protocol sends, named so that they read well as TypeScript types.

    They require every key that is always sent, where a codec's require only what loading needs.
    `Annotated[Json, shape]` stands for the JSON of that shape, and `Annotated[Json, "Name"]` for
    one of the unions over all games that are defined here, such as `GameEvent`.
    """

    ref_prefix = REF_PREFIX

    def __init__(self, games: Sequence[AnyGame]) -> None:
        super().__init__()
        self._prefix = ""  # the name of the game being described, which settles a clash of names
        for game in games:
            for name, shape in details_of(game).type_aliases().items():
                self._add_alias(name, shape)
        self._add_alias("OfferKind", OfferKind)
        unions = {"GameEvent": [self._add_union("MatchEvent", MatchEvent, "Event")]}
        for game in games:
            for name, member in self._add_game(game).items():
                unions.setdefault(name, []).append(member)
        self._prefix = "Protocol"
        self.definitions["GameName"] = {"enum": [game.name for game in games]}
        self.definitions |= {name: {"anyOf": union} for name, union in unions.items()}
        self._add_alias("Board", Board)

    def schema(self, shape: object) -> Json:
        if get_origin(shape) is not Annotated:
            return super().schema(shape)
        meaning = get_args(shape)[1]
        return self.ref(meaning) if isinstance(meaning, str) else self.schema(meaning)

    def name_for(self, cls: type, tagged: bool) -> str:
        """Another package's names begin with its game's, so that they never displace ours."""
        name = cls.__name__.removesuffix("Json")
        if cls.__module__.startswith("fireflies."):
            return name
        return self._prefix + name.removeprefix(self._prefix)

    def qualified(self, name: str) -> str:
        return self._prefix + name

    def is_optional(self, field: Field) -> bool:
        return OMIT_DEFAULT in field.metadata

    def tag_schema(self, cls: type) -> Json:
        return {"enum": [tag(cls)]}

    def _add_game(self, game: AnyGame) -> dict[str, Json]:
        """Define a game's types, and give its member of each union over all games."""
        self._prefix = prefix = _type_name(game.name)
        options, action, event = game.json.options, game.json.action, game.json.event
        triggers = dict.fromkeys(trigger for _, trigger, _ in game.chart.edges)
        self.definitions[f"{prefix}Step"] = {"enum": [str(step) for step in game.chart.table]}
        self.definitions[f"{prefix}Trigger"] = {"enum": list(triggers)}
        return {
            "Step": self.ref(f"{prefix}Step"),
            "Trigger": self.ref(f"{prefix}Trigger"),
            "GameOptions": self.class_schema(options._shape, name=f"{prefix}Options"),
            "GameAction": (
                self._add_union(f"{prefix}Action", action._shape, "Action")
                if is_tagged(action._shape)
                else self.schema(action._shape)
            ),
            "GameEvent": self._add_union(f"{prefix}Event", event._shape, "Event"),
        }

    def _add_alias(self, name: str, shape: Shape) -> None:
        if name not in self.definitions:  # a game and its subclass have the same aliases
            self.definitions[name] = self.schema(shape)
            self._names[shape, False] = name

    def _add_union(self, name: str, union: Shape, suffix: str) -> Json:
        """Define a tagged union, each of whose members has a name that ends in `suffix`."""
        variants = []
        for cls in members(union):
            variant = self.name_for(cls, tagged=True).removesuffix(suffix) + suffix
            variants.append(self.class_schema(cls, tagged=True, name=variant))
        self.definitions[name] = {"anyOf": variants}
        if is_tagged(union):
            self._names[union, False] = name
        return self.ref(name)


def _type_name(game_name: str) -> str:
    """A game's name in PascalCase, as the start of identifiers that clash with none of ours."""
    words = "".join(word.title() for word in re.findall("[A-Za-z0-9]+", game_name))
    return words if words[:1].isalpha() and words not in ("Game", "Match") else f"The{words}"
