"""The languages that are installed, and `translate`."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from fireflies.core.errors import (
    FirefliesError,
    InvalidValue,
    UnreadableRecord,
    listed,
    printable,
    quoted,
    wording_of,
)
from fireflies.core.events import Event, Result
from fireflies.core.javascript import accept_javascript_values
from fireflies.core.messages import PLAIN_TEXT
from fireflies.core.phrases import NUMBERED_SEATS
from fireflies.core.po import PoFile, read_po
from fireflies.core.words import ENGLISH, LANGUAGE_NAME, Keyed, Words

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

__all__ = ["LANGUAGES", "best_language", "sentences_of", "translate", "words_of"]

# A BCP 47 tag, or the name of a POSIX locale.
_CODE = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]{1,8}){0,4})(?:[.@][\w.@-]{1,30})?", re.I | re.A)
_OURS = "de", "es"


def _as_code(text: object) -> str | None:
    """A language's code as it is usually spelt, such as `pt-BR`; `None` if it is none."""
    if not (found := isinstance(text, str) and _CODE.fullmatch(text.strip())):
        return None
    language, *rest = re.split("[-_]", found[1].lower())
    return "-".join([language, *(part.title() if len(part) > 3 else part.upper() for part in rest)])


def _read(path: Path) -> PoFile:
    try:
        return read_po(path.read_bytes())
    except OSError as error:
        raise UnreadableRecord(error.strerror or "it cannot be read", file=str(path)) from None
    except UnreadableRecord as error:
        raise error.within(str(path)) from None


@cache
def _our_file(code: str) -> PoFile:
    from importlib.resources import files  # slow to import, and not needed for English

    return read_po(files("fireflies").joinpath("locale", f"{code}.po").read_bytes())


class Languages(Mapping[str, str]):
    """Each language's code, with its name in that language."""

    def __init__(self) -> None:
        self._added: dict[str, list[PoFile]] = {}

    def add(self, path: str | os.PathLike[str], language: str | None = None) -> str:
        """Add a language from a gettext `.po` file, or add to one, and return its code.

        Raises `UnreadableRecord`, with the line, for a file that is missing or broken.

        Args:
            path: The file. What it leaves empty or marks as fuzzy stays as it was.
            language: Its code; by default the `Language` of its header, or else its name.
        """
        if not isinstance(path, str | os.PathLike):
            raise InvalidValue(f"a language is added by the path of a .po file, not {quoted(path)}")
        path = Path(path)
        file, named = _read(path), _as_code(path.stem)
        stated = (file.language or path.stem) if language is None else language
        if (code := _as_code(stated)) is None or code == ENGLISH.language:
            raise InvalidValue(
                f"{printable(str(path))} needs the code of a language other than en, and not "
                f"{quoted(stated)}: write it in the header, as in Language: fr"
            )
        # A copy of de.po whose header was forgotten would replace the German.
        if language is None and named and len(named.split("-")[0]) == 2 and named[:2] != code[:2]:
            raise InvalidValue(
                f"the header of {printable(str(path))} says Language: {code}, and its name says "
                f"{named}: make them agree"
            )
        from fireflies.core.workers import at_start  # slow to import

        _install(code, file)
        at_start(_install, code, file)
        return code

    def _codes(self) -> list[str]:
        installed = sorted(code for code, _ in _entry_points())
        return list(dict.fromkeys([ENGLISH.language, *_OURS, *installed, *self._added]))

    def _files(self, code: str) -> list[PoFile]:
        """A language's files: ours, the packages', and those that were added."""
        found = [_our_file(code)] if code in _OURS else []
        for entry in (entry for name, entry in _entry_points() if name == code):
            try:
                path = Path(entry.load())
            except Exception as error:
                message = f"the language {code} failed to load: {error}"
                raise InvalidValue(printable(message)) from error
            found.append(_read(path))
        return found + self._added.get(code, [])

    def __contains__(self, code: object) -> bool:
        return code in self._codes()

    def __getitem__(self, code: str) -> str:
        if code not in self:
            raise KeyError(code)
        with suppress(FirefliesError):  # a package's broken file is reported when it is used
            words = words_of(code)
            if words is ENGLISH or words.has(LANGUAGE_NAME):
                return words.say(LANGUAGE_NAME)
        return code

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes())

    def __len__(self) -> int:
        return len(self._codes())

    def __repr__(self) -> str:
        return repr(dict(self))


