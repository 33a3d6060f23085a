"""JSON Schemas, generated from the Python types that describe the JSON.

The helpers at the top say how unions and attrs classes map to JSON. `codec` uses them too, so a
schema and the JSON that it describes cannot drift apart.
"""

import inspect
import re
from collections.abc import Mapping
from enum import Enum, EnumType
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    is_typeddict,
)

import attrs

Json: TypeAlias = dict[str, Any]
"""A JSON object."""

Shape: TypeAlias = Any
"""A type that describes some JSON, passed as a value: `Move | Pass`, `tuple[int, ...]`."""

Field: TypeAlias = "attrs.Attribute[object]"

DIALECT = "https://json-schema.org/draft/2020-12/schema"

OMIT_DEFAULT = "omit_default"
"""In an attrs field's metadata: its key is left out of the JSON while it has its default."""

_JSON_TYPES = {int: "integer", str: "string", bool: "boolean", float: "number", NoneType: "null"}


def members(shape: Shape) -> tuple[Shape, ...]:
    """The members of a union. Any other type is its own only member."""
    origin: Shape = get_origin(shape)
    return get_args(shape) if origin in (Union, UnionType) else (shape,)


def is_tagged(shape: Shape) -> bool:
    """Whether a type is a union of several attrs classes, whose JSON needs a `"type"` key."""
    return sum(attrs.has(member) for member in members(shape)) > 1


@cache
def tag(cls: type) -> str:
    """The `"type"` of a class in a tagged union: its name in snake case."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()


def fields_of(cls: type) -> list[Field]:
    """The fields of an attrs class, with any string annotations resolved to types."""
    if any(isinstance(field.type, str) for field in attrs.fields(cls)):
        attrs.resolve_types(cls)
    return list(attrs.fields(cls))


def schema_of(shape: Shape, title: str) -> Json:
    """The complete JSON Schema document of a type."""
    builder = SchemaBuilder()
    root = builder.schema(shape)
    return {"$schema": DIALECT, "title": title, **root, "$defs": builder.definitions}


class SchemaBuilder:
    """Turns types into schemas, defining each class once and referring to it by name.

    Subclasses choose the names, and which keys are required. Objects always allow further keys,
    since a later release may add some.

    Attributes:
        definitions: The schema of each class that has been referred to so far, by name.
    """

    ref_prefix = "#/$defs/"

    def __init__(self) -> None:
        self.definitions: dict[str, Json] = {}
        self._names: dict[tuple[Shape, bool], str] = {}  # by type, and whether it is tagged

    def schema(self, shape: Shape) -> Json:
        """The schema of a type. A type that has no JSON form of its own allows any value."""
        origin: Shape = get_origin(shape)
        args = get_args(shape)
        if (shape, False) in self._names:
            return self.ref(self._names[shape, False])
        if shape in _JSON_TYPES:
            return {"type": _JSON_TYPES[shape]}
        if origin in (Annotated, NotRequired):
            return self.schema(args[0])
        if origin in (Union, UnionType):
            return {"anyOf": [self._member_schema(member, shape) for member in args]}
        if origin is Literal:
            return {"enum": list(args)}
        if origin in (list, tuple):  # a tuple holds one kind of value, as a list does
            is_fixed = origin is tuple and args[-1] is not Ellipsis
            length = {"minItems": len(args), "maxItems": len(args)} if is_fixed else {}
            return {"type": "array", "items": self.schema(args[0]), **length}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.schema(args[1])}
        if attrs.has(shape) or is_typeddict(shape) or isinstance(shape, EnumType):
            return self.class_schema(shape)
        return {}

    def class_schema(self, cls: type, *, tagged: bool = False, name: str = "") -> Json:
        """A reference to a class's definition, which is added if it is new."""
        if (cls, tagged) not in self._names:
            name = name or self.name_for(cls, tagged)
            while name in self.definitions or name in self._names.values():
                name = self.qualified(name)
            self._names[cls, tagged] = name
            self.definitions[name] = self.definition(cls, tagged)
        return self.ref(self._names[cls, tagged])

    def definition(self, cls: Shape, tagged: bool) -> Json:
        """The schema of an enum, an attrs class or a `TypedDict`."""
        description = (inspect.getdoc(cls) or "").partition("\n")[0]
        if isinstance(cls, EnumType):
            named: Mapping[str, Enum] = cls.__members__
            values = [member.value for member in named.values()]
            return {"description": description, "enum": values}
        if is_typeddict(cls):
            types, optional = cls.__annotations__, cls.__optional_keys__
        else:
            fields = [field for field in fields_of(cls) if field.init]
            types = {field.name: field.type for field in fields}
            optional = {field.name for field in fields if self.is_optional(field)}
        properties = {"type": self.tag_schema(cls)} if tagged else {}
        properties |= {name: self.schema(shape) for name, shape in types.items()}
        return {
            "description": description,
            "type": "object",
            "properties": properties,
            "required": [name for name in properties if name not in optional],
        }

    def ref(self, name: str) -> Json:
        """A reference to a definition."""
        return {"$ref": self.ref_prefix + name}

    def name_for(self, cls: type, tagged: bool) -> str:
        """What to call a class's definition."""
        return tag(cls) if tagged else cls.__name__

    def qualified(self, name: str) -> str:
        """The name to try in place of one that is taken."""
        return f"Other{name}"

    def is_optional(self, field: Field) -> bool:
        """Whether a field's key may be missing."""
        return field.default is not attrs.NOTHING

    def tag_schema(self, cls: type) -> Json:
        """The schema of a tagged class's `"type"` key."""
        return {"const": tag(cls)}

    def _member_schema(self, member: Shape, union: Shape) -> Json:
        if is_tagged(union) and attrs.has(member):
            return self.class_schema(member, tagged=True)
        return self.schema(member)
