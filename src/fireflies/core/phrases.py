"""Words for players, kept as an English template and its params until a language is chosen.

A template has fields such as `{name}`. A noun may come in several forms, which its text lists:
`"Ant | the: the Ant | a: an Ant"`. A field picks one, as in `{bug:a}`, and each language names and
picks its own. `{bug:^a}` begins with a capital.

`tools/catalogue.py` collects the literal arguments of `phrase` and `plural`, with all of `KEYS`
and `TERMS`, into the template that translators start from.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from attrs import define

_FORM = re.compile(r"\s\|\s+(\w+)\s*:\s+")  # French puts a no-break space before a colon


@lru_cache(maxsize=4096)
def forms_of(text: str) -> Mapping[str, str]:
    """The forms that a text lists, by name. The first has the name `""`."""
    parts = ["", *_FORM.split(text)]
    return dict(zip(parts[::2], parts[1::2], strict=True))


@lru_cache(maxsize=4096)
def pick_form(text: str, form: str) -> str:
    """One form of a text, or its first if it has none of that name."""
    forms = forms_of(text)
    return forms.get(form.removeprefix("^"), forms[""])


def capitalised(text: str) -> str:
    """A text that begins with a capital, and is otherwise unchanged."""
    return text[:1].upper() + text[1:]


@define(eq=False)
class Phrase:
    """A sentence or a noun that can be said in any language. `str` gives the English.

    Attributes:
        english: Its template, which is its `msgid` in a catalogue.
        params: What fills the template. A phrase among them is translated too; all else is text.
        key: Its `msgctxt`, by which JavaScript or a refusal finds it; empty if it needs none.
        plural: Its template for a count other than 1; empty if it counts nothing.
        counted: The param that holds that count.
    """

    english: str
    params: Mapping[str, object]
    key: str = ""
    plural: str = ""
    counted: str = "count"

    def filled(self, **params: object) -> "Phrase":
        """The same phrase with these params."""
        return Phrase(self.english, params, self.key, self.plural, self.counted)

    @property
    def template(self) -> str:
        """The English template that agrees with its count."""
        return self.plural if self.plural and self.params[self.counted] != 1 else self.english

    def __format__(self, form: str = "") -> str:
        text = self.template if self.plural else self.english
        text = (pick_form(text, form) if "|" in text else text).format_map(self.params)
        return capitalised(text) if "^" in form else text

    __str__ = __format__


def phrase(english: str, /, **params: object) -> Phrase:
    """A phrase. Give its English as a literal, so that it reaches the catalogue."""
    return Phrase(english, params)


def plural(one: str, many: str, count: int = 0, /, **params: object) -> Phrase:
    """A phrase that agrees with a number, which is its param `count`. `filled` may give it."""
    return Phrase(one, {"count": count, **params}, "", many)


def if_translated(key: str, text: str) -> Phrase | str:
    """Anyone's text, which a catalogue may translate under a key. It is never a template."""
    return text if set(text) & set("{|}") else Phrase(text, {}, key)


KEYS: Final[dict[str, Phrase]] = {}
"""The sentences that both Python and JavaScript say, by key."""

TERMS: Final[dict[str, Phrase]] = {}
"""The nouns that go into sentences, each under its kind and its value: `hive.bug.Q`."""

PARAM_KINDS: Final[dict[str, Mapping[str, str]]] = {
    "": {"count": "count", "player": "player"},
    "turn": {"due": "seat", "eager": "seat"},
}
"""Which params of refusals are not mere text, by the key or its first word; `""` is for all.

A `count` decides the plural, a `seat` is a seat's own name, and a `player` may be one. Any other
kind is that of some `TERMS`.
"""


def keyed(key: str, english: str, many: str = "") -> Phrase:
    """A new one of `KEYS`."""
    KEYS[key] = Phrase(english, {}, key, many)
    return KEYS[key]


def term(key: str, english: str, *aliases: str) -> Phrase:
    """A new one of `TERMS`, which may also go by other keys."""
    TERMS.update(dict.fromkeys((key, *aliases), Phrase(english, {}, key)))
    return TERMS[key]


def seat_term(seat: int, name: str) -> Phrase:
    """What a seat is called when its player has no name. Its key says which seat that is."""
    return TERMS.setdefault(f"seat.{name}", Phrase(name, {}, f"seat.{seat}"))


NUMBERED_SEATS: Final = tuple(str(seat_term(seat, f"Seat {seat}")) for seat in range(6))
"""The names of seats that have only a number."""

# A translation's forms are for the words that begin with their names: Spanish "y | i: e".
AND: Final = term("list.and", "and")
OR: Final = term("list.or", "or")


class Listing(NamedTuple):
    """Names or phrases, and the conjunction that stands before the last."""

    items: tuple[object, ...]
    conjunction: Phrase

    def __format__(self, form: str) -> str:
        items = [format(item, form if isinstance(item, Phrase) else "") for item in self.items]
        return joined(items, self.conjunction.english)

    def __str__(self) -> str:
        return format(self)


def listing(items: Iterable[object], conjunction: Phrase = AND) -> Listing:
    """A param that lists one or more names or phrases: `a, b and c`."""
    return Listing(tuple(items), conjunction)


def joined(items: list[str], conjunction: str) -> str:
    """Texts with commas between them, and a conjunction before the last."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
