"""`--plugin`: a file's rule sets, bots and games, or its language, count as installed."""

import contextlib
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import fireflies.bots  # noqa: F401  (registers our own bots, so that no plugin takes their names)
from fireflies.core.errors import FirefliesError, InvalidValue, printable
from fireflies.core.languages import LANGUAGES
from fireflies.core.registry import BOTS, GAMES, RULE_SETS, Registry
from fireflies.core.workers import at_start
from fireflies.hive.firefly.registry import rule_set

_MAX_MIB = 4
_MODULE_PREFIX = "fireflies_plugin_"


class _Definition(NamedTuple):
    """A class of a plugin, with the registry that it belongs in and its name there."""

    registry: Registry[Any]
    name: str
    cls: type


@contextlib.contextmanager
def plugin_installed(path: str) -> Iterator[None]:
    """Install what a file defines while the block lasts, in worker processes too."""
    if path.lower().endswith(".po"):
        LANGUAGES.add(path)
        yield
        return
    source = _read(path)
    module_name = _MODULE_PREFIX + re.sub(r"\W", "_", Path(path).stem)
    while module_name in sys.modules:
        module_name += "_"
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(sys.modules.pop, module_name, None)
        # The source goes along, since a cluster's workers may lack the file.
        cleanup.callback(at_start(_install_in_worker, module_name, path, source))
        for registry, name, cls in _load(module_name, path, source):
            if registry.has_added(name):
                raise InvalidValue(
                    printable(f"{path}: the name {name} is taken, so give {cls.__name__} its own")
                )
            registry.add(name, cls)
            cleanup.callback(registry.remove, name)
        yield


def describe_plugin_error(error: BaseException) -> str | None:
    """An error with the last line of a plugin that it passed through; `None` if there is none."""
    places = [
        f"{frame.f_code.co_filename}, line {line}" if line else frame.f_code.co_filename
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(_MODULE_PREFIX)
    ]
    if not places:
        return None
    kind = "" if isinstance(error, FirefliesError) else f"{type(error).__name__}: "
    return printable(f"{places[-1]}: {kind}{error}")


def _read(path: str) -> bytes:
    limit = _MAX_MIB * 2**20
    try:
        with Path(path).open("rb") as file:
            source = file.read(limit + 1)
    except OSError as error:
        raise InvalidValue(printable(f"cannot read the plugin {path}: {error.strerror}")) from None
    if len(source) > limit:
        raise InvalidValue(printable(f"the plugin {path} is over {_MAX_MIB} MiB"))
    return source


def _install_in_worker(module_name: str, path: str, source: bytes) -> None:
    """A cluster's worker outlives a run, so this replaces what an earlier run installed."""
    for registry, name, cls in _load(module_name, path, source):
        registry.add(name, cls)


def _load(module_name: str, path: str, source: bytes) -> list[_Definition]:
    """Run a plugin's source as a module, and find what it defines."""
    code = _compile(path, source)
    module = ModuleType(module_name)
    module.__file__ = path
    sys.modules[module_name] = module  # where pickle looks for its classes
    try:
        exec(code, vars(module))
        definitions = list(_definitions(module))
    except (Exception, SystemExit) as error:
        raise InvalidValue(describe_plugin_error(error) or printable(f"{path}: {error}")) from None
    if not definitions:
        raise InvalidValue(printable(f"{path} defines no rule set, bot or game"))
    return definitions


def _compile(path: str, source: bytes) -> CodeType:
    """Python decodes the bytes as it does any module: as UTF-8, or as a `coding` line says."""
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:  # before 3.11.4, a null byte is a ValueError
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        if line := getattr(error, "lineno", None):
            message = f"{path}, line {line}: {cause}"
        else:  # only a fault in the encoding has no line
            message = f"{path}: Python cannot read this file's encoding ({cause}): save it as UTF-8"
    except (RecursionError, MemoryError):
        message = f"{path}: the code is nested too deeply for Python to compile"
    raise InvalidValue(printable(message))


def _definitions(module: ModuleType) -> Iterator[_Definition]:
    """The module's own public classes that have the methods of a rule set, a game or a bot."""
    classes = [
        value
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__ and name[0] != "_"
    ]
    for cls in dict.fromkeys(classes):
        own_name = vars(cls).get("name")
        if own_name is None and any(cls in other.__mro__[1:] for other in classes):
            continue  # only a base for the others
        if hasattr(cls, "destinations"):
            rules = cls()
            if own_name is None and getattr(rules, "name", None) is None:
                raise InvalidValue(f"the rule set {cls.__name__} needs a name")
            yield _Definition(RULE_SETS, rule_set(rules).name, cls)
        elif hasattr(cls, "from_options") and hasattr(cls, "legal_actions"):
            if not isinstance(name := getattr(cls, "name", None), str):
                raise InvalidValue(f"the game {cls.__name__} needs a name")
            yield _Definition(GAMES, name, cls)
        elif callable(getattr(cls, "choose", None)):
            yield _Definition(BOTS, own_name if isinstance(own_name, str) else cls.__name__, cls)
