"""The timeline of a recorded game: all that happened, in order, with what is said of it.

A match, a log and another program's record each make one. Replays, searches and writers read only
the timeline, so none of them needs to know where a game came from.
"""

import contextlib
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, Self, TypeAlias

from attrs import evolve, frozen

from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.events import Result
from fireflies.core.game import AnyGame
from fireflies.core.sight import Sight
from fireflies.log import Frame, Match, Ply
from fireflies.log.frames import make_frames
from fireflies.log.rules import changes_of_plies
from fireflies.log.state import Change, Header, Snapshot

# A record may be of any installed game, so the types of its states and actions are unknown.
AnyPly: TypeAlias = Ply[Any, Any]
AnyFrame: TypeAlias = Frame[Any]

MARK = r"[!?]{1,2}|\$\d++"
"""The pattern of a judgement on a move, as PGN writes it."""

# The signs that annotators print, each with the mark that PGN has for it
_SIGNS = {
    "‼": "!!",
    "⁇": "??",
    "⁉": "!?",
    "⁈": "?!",
    "□": "$7",  # the only move
    "=": "$10",  # even
    "∞": "$13",  # unclear
    **dict.fromkeys(("⩲", "+=", "+/="), "$14"),  # White is slightly better
    **dict.fromkeys(("⩱", "=+", "=/+"), "$15"),
    **dict.fromkeys(("±", "+/-"), "$16"),  # White is better
    **dict.fromkeys(("∓", "-/+"), "$17"),
    "+-": "$18",  # White is winning
    "-+": "$19",
    **dict.fromkeys(("⨀", "⊙"), "$22"),  # zugzwang
    "⟳": "$32",  # a lead in development
    "↑": "$36",  # the initiative
    "→": "$40",  # an attack
    **dict.fromkeys(("=/∞", "=∞"), "$44"),  # compensation
    **dict.fromkeys(("⇆", "⇄"), "$132"),  # counterplay
}
# Print has a minus sign or a dash for the hyphen.
_SIGNS |= {s.replace("-", dash): mark for s, mark in _SIGNS.items() for dash in "\u2212\u2013"}

SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
"""The pattern of a sign that stands for a mark, such as `±`."""

IN_A_SIDE_LINE = "in a side line, "
"""How an audit's note on a side line begins."""

_MAX_SECONDS = 10**9


def as_comment(comment: object) -> str:
    """A comment. Raises `InvalidValue` for anything but text."""
    if not isinstance(comment, str):
        raise InvalidValue(f"a comment is a str, not {quoted(comment)}")
    return comment


def as_marks(marks: object) -> tuple[str, ...]:
    """Marks, from a list of them or a text with spaces between them. Raises `InvalidValue`.

    A sign becomes its mark, as `±` becomes `$16`.
    """
    if isinstance(marks, Iterable):
        each = tuple(marks.split() if isinstance(marks, str) else marks)
        if all(isinstance(mark, str) and re.fullmatch(f"{MARK}|{SIGN}", mark) for mark in each):
            return tuple(_SIGNS.get(mark, mark) for mark in each)
    raise InvalidValue(
        "marks are !, ?, !!, ??, !?, ?!, a number such as $14 or a sign such as +/-, "
        f"not {quoted(marks)}"
    )


def as_clock(seconds: object) -> float | None:
    """The seconds that are left, to the microsecond, or `None`. Raises `InvalidValue`."""
    if seconds is None:
        return None
    if isinstance(seconds, Real) and not isinstance(seconds, bool):
        if not seconds < 0 and seconds <= _MAX_SECONDS:
            return math.fabs(round(float(seconds), 6))  # -0.0 would be written with its sign
    raise InvalidValue(f"a clock is the seconds that are left, not {quoted(seconds)}")


_META_KEYS = {
    "comment": ("comment", as_comment),
    "comment_before": ("comment_before", as_comment),
    "marks": ("marks", as_marks),
    "seconds_left": ("clock", as_clock),
}
"""For each key of a log entry's `meta`: the attribute of an `Annotation`, and its check."""


@frozen
class Annotation:
    """What is said of a move or of a whole game. The attributes are those of a `Node`."""

    comment: str = ""
    comment_before: str = ""
    marks: tuple[str, ...] = ()
    clock: float | None = None

    @classmethod
    def from_meta(cls, meta: Mapping[str, object]) -> Self:
        """The annotation in a log entry's metadata. Other keys and values are ignored."""
        return cls(**_annotation_in(meta))

    def to_meta(self) -> dict[str, object]:
        """The metadata under which a log's entry stores this annotation."""
        meta = {key: getattr(self, name) for key, (name, _) in _META_KEYS.items()}
        return {key: value for key, value in meta.items() if value not in (None, "", ())}


def is_only_annotation(meta: Mapping[str, object]) -> bool:
    """Whether `Annotation.from_meta` keeps all of a log entry's metadata."""
    return len(_annotation_in(meta)) == len(meta)


