"""A method of the protocol is a function. Its signature is both checked against and published."""

import inspect
import json
from collections.abc import Callable
from types import NoneType
from typing import Annotated, Any, Literal, NotRequired, get_args, get_origin, is_typeddict

from fireflies.adapters.protocol.faults import ErrorCode, Fault
from fireflies.core.errors import quoted
from fireflies.core.schema import members

_PLAIN: dict[Any, str] = {
    int: "integer",
    float: "number",
    str: "string",
    bool: "boolean",
    NoneType: "null",
}


class Method:
    """A function whose first argument is the door, and whose others are a call's params."""

    def __init__(self, function: Callable[..., Any], name: str = "") -> None:
        signature = inspect.signature(function)
        self.function = function
        self.name = name or function.__name__
        door, *params = signature.parameters.values()
        self.door: type = door.annotation  # the kind of door at which it may be called
        self.params = {param.name: param for param in params}
        self.result = signature.return_annotation

    def named(self, params: dict[str, Any] | list[Any]) -> dict[str, Any]:
        """A call's params by name, whether they were given by name or by position."""
        names = ", ".join(self.params)
        if params and not self.params:
            raise Fault(ErrorCode.PARAMS, "protocol.no_params", method=self.name)
        if isinstance(params, list):
            if len(params) > len(self.params):
                key = "protocol.too_many_params"
                raise Fault(ErrorCode.PARAMS, key, method=self.name, names=names)
            return dict(zip(self.params, params, strict=False))
        for name in params.keys() - self.params.keys():
            key = "protocol.unknown_param"
            raise Fault(ErrorCode.PARAMS, key, method=self.name, name=quoted(name), names=names)
        return params

    def checked(self, params: dict[str, Any]) -> dict[str, Any]:
        """The params once each is of its type. An optional one that is `null` is left out."""
        given = {}
        for name, param in self.params.items():
            if param.default is not param.empty and params.get(name) is None:
                continue
            if name not in params:
                raise Fault(ErrorCode.PARAMS, "protocol.missing_param", method=self.name, name=name)
            given[name] = value = params[name]
            if not _fits(value, param.annotation):
                kind, shown = _spelt(param.annotation), quoted(json.dumps(value)[:61])[1:-1]
                raise Fault(
                    ErrorCode.PARAMS, "protocol.wrong_param", name=name, type=kind, value=shown
                )
        return given


def _fits(value: Any, shape: Any) -> bool:
    origin, args = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _fits(value, args[0])
    if len(members(shape)) > 1:
        return any(_fits(value, member) for member in args)
    if origin is Literal:
        return value in args
    if origin is list:
        return type(value) is list and all(_fits(item, args[0]) for item in value)
    if is_typeddict(shape):
        fields = {name: _bare(kind) for name, kind in shape.__annotations__.items()}
        return (
            type(value) is dict
            and shape.__required_keys__ <= value.keys() <= fields.keys()
            and all(_fits(item, fields[name]) for name, item in value.items())
        )
    return type(value) is (origin or shape) or (shape is float and type(value) is int)


def _spelt(shape: Any) -> str:
    """A type, much as TypeScript writes it."""
    origin, args = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _spelt(args[0])
    if len(members(shape)) > 1:
        return " | ".join(map(_spelt, args))
    if origin is Literal:
        return " | ".join(map(json.dumps, args))
    if origin is list:
        return f"({_spelt(args[0])})[]"
    if is_typeddict(shape):
        fields = (
            f"{name}{'?' * (name in shape.__optional_keys__)}: {_spelt(_bare(kind))}"
            for name, kind in shape.__annotations__.items()
        )
        return f"{{{', '.join(fields)}}}"
    return _PLAIN.get(shape, "object")


def _bare(field: Any) -> Any:
    """A `TypedDict`'s field without its `NotRequired`."""
    return get_args(field)[0] if get_origin(field) is NotRequired else field
