"""Checks another program's record of Hive against the rules.

Other programs allow what our rulings do not: a Queen on a first turn, play past a repetition, like
pieces in any order, a forced pass left out. The referee forgives those with a note, stops at the
first illegal move, and compares the stated result with the board.
"""

import contextlib
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import Factory, define, evolve

from fireflies.core.errors import (
    IllegalAction,
    ImpossiblePosition,
    InvalidOptions,
    InvalidValue,
    NotationError,
    UnreadableRecord,
    UnsupportedRecord,
    listed,
    quoted,
)
from fireflies.core.events import Result
from fireflies.core.messages import MESSAGES
from fireflies.core.registry import register_for
from fireflies.formats.record import AuditedGame, Record, RecordDetails
from fireflies.formats.timeline import IN_A_SIDE_LINE, Line, Refused, TimelineItem
from fireflies.formats.transcript import (
    AGREED_DRAW,
    PIECES,
    WINNERS,
    Commentary,
    Transcript,
    Turn,
    status_of,
)
from fireflies.hive import Cell, Hive, HiveAction, HiveState, Move, Piece, Share
from fireflies.hive.actions import PASS, halves
from fireflies.hive.firefly.registry import RULE_SETS
from fireflies.hive.notation import piece_named
from fireflies.hive.state import REPETITION
from fireflies.log import Finding, Ply, Report, Verdict
from fireflies.log.canonical import as_meta
from fireflies.log.state import as_players

_NO_SUCH_PIECE = "record.no_such_piece"
MESSAGES.register({_NO_SUCH_PIECE: "there is no {piece} in the box"})

_PIECE_NOT_IN_THE_BOX = re.compile(r"[wb](?:[QMLP][2-9]|[SB][3-9]|[GAF][4-9])\b", re.IGNORECASE)
_OTHER_EXPANSIONS = re.compile(r"base\+[mlpf]*[a-eg-kn-oq-z][a-z]*", re.IGNORECASE)
_SPACED_TYPE = re.compile(r"(base)(?:\s*+\+\s*+|\s++)(?=[mlpf])", re.IGNORECASE)


def audit(transcript: Transcript, file: str, number: int) -> AuditedGame:
    """Check a transcript. Raises a `RecordError` if no game can be started."""
    named = game_of(transcript)
    try:
        players, meta = as_players(named, transcript.players), as_meta(transcript.meta)
    except InvalidValue as error:
        raise UnreadableRecord(str(error), transcript.line) from None
    line = play_main_line(named, transcript)
    transcript.allow_for_passes(line.passes_left_out)
    game, state = line.end.game, line.end.state
    notes = [*transcript.notes, *line.notes]
    moves = _main_line_items(line, notes) if transcript.side_plies else None
    notes += _rule_set_notes(named, transcript, line.verdict)

    status, result, verdict, fault = game.status(state), state.result, line.verdict, line.fault
    if not fault:
        if fault := _contradiction(transcript, status):
            verdict = Verdict.TAMPERED
        else:
            notes += _notes_on_claims(transcript, status)
            result = result or _ending_off_the_board(transcript)
    report = Report(
        file,
        number,
        verdict,
        plies=len(line.actions),
        status=status,
        findings=(fault,) if fault else (),
        notes=tuple(notes),
        players=players,
        date=meta.get("date"),
        ending=result.reason if result else None,
        winners=result.winners if result else None,
    )

    def record() -> Record:
        items = moves or _main_line_items(line, notes=[])
        return Record(
            format=transcript.format,
            game=game,
            players=players,
            meta=meta,
            stated_result=transcript.stated,
            result=result,
            plies=tuple(item.ply for item in items if item.ply),
            report=report,
            refused=line.refused,
            moves=items,
            annotation=transcript.commentary.annotation(),
            extras=tuple(sorted(transcript.extras)),
        )

    return AuditedGame(report, record)


# The game that a record names


def game_of(transcript: Transcript) -> Hive:
    """The game that a record names. Raises a `RecordError` if we cannot play it."""
    game_type, line = repair_type(transcript), transcript.line
    try:
        return Hive.from_type(game_type, setup=transcript.setup)
    except InvalidOptions as error:
        raise UnsupportedRecord(error.message, line) from None
    except ImpossiblePosition as error:
        raise UnreadableRecord(f"its position is impossible: {error}", line) from None
    except NotationError as error:
        if _OTHER_EXPANSIONS.fullmatch(game_type):
            raise UnsupportedRecord(
                f"{quoted(game_type)} has an expansion other than M, L, P and F", line
            ) from None
        raise UnreadableRecord(str(error), line) from None