def _annotation_in(meta: Mapping[str, object]) -> dict[str, Any]:
    attributes = {}
    for key, (name, check) in _META_KEYS.items():
        if key in meta:
            with contextlib.suppress(InvalidValue):  # a log's metadata may hold anything
                attributes[name] = check(meta[key])
    return attributes


@frozen
class Refused:
    """The illegal move that stopped a record. It was tried in the record's `state`.

    Attributes:
        ply: The number that it would have had.
        text: The move as the record spells it.
        action: The move; `None` if the text names none there, as when its place is not on the
            board, and in a game other than Hive.
        refusal: The rule that it breaks.
    """

    ply: int
    text: str
    action: Any
    refusal: IllegalAction


@frozen(kw_only=True)
class TimelineItem:
    """An action, an offer, an undo, an ending, or a move that could not be played.

    It holds every secret.

    Attributes:
        number: How many plies are in force after it. A move that could not be played has the
            number that it would have had.
        ply: The action, if one was played.
        text: The move as we spell it or, if it could not be played, as it was given.
        spelling: The move as its record spells it.
        annotation: What is said of it.
        side_lines: The lines that could have been played instead of it.
        undone: Whether it was taken back later.
        refused: Why it is illegal, if it is the first move of its line that could not be played.
        change: What its entry did, if it comes from a log or is an ending off the board.
    """

    number: int
    ply: AnyPly | None = None
    text: str = ""
    spelling: str = ""
    annotation: Annotation = Annotation()
    side_lines: "tuple[Line, ...]" = ()
    undone: bool = False
    refused: Refused | None = None
    change: Change | None = None

    @property
    def unplayed(self) -> bool:
        """Whether it is an illegal move, or a move that the record has after one."""
        return self.ply is None and self.change is None


Line: TypeAlias = tuple[TimelineItem, ...]
"""A main line or a side line, in order."""


@frozen(kw_only=True)
class Timeline:
    """A recorded game. It holds every secret.

    Attributes:
        game: The rules.
        players: A name or `None` for each seat.
        names: What the frames' sentences call each seat.
        meta: What else is known of the game, such as its date.
        annotation: What is said of the whole game.
        items: The main line, with the actions that were taken back.
        result: How the game ended, on the board or off it; `None` if it has not.
    """

    game: AnyGame
    players: tuple[str | None, ...]
    names: tuple[str, ...]
    meta: Mapping[str, object]
    annotation: Annotation
    items: Line
    result: Result | None

    @classmethod
    def from_match(cls, match: Match[Any, Any, Any]) -> Self:
        """The timeline of a match as it stands."""
        return cls.from_log(match._header, match._changes())

    @classmethod
    def from_log(
        cls, header: Header, changes: Sequence[Change], refused: Refused | None = None
    ) -> Self:
        """The timeline of a log's entries, and of the illegal action that follows them, if any."""
        end = changes[-1].after if changes else Snapshot.start(header)
        in_force = {played.n for played in end.backwards()}
        items = [_item_of(change, change.after.n in in_force) for change in changes]
        if refused:
            text = refused.text
            items.append(
                TimelineItem(number=refused.ply, text=text, spelling=text, refused=refused)
            )
        meta, comment = dict(header.meta), header.meta.get("comment")
        if isinstance(comment, str):
            del meta["comment"]
        return cls(
            game=header.game,
            players=header.players,
            names=header.names,
            meta=meta,
            annotation=Annotation.from_meta({"comment": comment}),
            items=tuple(items),
            result=end.result,
        )

    @property
    def plies(self) -> list[AnyPly]:
        """The actions in force, first to last."""
        return [item.ply for item in self.items if item.ply and not item.undone]

    def frames_of(self, item: TimelineItem, sight: Sight) -> tuple[AnyFrame, ...]:
        """An item of any line, hop by hop, as one viewer may see it."""
        if item.change:
            return make_frames([item.change], sight, self.names)
        plies = [item.ply] if item.ply else []
        return make_frames(changes_of_plies(self.game, plies), sight, self.names)


def with_ending(game: AnyGame, line: Line, result: Result | None) -> Line:
    """A main line of moves, and one item more if the game ended off the board."""
    plies = [item.ply for item in line if item.ply]
    if not result or game.result(plies[-1].after if plies else game.start()):
        return line
    *_, ending = changes_of_plies(game, plies[-1:], result)
    return (*line, TimelineItem(number=len(plies), change=ending))


def _item_of(change: Change, in_force: bool) -> TimelineItem:
    """The item of a log's entry."""
    number, annotation = change.after.ply_count, Annotation.from_meta(change.meta)
    ply, clocks = change.ply, change.after.seconds_left
    if not ply:
        return TimelineItem(number=number, annotation=annotation, change=change)
    if clocks and isinstance(ply.actor, int):
        annotation = evolve(annotation, clock=clocks[ply.actor])
    return TimelineItem(
        number=number,
        ply=ply,
        text=ply.text,
        spelling=ply.text,
        annotation=annotation,
        undone=not in_force,
        change=change,
    )
