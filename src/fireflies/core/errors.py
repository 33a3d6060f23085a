"""Every error that the library raises on purpose."""

import importlib.util
from collections.abc import Sequence
from typing import Self

from fireflies.core.messages import MESSAGES, PLAIN_TEXT
from fireflies.core.phrases import Phrase, joined


class FirefliesError(Exception):
    """The base of all our errors."""


class _WordedError(FirefliesError):
    """An error whose message may be given as a phrase, so that it can be translated."""

    _phrase: Phrase | None = None

    def __init__(self, *args: object) -> None:
        if args and isinstance(last := args[-1], Phrase):
            self._phrase, args = last, (*args[:-1], str(last))
        super().__init__(*args)


def wording_of(error: FirefliesError) -> Phrase | str:
    """What an error says, without its clause: as a phrase, if it was given one."""
    if isinstance(error, _WordedError) and error._phrase:
        return error._phrase
    return error.message if isinstance(error, _RuleError) else str(error)


class _RuleError(_WordedError):
    """An error that cites a clause. Two are equal when they say the same thing."""

    def __init__(self, clause: str, message: str | Phrase) -> None:
        if isinstance(message, Phrase):
            self._phrase, message = message, str(message)
        FirefliesError.__init__(self, clause, message)  # the short way, as refusals are many
        self.clause = clause
        self.message: str = message

    def __str__(self) -> str:
        return f"{self.message} ({self.clause})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.args == self.args

    def __hash__(self) -> int:
        return hash(self.args)


class IllegalAction(_RuleError):
    """An action that is refused. It gives away no secret.

    Attributes:
        clause: The id of the clause that it breaks, such as `"H7"`. What a match refuses on
            its own account has a word instead: `revision`, `undo`, `ended`, `dice`, `clock`,
            `offer`, `signature` or `limit`.
        message: A sentence for the player, in English. `translate` gives it in another language.
        key: Which sentence it is, in `MESSAGES`. A key never changes. One that was made as
            `IllegalAction(clause, message)` has the key `"text"`.
        params: What goes into the sentence: names, numbers, and English words such as a side.
    """

    def __init__(self, clause: str, message: str | Phrase) -> None:
        super().__init__(clause, message)
        self.key: str = PLAIN_TEXT
        self.params: dict[str, str | int] = {"text": self.message}

    @classmethod
    def of(cls, clause: str, key: str, /, **params: str | int) -> Self:
        """The refusal whose English stands in `MESSAGES` under a key."""
        params = {name: v if type(v) is int else str(v) for name, v in params.items()}
        refusal = cls(clause, MESSAGES[key].format(**params))
        refusal.key, refusal.params = key, params
        return refusal


class InvalidOptions(_RuleError, ValueError):
    """Options that no game can be played under, with the `clause` and a `message`."""


class ImpossiblePosition(_RuleError, ValueError):
    """A set-up or stored state that breaks an invariant, with the `clause` and a `message`."""


class NotationError(_WordedError, ValueError):
    """Text that is no action or game type at all, whatever the position."""


class InvalidValue(_WordedError, ValueError, TypeError):
    """An argument or a piece of JSON of the wrong kind: no action of this game, no such seat."""


class RecordError(FirefliesError, ValueError):
    """A log or record that cannot be used.

    Attributes:
        message: The cause.
        line: The line at fault, counted from 1, if there is one.
        file: The file's name, if the record came from one.
    """

    def __init__(
        self, message: str | Phrase, line: int | None = None, file: str | None = None
    ) -> None:
        super().__init__(str(message), line, file)
        self._wording = message  # for a text that turns out to be typed, and no record
        self.message = str(message)
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return printable(f"{', '.join(place)}: {self.message}" if place else self.message)

    def within(self, file: str) -> Self:
        """The same error, placed in a file."""
        return type(self)(self.message, self.line, file)


class UnreadableRecord(RecordError):
    """A file that is missing, malformed or past a limit."""


class UnsupportedRecord(RecordError):
    """A well-formed record of a game, rule set or format version that we do not know."""


class FailedAudit(RecordError):
    """A record that breaks a rule or was tampered with, where a sound one is needed."""


class StorageError(FirefliesError, OSError):
    """A file could not be written: it exists, another writer has it, or the disk refused."""


class MissingExtra(FirefliesError, ImportError):
    """A feature needs an optional extra that is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Raise `MissingExtra` unless all of `modules` can be imported."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise MissingExtra(
                f"this needs {module}, which comes with the extra fireflies[{extra}]: "
                f"run pip install '.[{extra}]' in a clone of fireflies"
            )


_JOINERS = "\u200c\u200d\u00a0\u3000"  # unprintable to Python, yet part of ordinary names


def printable(text: str) -> str:
    """Text with its control characters written as escapes, so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """Someone's input, made short and safe enough to repeat in a message."""
    if isinstance(value, str):
        return f"'{printable(value[:60])}{'...' if len(value) > 60 else ''}'"
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # an enormous number, or endless nesting
        text = f"an outsize {type(value).__name__}"
    return printable(text if len(text) <= 60 else text[:60] + "...")


def listed(words: Sequence[str]) -> str:
    """One or more words as a sentence lists them: `a, b and c`."""
    return joined(list(words), "and")