def repair_type(transcript: Transcript) -> str:
    """Put back, with a note, the plus that a link turns into a space. Gives the type."""
    given = transcript.type
    transcript.type = _SPACED_TYPE.sub(r"\1+", given, count=1)
    if transcript.type != given:
        message = f"the type {quoted(given)} is read as {quoted(transcript.type)}"
        transcript.note(transcript.line, message)
    return transcript.type


def _rule_set_notes(game: Hive, transcript: Transcript, verdict: Verdict) -> list[Finding]:
    """The note on a Firefly game that names no rule set, or is illegal under the one it names."""
    names_a_rule_set = ":" in transcript.type
    if not game.firefly or (names_a_rule_set and verdict is not Verdict.ILLEGAL):
        return []

    def is_legal(rule_set: str) -> bool:
        try:
            return not play_main_line(evolve(game, firefly=rule_set), transcript).fault
        except ImpossiblePosition:  # a set-up with a Firefly on top, where it cannot climb
            return False

    assumed = f"no Firefly rule set is named, so {game.firefly} is assumed; "
    message = ("" if names_a_rule_set else assumed) + _where_legal(is_legal)
    return [Finding(None, transcript.line, "F3", message)]


def _where_legal(is_legal: Callable[[str], bool]) -> str:
    """Under which of the three rule sets a Firefly game is legal, in words."""
    if legal := [name for name in RULE_SETS if is_legal(name)]:
        return f"the game is legal under the {listed(legal)} rules"
    return "the game is legal under none of the three Firefly rule sets"


# Playing one move


class Cursor(NamedTuple):
    """A position in a record, which may number like pieces in any order (H3).

    Attributes:
        game: The rules.
        state: The position.
        names: Our name for each piece that the record calls otherwise.
    """

    game: Hive
    state: HiveState
    names: Mapping[Piece, Piece] = {}

    def play(self, move: str | HiveAction) -> tuple[HiveAction, "Cursor"]:
        """A move's action, and the cursor after it. Raises `IllegalAction` or `NotationError`."""
        game, state, names = self
        ours = self.translate(move) if names else move
        try:
            action = game.parse(state, ours) if isinstance(ours, str) else ours
            return action, Cursor(game, game.apply(state, action), names)
        except IllegalAction:
            if (renumbered := self.renumbered_for(move)) is self:
                raise
            return renumbered.play(move)
        except NotationError:
            if extra := _PIECE_NOT_IN_THE_BOX.match(str(move)):
                raise IllegalAction.of("H1", _NO_SUCH_PIECE, piece=extra[0]) from None
            raise

    def must_pass_before(self, move: str | HiveAction) -> bool:
        """Whether the side to move can only pass (H19), and a move is the other side's next."""
        game, state, mover = self.game, self.state, mover_of(move)
        if not mover or game.why_not(state, PASS):
            return False
        _, passed = self.play(PASS)
        if mover.seat != state.to_move or passed.state.result:
            return True
        try:  # the other side may throw or attract this side's piece
            passed.play(move)
        except (IllegalAction, NotationError):
            return False
        return True

    def renumbered_for(self, move: str | HiveAction) -> "Cursor":
        """If a move places a piece before its number is due, a cursor that swaps the two names."""
        theirs = mover_of(move)
        if not theirs:
            return self
        ours, hand = self.names.get(theirs, theirs), self.state.hands[theirs.seat]
        due = next((piece for piece in hand if piece.bug is ours.bug), ours)
        if due is ours or ours not in hand:
            return self
        skipped = next(piece for piece in Piece if self.names.get(piece, piece) is due)
        return self._replace(names={**self.names, theirs: due, skipped: ours})

    def translate(self, move: str | HiveAction) -> str | HiveAction:
        """A move with our names for its pieces."""
        if isinstance(move, str):
            return self.renamed(move)
        if isinstance(move, Move):
            return Move(self.names.get(move.piece, move.piece), move.to)
        return move

    def renamed(self, text: str) -> str:
        """Any text with our names for the pieces in it."""
        return PIECES.sub(self._our_name, text)

    def _our_name(self, name: re.Match[str]) -> str:
        piece = piece_named(name[0])
        return self.names.get(piece, name[0]) if piece else name[0]

    def attempted_action(self, move: str | HiveAction) -> HiveAction | None:
        """The action that an illegal move of the record names, if it names one."""
        ours = self.renumbered_for(move).translate(move)
        return _unchecked_action(self.game, self.state, ours) if isinstance(ours, str) else ours


