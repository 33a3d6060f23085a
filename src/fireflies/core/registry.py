"""What is installed, by name; and what each package does differently for a game, by class."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from fireflies.core.errors import InvalidValue, printable
from fireflies.core.game import AnyGame

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

T = TypeVar("T")
ClassT = TypeVar("ClassT", bound=type)


class Registry(Generic[T]):
    """Things of one kind: ours, a plugin's, and those that packages offer as entry points.

    A name is only ever looked up. So one from a log or a request imports nothing that was not
    installed under it.
    """

    def __init__(self, group: str) -> None:
        self.group = group
        self._loaders: dict[str, Callable[[], T]] = {}

    def add(self, name: str, value: T) -> None:
        """Count something as installed."""
        self._loaders[name] = lambda: value

    def add_lazily(self, name: str, load: Callable[[], T]) -> None:
        """Count as installed what `load` gives, which is not called until it is wanted."""
        self._loaders[name] = load

    def has_added(self, name: str) -> bool:
        """Whether a name is ours or a plugin's, and not merely an entry point's."""
        return name in self._loaders

    def remove(self, name: str) -> None:
        """Forget what was added."""
        del self._loaders[name]

    def get(self, name: str) -> T | None:
        """What has a name, or `None`. Raises `InvalidValue` for a package that fails to load."""
        if name in self._loaders:
            return self._loaders[name]()
        offered = self._entry_points()
        if name not in offered.names:
            return None
        try:
            loaded: T = offered[name].load()
        except Exception as error:
            raise InvalidValue(printable(f"{name} failed to load: {error}")) from error
        return loaded

    def names(self) -> tuple[str, ...]:
        """Every name: those that were added, and then the packages' in alphabetical order."""
        return tuple(dict.fromkeys([*self._loaders, *sorted(self._entry_points().names)]))

    def _entry_points(self) -> "EntryPoints":
        from importlib.metadata import entry_points  # slow to import, and seldom needed

        return entry_points(group=self.group)


class _GameRegistry(Registry[type[AnyGame]]):
    def get(self, name: str) -> type[AnyGame] | None:
        game = super().get(name)
        if game is not None and not (hasattr(game, "from_options") and hasattr(game, "name")):
            raise InvalidValue(printable(f"what is installed as {name} is no class of a game"))
        if game is not None and game.name != name:
            raise InvalidValue(printable(f"the game installed as {name} calls itself {game.name}"))
        return game


GAMES = _GameRegistry("fireflies.games")
"""The class of each game."""

RULE_SETS: Registry[Callable[..., Any]] = Registry("fireflies.rule_sets")
"""What makes each Firefly rule set."""

BOTS: Registry[Callable[..., Any]] = Registry("fireflies.bots")
"""What makes each bot."""

_IMPLEMENTATIONS: dict[type, list[type]] = {}


def register_for(*subjects: type) -> Callable[[ClassT], ClassT]:
    """A class decorator: this class plays its base's role for some classes of game or view.

    A role, such as `Renderer` or `Guide`, is a class that serves any game plainly. A game that
    needs more registers a subclass, and game-neutral code finds it with `implementation_for`.
    """

    def register(implementation: ClassT) -> ClassT:
        for subject in subjects:
            _IMPLEMENTATIONS.setdefault(subject, []).append(implementation)
        return implementation

    return register


def implementation_for(role: type[T], subject: object) -> type[T]:
    """The subclass of `role` that is registered for a game or a view; or else `role` itself.

    A subclass of a game gets its parent's.
    """
    for cls in type(subject).__mro__:
        for implementation in _IMPLEMENTATIONS.get(cls, ()):
            if issubclass(implementation, role):
                return implementation
    return role
