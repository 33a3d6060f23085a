"""Says phrases, refusals, events and results in one language."""

import re
from collections.abc import Mapping, Sequence
from typing import Final, Protocol, runtime_checkable

from fireflies.core.events import Event, Result, WordedEvent
from fireflies.core.messages import MESSAGES
from fireflies.core.phrases import (
    PARAM_KINDS,
    TERMS,
    Listing,
    Phrase,
    capitalised,
    forms_of,
    joined,
    phrase,
    pick_form,
    plural,
)
from fireflies.core.po import COUNTS, FIELD, PoFile

LANGUAGE_NAME: Final = Phrase("English", {}, "language.name")
"""What a language calls itself."""


@runtime_checkable
class Keyed(Protocol):
    """A refusal, or anything else whose `message` is one of `MESSAGES`."""

    @property
    def key(self) -> str: ...
    @property
    def params(self) -> Mapping[str, str | int]: ...
    @property
    def message(self) -> str: ...


def param_kinds(key: str, template: str) -> dict[str, str]:
    """The kind of each field of a refusal that is not mere text."""
    own = PARAM_KINDS.get(key, PARAM_KINDS.get(key.partition(".")[0], {}))
    kinds = {**PARAM_KINDS[""], **own}
    return {name: kinds[name] for name, _ in FIELD.findall(template) if name in kinds}


def refusal_phrase(key: str) -> Phrase:
    """One of `MESSAGES` as a phrase. If it has a count, another language may have plurals."""
    template = MESSAGES[key]
    counts = [name for name, kind in param_kinds(key, template).items() if kind == "count"]
    return Phrase(template, {}, key, template if counts else "", *counts[:1])


class Words:
    """One language. What its files do not translate stays in English.

    Args:
        language: Its code, such as `"de"`.
        files: Its files. Where two translate the same text, the later one counts.

    Attributes:
        plurals: Which plural form each count below 200 takes.
    """

    def __init__(self, language: str, files: Sequence[PoFile] = ()) -> None:
        self.language = language
        self._entries = {
            name: (forms, file.plurals)
            for file in files
            for name, forms in file.translations.items()
        }
        rules = [plurals for forms, plurals in self._entries.values() if len(forms) > 1]
        self.plurals = rules[-1] if rules else tuple(int(count != 1) for count in COUNTS)
        self._seats = {
            name: forms[0]
            for (key, name), (forms, _) in self._entries.items()
            if key.startswith("seat.")
        }

    def say(self, item: object, form: str = "") -> str:
        """A phrase or a listing in this language, in one of its forms. All else is text."""
        if isinstance(item, Listing):
            return self._list([self.say(each, form) for each in item.items], item.conjunction)
        if not isinstance(item, Phrase):
            return str(item)
        if not self._entries:
            return format(item, form)

        def fill(field: re.Match[str]) -> str:
            return self.say(item.params[field[1]], field[2] or "") if field[1] else field[0][0]

        text = FIELD.sub(fill, pick_form(self.template(item), form))
        return capitalised(text) if form.startswith("^") else text

    def t(self, english: str, /, **params: object) -> str:
        """A new phrase, said at once."""
        return self.say(phrase(english, **params))

    def tn(self, one: str, many: str, count: int, /, **params: object) -> str:
        """A new phrase that agrees with a number, said at once."""
        return self.say(plural(one, many, count, **params))

    def template(self, item: Phrase) -> str:
        """The template of a phrase in this language, in the plural form for its count."""
        if (entry := self._entries.get((item.key, item.english))) is None:
            return item.template
        forms, plurals = entry
        count = item.params.get(item.counted)
        if len(forms) == 1 or not isinstance(count, int):
            return forms[-1]
        return forms[plurals[abs(count) if abs(count) in COUNTS else 100 + abs(count) % 100]]

    def has(self, item: Phrase) -> bool:
        """Whether a phrase is translated."""
        return (item.key, item.english) in self._entries

    def templates(self, item: Phrase) -> list[str]:
        """The plain template of a phrase, or one for each plural form if they differ."""
        counts = {form: count for count, form in enumerate(self.plurals)}
        filled = (item.filled(**{item.counted: counts.get(n, 0)}) for n in range(max(counts) + 1))
        templates = [pick_form(self.template(each), "") for each in filled]
        return templates if len(set(templates)) > 1 else templates[:1]

    def texts(self) -> dict[str, list[str]]:
        """The `templates` of each English text that it translates and that has no key."""
        return {text: self.templates(Phrase(text, {})) for key, text in self._entries if not key}

    def names(self, names: Sequence[str], seat_names: Sequence[str] | None = None) -> list[str]:
        """A name for each seat: a player's as it is, and a seat's own in this language.

        Without the game's `seat_names`, a seat's own name is any that some game has for that seat.
        """
        return [
            self._seats[name]
            if (f"seat.{seat}", name) in self._entries
            and (seat_names is None or name in seat_names[seat : seat + 1])
            else name
            for seat, name in enumerate(names)
        ]

    def refusal(self, refusal: Keyed, names: Sequence[str] | None = None) -> str:
        """A refusal's message. `names` tell a player called White from the side."""
        if not self._entries or refusal.key not in MESSAGES:
            return refusal.message
        wording = refusal_phrase(refusal.key)
        fields = {name for name, _ in FIELD.findall(wording.english) if name}
        if not self.has(wording) or not fields <= refusal.params.keys():
            return refusal.message
        params: dict[str, object] = dict(refusal.params)
        players = self._seats if names is None else dict(zip(names, self.names(names), strict=True))
        for name, kind in param_kinds(refusal.key, wording.english).items():
            value = str(params[name])
            if kind in ("seat", "player"):
                params[name] = (self._seats if kind == "seat" else players).get(value, value)
            elif kind != "count" and not kind.endswith(".piece"):  # notation is what players type
                params[name] = TERMS.get(f"{kind}.{value}", value)
        return self.say(wording.filled(**params))

    def sentence(
        self, item: Event | Result, names: Sequence[str], seat_names: Sequence[str] | None = None
    ) -> str:
        """An event or a result. One that words itself, such as another game's, stays as it is."""
        ours = type(item).sentence in (WordedEvent.sentence, Result.sentence)
        if self._entries and ours and isinstance(item, WordedEvent | Result):
            seat_names = seat_names or getattr(item, "_seat_names", None)
            return self.say(item._phrase(self.names(names, seat_names)))
        return item.sentence(names)

    def _list(self, items: list[str], conjunction: Phrase) -> str:
        forms, last = forms_of(self.template(conjunction)), "".join(items[-1:]).lower()
        return joined(items, forms[max(filter(last.startswith, forms), key=len)])


ENGLISH: Final = Words("en")