def mover_of(move: str | HiveAction) -> Piece | None:
    """The piece that a move names first."""
    if isinstance(move, str):
        return piece_named(name[0]) if (name := PIECES.match(move)) else None
    return move.piece if isinstance(move, Move) else None


def _unchecked_action(game: Hive, state: HiveState, text: str) -> HiveAction | None:
    """The action that a text stands for, legal or not."""
    with contextlib.suppress(IllegalAction, NotationError):
        return game._read(state, text)
    return None


def _move_of(turn: Turn) -> str | HiveAction:
    return PASS if turn.action is None else turn.action


def _renumbering_note(ply: int, turn: Turn, cursor: Cursor, prefix: str = "") -> Finding:
    """The note on a piece that was placed before a like one of a lower number."""
    piece = mover_of(_move_of(turn))
    assert piece
    message = f"{piece} was placed out of number order, and is called {cursor.names[piece]} here"
    return Finding(ply, turn.line, "H3", prefix + message)


def _pass_before(turn: Turn) -> Turn:
    """The pass that a record leaves out before a turn."""
    return Turn(turn.line, "pass", "pass")


def _pass_note(ply: int, turn: Turn, cursor: Cursor, prefix: str = "") -> Finding:
    """The note on a forced pass that was left out before a turn."""
    side = cursor.game.seat_names[cursor.state.to_move]
    message = f"{side} had no move, and the record leaves out the pass, which is counted here"
    return Finding(ply, turn.line, "H19", prefix + message)


# Playing a line


@define
class PlayedLine:
    """A line of a record, played up to its first bad move.

    Attributes:
        cursors: The position before the first move, and after each that was played.
        actions: The moves that were played.
        turns: The record's turn for each of those, and then the turns that were not played.
        passes_left_out: For each pass that was put in, how many turns the record has before it.
        notes: What was forgiven.
        verdict: `OK`, `ILLEGAL`, or `UNREADABLE` for a text that is no move.
        fault: The finding on the bad move.
        refused: The bad move, if it is illegal.
    """

    cursors: list[Cursor]
    actions: list[HiveAction] = Factory(list)
    turns: list[Turn] = Factory(list)
    passes_left_out: list[int] = Factory(list)
    notes: list[Finding] = Factory(list)
    verdict: Verdict = Verdict.OK
    fault: Finding | None = None
    refused: Refused | None = None

    @property
    def end(self) -> Cursor:
        """The position after the last move that was played."""
        return self.cursors[-1]


def play_main_line(game: Hive, transcript: Transcript) -> PlayedLine:
    """Play a record under our rulings, and again without H4 or H21 if it needs that."""
    notes: list[Finding] = []
    while True:
        line = _play_strictly(game, transcript)
        fault, repeated = line.fault, line.end.state.result == REPETITION
        if fault and fault.clause == "H4" and not game.queen_first:
            notes.append(evolve(fault, message="a Queen was placed on a first turn"))
            game = evolve(game, queen_first=True)
        elif repeated and (fault or not _claims_repetition(transcript)):
            ply = len(line.actions)
            if fault or transcript.stated != "Draw":
                sequel = "play went on" if fault else "the record states no draw"
                message = f"a position occurred for the third time, and {sequel}"
                notes.append(Finding(ply, line.turns[ply - 1].line, "H21", message))
            game = evolve(game, repetition=False)
        else:
            line.notes += notes
            return line


def _claims_repetition(transcript: Transcript) -> bool:
    """Whether the record says that the board itself is drawn, and not just the match."""
    of_the_board = transcript.claims_board_status or transcript.ending == REPETITION
    return transcript.stated == "Draw" and of_the_board


