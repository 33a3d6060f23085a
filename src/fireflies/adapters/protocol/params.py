"""A method's params: read from its function's signature, and checked against their schemas."""

import inspect
import json
import re
from collections.abc import Callable, Container
from typing import Any

from attrs import frozen

from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.core.errors import quoted
from fireflies.core.schema import Json, SchemaBuilder, Shape
from fireflies.log import limits

LANGUAGE = "language"
"""The param that every method takes, by name only."""

_MAX_EXACT_FLOAT = 2**53  # from here on, a float may not be the integer that was sent
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@frozen
class Param:
    """One param of a method.

    Attributes:
        shape: Its type annotation.
        required: Whether a call must give it.
        schema: The JSON Schema that its value is checked against.
    """

    shape: Shape
    required: bool
    schema: Json


class Method:
    """A function that takes the caller's context, and then a call's params.

    Attributes:
        name: The method's name in the protocol.
        function: What carries it out.
        ignores: Params that a call may give by name, and that are dropped.
        context_type: The kind of context in which it may be called.
        params: Its params by name, in positional order.
        result: The type of what it returns.
        takes_language: Whether the function has words to give, and so a keyword `language`.
    """

    def __init__(
        self, function: Callable[..., object], name: str = "", ignores: Container[str] = ()
    ) -> None:
        signature = inspect.signature(function)
        context, *params = signature.parameters.values()
        self.name = name or function.__name__
        self.function = function
        self.ignores = ignores
        self.context_type: type = context.annotation
        self.params = {
            param.name: Param(
                shape=param.annotation,
                required=param.default is param.empty,
                schema=_InlineSchemas().schema(param.annotation),
            )
            for param in params
            if param.name != LANGUAGE
        }
        self.takes_language = LANGUAGE in signature.parameters
        self.result: Shape = signature.return_annotation

    def bind(self, params: Json | list[object]) -> Json:
        """A call's params by name, whether they were given by name or by position."""
        names = ", ".join(self.params)
        if isinstance(params, dict):
            params = {name: value for name, value in params.items() if name not in self.ignores}
        if params and not self.params:
            raise self._error("protocol.no_params")
        if isinstance(params, list):
            if len(params) > len(self.params):
                raise self._error("protocol.too_many_params", names=names)
            return dict(zip(self.params, params, strict=False))
        for name in params:
            if name not in self.params:
                raise self._error("protocol.unknown_param", name=quoted(name), names=names)
        return params

    def validate(self, params: Json) -> Json:
        """The params, once each fits its schema. An optional one that is `null` is left out."""
        valid = {}
        for name, param in self.params.items():
            if not param.required and params.get(name) is None:
                continue
            if name not in params:
                raise self._error("protocol.missing_param", name=name)
            valid[name] = value = params[name]
            if not _fits(value, param.schema):
                raise RequestError(
                    ErrorCode.PARAMS,
                    "protocol.wrong_param",
                    name=name,
                    type=_describe(param.schema),
                    value=quoted(json.dumps(value)[:61])[1:-1],  # shortened, without the quotes
                )
            if name != "text" and _has_half_a_character(value):  # a record's reader forgives it
                raise RequestError(ErrorCode.PARAMS, "protocol.half_character", name=name)
        return valid

    def _error(self, key: str, /, **params: str) -> RequestError:
        return RequestError(ErrorCode.PARAMS, key, method=self.name, **params)


def normalize_numbers(value: Any, depth: int = limits.NESTING) -> Any:
    """Some JSON with each whole number as an `int`, since `1.0` and `1` are one number in JSON.

    What is nested more than `depth` deep is left as it is, for a later check to refuse.
    """
    if isinstance(value, float) and value.is_integer() and abs(value) < _MAX_EXACT_FLOAT:
        return int(value)
    if depth and isinstance(value, list):
        return [normalize_numbers(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {key: normalize_numbers(item, depth - 1) for key, item in value.items()}
    return value


def _has_half_a_character(value: object) -> bool:
    """Whether some JSON holds a lone surrogate, as JavaScript makes by cutting an emoji in two."""
    if isinstance(value, str):
        return bool(_SURROGATE.search(value))
    items = [*value, *value.values()] if isinstance(value, dict) else value
    return isinstance(items, list) and any(map(_has_half_a_character, items))


class _InlineSchemas(SchemaBuilder):
    """Builds schemas that hold no references."""

    def class_schema(self, cls: type, *, tagged: bool = False, name: str = "") -> Json:
        return self.definition(cls, tagged)


_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "integer": (int,),
    "number": (int, float),
    "string": (str,),
    "boolean": (bool,),
    "null": (type(None),),
    "array": (list,),
    "object": (dict,),
}


def _fits(value: object, schema: Json) -> bool:
    """Whether a value fits a schema. An object may have no keys but its `properties`."""
    if "anyOf" in schema:
        return any(_fits(value, member) for member in schema["anyOf"])
    if "enum" in schema:
        return value in schema["enum"]
    if type(value) not in _PYTHON_TYPES[schema["type"]]:
        return False
    if isinstance(value, list):
        return all(_fits(item, schema["items"]) for item in value)
    if isinstance(value, dict) and (properties := schema.get("properties")):
        has_right_keys = set(schema["required"]) <= value.keys() <= properties.keys()
        return has_right_keys and all(_fits(item, properties[key]) for key, item in value.items())
    return True


def _describe(schema: Json) -> str:
    """A schema for an error message, much as TypeScript would write it."""
    if "anyOf" in schema:
        return " | ".join(map(_describe, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return f"({_describe(schema['items'])})[]"
    if "properties" in schema:
        fields = (
            f"{key}{'' if key in schema['required'] else '?'}: {_describe(field)}"
            for key, field in schema["properties"].items()
        )
        return f"{{{', '.join(fields)}}}"
    return str(schema["type"])
