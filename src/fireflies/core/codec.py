"""JSON both ways for attrs classes, through cattrs, with strict checks on what is loaded."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from types import GenericAlias, NoneType
from typing import Any, Generic, Literal, TypeAlias, TypeVar, get_args, get_origin

import attrs
import cattrs
from attrs import field, frozen
from cattrs.gen import (
    make_dict_structure_fn_from_attrs,
    make_dict_unstructure_fn_from_attrs,
    override,
)

from fireflies.core.errors import FirefliesError, IllegalAction, InvalidValue, quoted
from fireflies.core.events import Event
from fireflies.core.messages import PLAIN_TEXT
from fireflies.core.schema import (
    OMIT_DEFAULT,
    Json,
    Shape,
    fields_of,
    is_tagged,
    members,
    schema_of,
    tag,
)

T = TypeVar("T")
StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")

Dumper: TypeAlias = Callable[[Any], Any]
"""Turns a value of one type into JSON."""

_Loader: TypeAlias = Callable[[object, Shape], object]
"""A cattrs structure hook: builds a value of a type from JSON."""


def _unchanged(value: Any) -> Any:
    return value


class Codec(Generic[T]):
    """Turns one kind of value into what `json.dumps` takes, and back.

    Args:
        title: What the value is called in errors and in the schema.
        shape: An attrs class, or a union of them, whose fields are the JSON's keys. Members of
            a union are told apart by `"type"`, which is the class's name in snake case.
        pack: Converts a value to a `shape`, if it is not one already.
        unpack: Converts a `shape` back to a value, and checks it.
    """

    def __init__(
        self,
        title: str,
        shape: Shape,
        pack: Callable[[T], object] = _unchanged,
        unpack: Callable[[Any], T] = _unchanged,
    ) -> None:
        self._title = title
        self._shape = shape
        self._pack = pack
        self._unpack = unpack
        self._dumpers: dict[type, Dumper] = {}  # for each class that has been dumped

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_dumpers": {}}  # generated functions cannot be pickled

    def dump(self, value: T) -> Json:
        """The value as dicts, lists, strings, numbers, booleans and `None`."""
        packed = value if self._pack is _unchanged else self._pack(value)
        cls: type = type(packed)
        if (dump := self._dumpers.get(cls)) is None:
            if not isinstance(packed, self._shape):
                raise InvalidValue(f"{quoted(packed)} is no {self._title}")
            dump = _tagged_dumper(cls) if is_tagged(self._shape) else dumper(self._shape)
            self._dumpers[cls] = dump
        data: Json = dump(packed)
        return data

    def load(self, data: object) -> T:
        """The value that `dump` gave this for. Raises `InvalidValue` or `ImpossiblePosition`."""
        return self._unpack(_load(data, self._shape, self._title))

    def schema(self) -> Json:
        """A JSON Schema (draft 2020-12) for what `dump` gives and `load` takes."""
        return schema_of(self._shape, self._title)

    def _check(self, value: T) -> None:
        """Put a value through the checks that `load` makes, without the cost of JSON."""
        self._unpack(self._pack(value))


@frozen
class Refusal:
    """The clause that an action breaks, and a sentence for the player with its key and params."""

    clause: str
    message: str
    key: str = field(default=PLAIN_TEXT, metadata={OMIT_DEFAULT: True})
    params: dict[str, str | int] = field(factory=dict, metadata={OMIT_DEFAULT: True})


def _pack_refusal(error: IllegalAction) -> Refusal:
    if not isinstance(error, IllegalAction):
        raise InvalidValue(f"{quoted(error)} is no refusal")
    params = {} if error.key == PLAIN_TEXT else error.params
    return Refusal(error.clause, error.message, error.key, params)


def _unpack_refusal(stored: Refusal) -> IllegalAction:
    error = IllegalAction(stored.clause, stored.message)
    if stored.key != PLAIN_TEXT:
        error.key, error.params = stored.key, stored.params
    return error


_REFUSAL: Codec[IllegalAction] = Codec("refusal", Refusal, _pack_refusal, _unpack_refusal)


def _as_event_codec(codec: Codec[Any]) -> Codec[Event]:
    """Lets a game pass a codec of its own event classes, though `Codec` is invariant."""
    return codec


@frozen
class Codecs(Generic[StateT, ActionT, ViewT]):
    """A game's `Codec` for each kind of value: `game.json.state.dump(state)`.

    Attributes:
        options: For games of this kind, each of which is stored as its options.
        state: For states, secrets included. Loading checks every invariant.
        view: For views.
        action: For actions.
        event: For events, whole or as a seat saw them.
        refusal: For `IllegalAction`.
        route: For routes, in a game that has them.
    """

    options: Codec[Any]
    state: Codec[StateT]
    view: Codec[ViewT]
    action: Codec[ActionT]
    event: Codec[Event] = field(converter=_as_event_codec)
    refusal: Codec[IllegalAction] = _REFUSAL
    route: Codec[Any] | None = None


# Dumping


@cache
def dumper(shape: Shape) -> Dumper:
    """The function that turns values of a type into JSON. It checks nothing."""
    return _converter.get_unstructure_hook(shape)


@cache
def _tagged_dumper(cls: type) -> Dumper:
    name, dump = tag(cls), dumper(cls)
    return lambda value: {"type": name, **dump(value)}


def _dump_union(value: object) -> object:
    cls: type = type(value)
    return None if value is None else _tagged_dumper(cls)(value)


def _class_dumper(cls: type) -> Dumper:
    fields = fields_of(cls)
    overrides: dict[str, Any] = {
        each.name: override(omit_if_default=True)
        for each in fields
        if OMIT_DEFAULT in each.metadata
    }
    # Not `make_dict_unstructure_fn`: Ctrl-C can leave its set of classes in progress corrupt.
    return make_dict_unstructure_fn_from_attrs(fields, cls, _converter, **overrides)


def _tuple_dumper(shape: Shape) -> Dumper:
    item_type = get_args(shape)[0]
    if item_type in _SCALARS:
        return list
    dump = dumper(item_type)
    return lambda values: [dump(value) for value in values]


# Loading. By default cattrs would coerce types and ignore unknown keys; these hooks refuse both.

_SCALARS = {int: "a whole number", str: "text", bool: "true or false"}


def _load(data: object, shape: Shape, title: str) -> object:
    """Build a value from JSON, or raise an error that says what is wrong and where."""
    try:
        return _converter.structure(data, shape)
    except cattrs.BaseValidationError as errors:
        cause: BaseException = errors
        while isinstance(cause, cattrs.BaseValidationError):
            cause = cause.exceptions[0]
        if hasattr(cause, "clause"):  # a constructor has named the rule that is broken
            raise cause from None
        problem = cattrs.transform_error(errors, format_exception=_describe_error)[0]
        raise InvalidValue(f"this is no {title}: {problem.replace(' @ $', ', at $')}") from None
    except InvalidValue as error:
        raise InvalidValue(f"this is no {title}: {error}") from None


def _describe_error(error: BaseException, _: type | None) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f"unknown key {quoted(min(error.extra_fields, key=str))}"
    return str(error) if isinstance(error, FirefliesError) else "a value is missing"


def _expected(what: str, value: object) -> InvalidValue:
    return InvalidValue(f"expected {what}, not {quoted(value)}")


def _load_scalar(value: object, cls: type) -> object:
    if type(value) is not cls:
        raise _expected(_SCALARS[cls], value)
    return value


def _load_float(value: object, _: type) -> float:
    if not (type(value) is int or type(value) is float) or not abs(value) < 1e300:
        raise _expected("a number", value)
    return float(value)


def _load_choice(value: object, shape: Shape) -> object:
    """A member of an enum, or of a `Literal`."""
    choices = get_args(shape) or tuple(shape)
    if type(value) not in (str, int) or value not in choices:
        raise _expected(f"one of {', '.join(map(str, choices))}", value)
    return choices[choices.index(value)]


def _load_scalar_union(value: object, shape: Shape) -> object:
    if type(value) in members(shape):
        return value
    choices = [choice for member in members(shape) if _is_enum(member) for choice in member]
    if type(value) is str and value in choices:
        return choices[choices.index(value)]
    scalars = [_SCALARS.get(member, "null") for member in members(shape) if not _is_enum(member)]
    raise _expected(" or ".join([*choices, *scalars]), value)


def _load_dict(value: object, shape: Shape) -> object:
    if not isinstance(value, dict) or not all(type(key) is str for key in value):
        raise _expected("an object", value)
    return {key: _converter.structure(item, get_args(shape)[1]) for key, item in value.items()}


def _class_loader(cls: type) -> _Loader:
    build: Callable[[Json, type], object] = make_dict_structure_fn_from_attrs(
        fields_of(cls), cls, _converter, _cattrs_forbid_extra_keys=True
    )

    def load(value: object, _: Shape) -> object:
        if not isinstance(value, dict):
            raise _expected("an object", value)
        return build(value, cls)

    return load


def _tuple_loader(shape: Shape) -> _Loader:
    item_types = get_args(shape)
    as_list: Shape = GenericAlias(list, item_types[0])

    def load(value: object, _: Shape) -> object:
        if not isinstance(value, list):
            raise _expected("a list", value)
        if item_types[-1] is not Ellipsis and len(value) != len(item_types):
            raise _expected(f"a list of {len(item_types)}", value)
        return tuple(_converter.structure(value, as_list))

    return load


def _union_loader(shape: Shape) -> _Loader:
    by_tag = {tag(member): member for member in members(shape) if member is not NoneType}

    def load(value: object, _: Shape) -> object:
        if value is None and NoneType in members(shape):
            return None
        data = dict(value) if isinstance(value, dict) else {}
        name = data.pop("type", None)
        if not isinstance(name, str) or name not in by_tag:
            raise _expected(f"an object whose type is one of {', '.join(by_tag)}", value)
        return _converter.structure(data, by_tag[name])

    return load


# Which hook serves which type


def _is_enum(shape: Shape) -> bool:
    return isinstance(shape, type) and issubclass(shape, StrEnum)


def _is_literal(shape: object) -> bool:
    return get_origin(shape) is Literal


def _is_tuple(shape: object) -> bool:
    return get_origin(shape) is tuple


def _is_dict(shape: object) -> bool:
    return get_origin(shape) is dict and get_args(shape)[0] is str


def _is_scalar_union(shape: Shape) -> bool:
    """Whether a type is a union of several scalars or enums, such as `str | int`."""
    types = [member for member in members(shape) if member is not NoneType]
    return len(types) > 1 and all(member in _SCALARS or _is_enum(member) for member in types)


def _make_converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True)

    converter.register_unstructure_hook(StrEnum, str)
    converter.register_unstructure_hook_factory(attrs.has, _class_dumper)
    converter.register_unstructure_hook_factory(_is_tuple, _tuple_dumper)
    converter.register_unstructure_hook_func(is_tagged, _dump_union)

    for scalar in _SCALARS:
        converter.register_structure_hook(scalar, _load_scalar)
    converter.register_structure_hook(float, _load_float)
    converter.register_structure_hook(StrEnum, _load_choice)
    converter.register_structure_hook_func(_is_literal, _load_choice)
    converter.register_structure_hook_factory(attrs.has, _class_loader)
    converter.register_structure_hook_factory(_is_tuple, _tuple_loader)
    converter.register_structure_hook_factory(is_tagged, _union_loader)
    converter.register_structure_hook_func(_is_dict, _load_dict)
    converter.register_structure_hook_func(_is_scalar_union, _load_scalar_union)
    return converter


_converter = _make_converter()
