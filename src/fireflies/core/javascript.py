"""JavaScript's values as Python's, for a library that is called from JavaScript in Pyodide.

Pyodide passes `null` as a value of its own, and an array or an object as a proxy. They are turned
into `None`, lists and dicts on the way in, so that no other code need know of them.
"""

import sys
from collections.abc import Callable
from enum import Enum
from functools import wraps
from operator import is_not
from types import FunctionType
from typing import Any

_IN_PYODIDE = sys.platform == "emscripten"
_DEEPEST = 64  # past any limit of ours on nesting

if _IN_PYODIDE:
    from pyodide import ffi  # type: ignore[import-not-found]

    _NULL = getattr(ffi, "jsnull", None)  # before Pyodide 0.28, `null` came as `None`

_opened: set[type] = set()


def accept_javascript_values(package: dict[str, Any]) -> None:
    """Let all that a package exports take JavaScript's values. Outside Pyodide it does nothing.

    Args:
        package: The `globals()` of its `__init__.py`, once they are complete.
    """
    if not _IN_PYODIDE:
        return
    for name in package.keys() & set(package["__all__"]):
        exported = package[name]
        if isinstance(exported, FunctionType):
            package[name] = _converting(exported)
        elif isinstance(exported, type) and not issubclass(exported, Enum | BaseException):
            for kind in exported.__mro__:
                if kind.__module__.startswith("fireflies.") and kind not in _opened:
                    _open(kind)


def _open(kind: type) -> None:
    _opened.add(kind)
    for name, member in list(vars(kind).items()):
        if name.startswith("_") and name != "__init__":
            continue
        if isinstance(member, classmethod | staticmethod):
            setattr(kind, name, type(member)(_converting(member.__func__)))
        elif isinstance(member, FunctionType) and member.__module__ != "typing":
            setattr(kind, name, _converting(member))


def _converting(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def converting(*args: Any, **keywords: Any) -> Any:
        return function(*map(_native, args), **{k: _native(v) for k, v in keywords.items()})

    return converting


def _native(value: Any, within: tuple[Any, ...] = ()) -> Any:
    """The very same value, unless it is JavaScript's or holds something that is."""
    kind, given = type(value), value
    if kind.__module__.startswith(("pyodide", "_pyodide")):
        if value is _NULL:
            return None
        data = value.to_py(depth=1) if isinstance(value, ffi.JsProxy) else value
        if isinstance(data, dict) and any(map(callable, data.values())):
            return value  # a bot, or a follower's model
        value = data.tolist() if isinstance(data, memoryview) else data
        kind = type(value)
    if kind is not list and kind is not dict:
        return value
    if len(within) > _DEEPEST or any(_same(given, outer) for outer in within):
        return given  # for the function to refuse
    within = (*within, given)
    if kind is list:
        items = [_native(item, within) for item in value]
        return items if any(map(is_not, items, value)) else value
    entries = {key: _native(item, within) for key, item in value.items()}
    return entries if any(map(is_not, entries.values(), value.values())) else value


def _same(one: Any, other: Any) -> bool:
    """Two proxies of one JavaScript object are equal, though they are two."""
    return one is other or (isinstance(one, ffi.JsProxy) and one == other)