def _play_strictly(game: Hive, transcript: Transcript) -> PlayedLine:
    line = PlayedLine([after := Cursor(game, game.start())])
    waiting = deque(transcript.turns)
    while waiting:
        turn = waiting.popleft()
        before, move, ply = after, _move_of(turn), len(line.actions) + 1
        recorded = len(line.actions) - len(line.passes_left_out)
        ending = transcript.ending if transcript.ended_after == recorded else None
        is_over = ending or before.state.result not in (None, REPETITION)
        # People click "pass" after a game has ended. An engine's game string has no such clicks.
        if is_over and turn.spelling.lower() == "pass" and line.turns:
            if not transcript.claims_board_status:
                _skip_pass(line, turn, "H20" if before.state.result else "H22")
                continue
        try:
            if ending:
                raise IllegalAction.of("H22", f"match.over.{ending.reason}")
            action, after = before.play(move)
        except IllegalAction as refusal:
            if not ending and before.must_pass_before(move):
                waiting.extendleft([turn, _pass_before(turn)])
                line.passes_left_out.append(recorded)
                line.notes.append(_pass_note(ply, turn, before))
                continue
            refusal = refusal.with_traceback(None)
            line.refused = Refused(ply, turn.spelling, before.attempted_action(move), refusal)
            line.fault = Finding(ply, turn.line, refusal.clause, refusal.message)
            line.verdict, after = Verdict.ILLEGAL, before.renumbered_for(move)
        except NotationError as error:
            line.fault = Finding(ply, turn.line, "format", str(error))
            line.verdict = Verdict.UNREADABLE
        if after.names is not before.names:
            line.notes.append(_renumbering_note(ply, turn, after))
        if line.fault:
            line.turns += [turn, *waiting]
            break
        line.cursors.append(after)
        line.actions.append(action)
        line.turns.append(turn)
    return line


def _skip_pass(line: PlayedLine, turn: Turn, clause: str) -> None:
    """Leave out a pass that follows the end of the game. Its comments go to the last move."""
    if turn.action is not None:
        message = "the game was already over, so this pass is no ply"
        line.notes.append(Finding(None, turn.line, clause, message))
    if turn.commentary:
        # The transcript may be played again, so its own commentary must not change.
        last = line.turns[-1].commentary or Commentary()
        comments = [*last.comments, *turn.commentary.comments_before, *turn.commentary.comments]
        line.turns[-1] = line.turns[-1]._replace(commentary=evolve(last, comments=comments))


# From lines to a timeline's items. Side lines are played on the way, and their faults are notes.


def _main_line_items(line: PlayedLine, notes: list[Finding]) -> Line:
    items = []
    for index, turn in enumerate(line.turns):
        ply = index + 1
        before = line.cursors[index] if index < len(line.cursors) else None
        if before and index < len(line.actions):
            item = _played_item(ply, turn, before, line.actions[index], line.cursors[ply])
        else:
            item = _unplayed_item(ply, turn, line.refused if before else None)
        items.append(_with_commentary(item, turn, before, notes))
    return tuple(items)


def _side_line_items(
    turns: list[Turn], first_ply: int, cursor: Cursor | None, notes: list[Finding]
) -> Iterator[TimelineItem]:
    """Play a side line. There is no cursor past an illegal move."""
    ply, last_cursor = first_ply, cursor
    for turn in turns:
        if cursor and cursor.must_pass_before(_move_of(turn)):
            notes.append(_pass_note(ply, turn, cursor, IN_A_SIDE_LINE))
            item, cursor = _play_side_move(ply, _pass_before(turn), cursor, notes)
            yield item
            ply += 1
        if before := cursor:
            last_cursor = before
            item, cursor = _play_side_move(ply, turn, before, notes)
        else:
            item = _unplayed_item(ply, turn, None)
        if not item.ply and last_cursor and last_cursor.names:
            # It is written among moves that have our numbers, where its own would be other pieces'.
            item = evolve(item, text=last_cursor.renamed(item.text))
        yield _with_commentary(item, turn, before, notes)
        ply += 1


def _play_side_move(
    ply: int, turn: Turn, before: Cursor, notes: list[Finding]
) -> tuple[TimelineItem, Cursor | None]:
    try:
        action, after = before.play(_move_of(turn))
    except IllegalAction as error:
        refusal = error.with_traceback(None)
    except NotationError as error:
        refusal = IllegalAction("format", str(error))
    else:
        if after.names is not before.names:
            notes.append(_renumbering_note(ply, turn, after, IN_A_SIDE_LINE))
        return _played_item(ply, turn, before, action, after), after
    notes.append(Finding(ply, turn.line, refusal.clause, IN_A_SIDE_LINE + refusal.message))
    refused = Refused(ply, turn.spelling, before.attempted_action(_move_of(turn)), refusal)
    return _unplayed_item(ply, turn, refused), None


