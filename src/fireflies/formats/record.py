"""One game that was read from a file, whatever its format."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from attrs import evolve, field, frozen

from fireflies.core.events import Result
from fireflies.core.game import AnyGame
from fireflies.core.sight import Sight
from fireflies.formats.timeline import (
    Annotation,
    AnyFrame,
    AnyPly,
    Line,
    Refused,
    Timeline,
    with_ending,
)
from fireflies.formats.tree import AnnotatedGame, match_of
from fireflies.log import Finding, Match, Report
from fireflies.log.audit import Replay
from fireflies.log.match import AnyMatch
from fireflies.log.storage.logfile import read_secrets
from fireflies.log.storage.reader import parse_log


@frozen(kw_only=True)
class Record:
    """A game as far as it replayed, with its audit. Like a log, it holds every secret.

    Attributes:
        format: `"log"`, `"uhp"`, `"pgn"` or `"sgf"`.
        game: The rules that it replayed under: with `queen_first=True` or `repetition=False`
            if that had to be forgiven.
        players: A name or `None` for each seat.
        meta: What else the record tells, such as its `"date"` and `"event"`.
        stated_result: What a record of Hive says of its outcome, in UHP's words, such as
            `"WhiteWins"`; `None` if it says nothing that can be understood.
        result: How the game ended, on the board or off it; `None` if it has not.
        plies: The actions that replayed: in an illegal record, those before the fault.
        report: The audit.
        refused: The illegal move that stopped it, if one did.
    """

    format: str
    game: AnyGame
    players: tuple[str | None, ...]
    meta: dict[str, Any] = field(hash=False)
    stated_result: str | None
    result: Result | None
    plies: tuple[AnyPly, ...] = field(repr=False)
    report: Report
    refused: Refused | None = field(default=None, repr=False, eq=False)
    # A log keeps its text and is replayed on demand, which takes far less memory than its entries.
    _log: str | None = field(default=None, repr=False, eq=False)
    _path: str | None = field(default=None, repr=False, eq=False)  # if the log is a file on disk
    # Any other record keeps its moves, and what it says of the whole game.
    _moves: Line = field(default=(), repr=False, eq=False)
    _annotation: Annotation = field(default=Annotation(), repr=False, eq=False)
    # What the file holds and no other format can, in words, such as "draw offers".
    _extras: tuple[str, ...] = field(default=(), repr=False, eq=False)

    @property
    def file(self) -> str:
        """Where it was read from; in an archive, `games.zip/one.sgf`."""
        return self.report.file

    @property
    def number(self) -> int:
        """Its place among the games of its file, from 1."""
        return self.report.game

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or else their seat's."""
        pairs = zip(self.players, self.game.seat_names, strict=True)
        return tuple(player or seat for player, seat in pairs)

    @property
    def actions(self) -> tuple[str, ...]:
        """The text of each ply, as we spell it."""
        return tuple(ply.text for ply in self.plies)

    @property
    def spellings(self) -> tuple[str, ...]:
        """The text of each ply, as the record spells it, with its own numbers for the pieces."""
        if self._log is not None:
            return self.actions
        return tuple(move.spelling for move in self._moves if move.ply)

    @property
    def state(self) -> Any:
        """The position after the last ply."""
        return self.plies[-1].after if self.plies else self.game.start()

    def frames(self, seat: int | Literal["all"] | None) -> tuple[AnyFrame, ...]:
        """The game hop by hop, as a seat, a spectator (`None`) or `"all"` may see it.

        A log's frames are those of its match, with its undos, offers and clocks. In other records
        a frame's `n` is its ply, and an ending off the board is one frame more.
        """
        sight, timeline = Sight(self.game, seat), self._timeline()
        return tuple(frame for item in timeline.items for frame in timeline.frames_of(item, sight))

    def annotated(self) -> AnnotatedGame:
        """The game with its comments, marks, clock times and side lines: a new tree, to edit."""
        timeline = self._timeline()
        if self._log is not None and self.refused:  # the tree of a log stops before its fault
            timeline = evolve(timeline, items=timeline.items[:-1])
        return AnnotatedGame._from_timeline(timeline)

    def to_match(self) -> AnyMatch:
        """A new match that holds the game, to save or play on. Raises `FailedAudit` unless ok.

        An unfinished log gets its dice from beside its file, as in `Match.load`.
        """
        match = self._stored_match()
        match._add_due()
        return match

    def _timeline(self) -> Timeline:
        if self._log is not None:
            replay = Replay(parse_log(self._log), path=self._path)
            assert replay.header
            header = evolve(replay.header, players=self.players, meta=self.meta)
            return Timeline.from_log(header, replay.changes, self.refused)
        return Timeline(
            game=self.game,
            players=self.players,
            names=self.names,
            meta=self.meta,
            annotation=self._annotation,
            items=with_ending(self.game, self._moves, self.result),
            result=self.result,
        )

    def _stored_match(self) -> AnyMatch:
        """The match, without any chance or secret that is due after the last entry."""
        self.report._raise_if_bad()
        if self._log is None:
            return match_of(self.annotated(), converted_from=self.format)
        return Match._from_replay(self._replay_with_dice(self._log), self.file)

    def _has_foreign_secret(self) -> bool:
        """Whether the secret that is kept beside a log's file belongs to another match."""
        return self._log is not None and self._replay_with_dice(self._log).other_dice

    def _replay_with_dice(self, log: str) -> Replay:
        dice = read_secrets(Path(self._path)) if self.game.has_chance and self._path else ()
        return Replay(parse_log(log), dice=dice)


def timeline_of(source: Record | AnnotatedGame | AnyMatch) -> Timeline:
    """The timeline of a record, an annotated game or a match."""
    return Timeline.from_match(source) if isinstance(source, Match) else source._timeline()


class AuditedGame(NamedTuple):
    """A game that could be started. An audit needs only the report, so the record is made late."""

    report: Report
    record: Callable[[], Record]


class RecordDetails:
    """What records can tell of one game beyond the `Game` interface. By default, nothing.

    A game's own is a subclass, registered with `register_for`.
    """

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def stated_result(self, result: Result | None) -> str | None:
        """The word that the game's records use for a result."""
        return None

    def attempted_action(self, state: object, text: str) -> object:
        """The action that an illegal move's text names, or `None`."""
        return None

    def destinations(self, action: object) -> Sequence[tuple[str, tuple[int, int]]]:
        """Each piece that an action would move, with its cell, to draw an illegal move."""
        return ()

    def position(self, state: object) -> str | None:
        """A text from which a new match can start in this position, if the game has such."""
        return None

    def notes_on_illegal_log(
        self, line: int, is_legal_with: Callable[[dict[str, object]], bool]
    ) -> Sequence[Finding]:
        """Notes that may explain why a log is illegal.

        Args:
            line: The line of the log's header.
            is_legal_with: Tells whether the log's actions replay with some options changed.
        """
        return ()