LANGUAGES = Languages()
"""The code of each language that `translate` knows, with the language's own name.

It is a read-only mapping, but for `LANGUAGES.add(path)`, which adds a gettext `.po` file.
"""


def _install(code: str, file: PoFile) -> None:
    LANGUAGES._added.setdefault(code, []).append(file)
    _words_of.cache_clear()


def _entry_points() -> "list[tuple[str, EntryPoint]]":
    return _entry_points_on(tuple(sys.path))


@lru_cache(maxsize=1)
def _entry_points_on(path: tuple[str, ...]) -> "list[tuple[str, EntryPoint]]":
    """The languages that packages offer. Looking takes milliseconds, so it is done once a path."""
    from importlib.metadata import entry_points  # slow to import, and not needed for English

    offered = entry_points(group="fireflies.languages")
    return [(code, entry) for entry in offered if (code := _as_code(entry.name))]


def _fallbacks(code: str) -> list[str]:
    """The installed languages that serve for a code, the most general first: `de`, `de-AT`."""
    parts = code.split("-")
    wider = ("-".join(parts[:length]) for length in range(1, len(parts) + 1))
    return [each for each in wider if each in LANGUAGES]


@lru_cache(maxsize=64)
def _words_of(codes: tuple[str, ...]) -> Words:
    files = [file for code in codes for file in LANGUAGES._files(code)]
    return Words(codes[-1], files) if files else ENGLISH


def words_of(language: str) -> Words:
    """A language by its code, in any spelling. `de-AT` is `de`, but for what it has of its own."""
    if language == ENGLISH.language:
        return ENGLISH
    if not (code := _as_code(language)) or not (codes := _fallbacks(code)):
        raise InvalidValue(
            f"there is no language {quoted(language)}: there are {listed(list(LANGUAGES))}"
        )
    return _words_of(tuple(codes))


def best_language(preferences: Iterable[str]) -> str:
    """The code of the first of some languages that is installed, or else of English."""
    known = (_fallbacks(code) for code in map(_as_code, preferences) if code)
    return next((codes[-1] for codes in known if codes), ENGLISH.language)


def sentences_of(
    events: Iterable[Event],
    language: str,
    names: Sequence[str],
    seat_names: Sequence[str] | None = None,
) -> list[str]:
    """Each of some events of a match in a language."""
    words = words_of(language)
    return [words.sentence(event, names, seat_names) for event in events]


def translate(
    item: FirefliesError | Keyed | Event | Result,
    language: str,
    *,
    names: Sequence[str | None] | None = None,
) -> str:
    """A refusal, an error, an event or a result, in a player's language.

    In English it is the item's own `message` or `sentence`. So is whatever has no translation,
    such as another package's event. Raises `InvalidValue` for a language that is not installed.

    Args:
        item: What to say. An error is said without its clause.
        language: One of `LANGUAGES`. `"DE"`, `"de_DE"` and `"de-AT"` all serve for `"de"`.
        names: A name for each seat, such as `match.names`. A player's name stays as it is, and a
            seat's own, such as White, is translated.
    """
    words = words_of(language)
    players = _checked_names(names, getattr(item, "_seat_names", None) or NUMBERED_SEATS)
    if isinstance(item, Event | Result):
        try:
            return words.sentence(item, players)
        except IndexError:
            raise InvalidValue(f"names must have a name for each seat: {quoted(names)}") from None
    if isinstance(item, Keyed) and item.key != PLAIN_TEXT:
        return words.refusal(item, None if names is None else players)
    if isinstance(item, FirefliesError):
        return words.say(wording_of(item))
    raise InvalidValue(f"{quoted(item)} is no refusal, error, event or result")


def _checked_names(names: Sequence[str | None] | None, seat_names: Sequence[str]) -> Sequence[str]:
    if names is None:
        return seat_names
    if (
        isinstance(names, str)
        or not isinstance(names, Sequence)
        or not all(isinstance(name, str | None) for name in names)
    ):
        raise InvalidValue(f"names must be a list with a name for each seat, not {quoted(names)}")
    own = dict(enumerate(seat_names))
    return [own.get(seat, str(seat)) if name is None else name for seat, name in enumerate(names)]


accept_javascript_values(globals())