def _played_item(
    number: int, turn: Turn, before: Cursor, action: HiveAction, after: Cursor
) -> TimelineItem:
    text = before.game.format(before.state, action)
    ply = Ply(number, before.state.to_move, action, text, before.state, after.state)
    return TimelineItem(number=number, ply=ply, text=text, spelling=turn.spelling)


def _unplayed_item(number: int, turn: Turn, refused: Refused | None) -> TimelineItem:
    text = turn.action if isinstance(turn.action, str) else turn.spelling
    return TimelineItem(number=number, text=text, spelling=turn.spelling, refused=refused)


def _with_commentary(
    item: TimelineItem, turn: Turn, before: Cursor | None, notes: list[Finding]
) -> TimelineItem:
    if not turn.commentary:
        return item
    side_lines: list[Line] = []
    for turns in turn.commentary.side_lines:
        first, *rest = _side_line_items(turns, item.number, before, notes)
        # What replaces the first move of a side line replaces this move too.
        side_lines += [(evolve(first, side_lines=()), *rest), *first.side_lines]
    return evolve(item, annotation=turn.commentary.annotation(), side_lines=tuple(side_lines))


# The stated result


def _contradiction(transcript: Transcript, status: str) -> Finding | None:
    """The finding on a stated result that the board, or another stated result, rules out."""
    for line, stated in transcript.all_claims:
        claims_an_end, has_ended = stated in WINNERS, status in WINNERS
        if transcript.claims_board_status and stated != "Draw":  # a draw may have been agreed
            must_agree = claims_an_end or has_ended
        else:  # a game whose board is unfinished may have ended off the board
            must_agree = claims_an_end and has_ended
        if must_agree and stated != status:
            return _mismatch(line, stated, status)
        if claims_an_end and stated != transcript.stated:
            both = f"the record states both {transcript.stated} and {stated}"
            return Finding(None, line, "result", both)
    return None


def _notes_on_claims(transcript: Transcript, status: str) -> list[Finding]:
    """The notes on a stated status that is not the board's, and yet no contradiction."""
    if not transcript.all_claims or transcript.stated == status:
        return []
    line, stated = transcript.all_claims[0]
    if status in WINNERS:  # a heading that calls a finished game unfinished claims no result
        return [_mismatch(line, stated, status)]
    if transcript.claims_board_status and stated == "Draw":
        message = "the record states Draw on an unfinished board, so it is taken as an agreed draw"
        return [Finding(None, line, "result", message)]
    return []


def _mismatch(line: int, stated: str, status: str) -> Finding:
    return Finding(None, line, "result", f"the record states {stated}, but the board is {status}")


def _ending_off_the_board(transcript: Transcript) -> Result | None:
    """The result of a game whose board is unfinished, as far as the record tells."""
    if transcript.ending and transcript.ending != REPETITION:
        return transcript.ending
    if transcript.claims_board_status and transcript.stated == "Draw":
        return AGREED_DRAW
    if transcript.stated in WINNERS:
        return Result(WINNERS[transcript.stated], "adjudication")
    return None


@register_for(Hive)
class HiveRecordDetails(RecordDetails):
    """What the logs and replay pages of Hive tell beyond those of any game."""

    game: Hive

    def stated_result(self, result: Result | None) -> str | None:
        return status_of(result)

    def attempted_action(self, state: object, text: str) -> HiveAction | None:
        assert isinstance(state, HiveState)
        return _unchecked_action(self.game, state, text)

    def destinations(self, action: object) -> Sequence[tuple[str, Cell]]:
        moves = halves(action) if isinstance(action, Move | Share) else ()
        return [(str(move.piece), move.to) for move in moves]

    def position(self, state: object) -> str | None:
        assert isinstance(state, HiveState)
        return self.game.position(state)

    def notes_on_illegal_log(
        self, line: int, is_legal_with: Callable[[dict[str, object]], bool]
    ) -> Sequence[Finding]:
        if not self.game.firefly:
            return ()
        message = _where_legal(lambda rule_set: is_legal_with({"firefly": rule_set}))
        return [Finding(None, line, "F3", message)]
