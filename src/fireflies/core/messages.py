"""The English of refusals, by key. Each package that refuses registers its part."""

from collections.abc import Callable, Iterator, Mapping

PLAIN_TEXT = "text"
"""The key of a refusal that was made from a sentence, and not from the catalogue."""


class Catalogue(Mapping[str, str]):
    """Each refusal's key, with its English as a template for `str.format`."""

    def __init__(self) -> None:
        self._templates: dict[str, str] = {}
        self._sources: list[Callable[[], object]] = []  # each imports some that register

    def register(self, templates: Mapping[str, str]) -> None:
        """Add a game's or a rule set's keys. Begin each with its name, as in `hive.pinned`."""
        for key, template in templates.items():
            if self._templates.get(key, template) != template:
                raise ValueError(f"the key {key!r} already has another message")
        self._templates.update(templates)

    def _whole(self) -> dict[str, str]:
        for load in self._sources:
            load()
        return self._templates

    def __getitem__(self, key: str) -> str:
        return self._templates.get(key) or self._whole()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._whole()))

    def __len__(self) -> int:
        return len(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())


MESSAGES = Catalogue()
"""The English of every refusal: `MESSAGES[refusal.key].format(**refusal.params)` is its message.

A param may be an English word, such as a side or a bug, so translate with `translate`. It is a
read-only mapping, but for `MESSAGES.register(templates)`, by which a game or a rule set adds its
own keys.
"""

MESSAGES.register(
    {
        PLAIN_TEXT: "{text}",
        "turn.other_seat": "it is {due}'s turn, not {eager}'s",
        "turn.chance_is_due": "it is chance's turn, not {eager}'s",
        "turn.seat_is_due": "it is {due}'s turn, not chance's",
    }
)
