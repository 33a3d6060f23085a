"""Holds another program's record of Hive against the rules."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import evolve

from fireflies.core.errors import (
    IllegalAction,
    InvalidOptions,
    InvalidValue,
    NotationError,
    UnreadableRecord,
    UnsupportedRecord,
    listed,
    quoted,
)
from fireflies.core.game import Result
from fireflies.formats.record import Record
from fireflies.formats.transcript import WINNERS, Transcript
from fireflies.hive import Hive, HiveAction, HiveState
from fireflies.hive.actions import PASS
from fireflies.hive.firefly.registry import RULE_SETS
from fireflies.hive.turn import REPETITION, advance
from fireflies.log import Finding, Ply, Report, Verdict
from fireflies.log.canonical import as_meta
from fireflies.log.header import as_players

_OTHER_EXPANSIONS = re.compile(r"base\+[mlpf]*[a-eg-kn-oq-z][a-z]*", re.IGNORECASE)
_ONE_TOO_MANY = re.compile(r"[wb](?:[QMLP][2-9]|[SB][3-9]|[GAF][4-9])\b", re.IGNORECASE)


class _Run(NamedTuple):
    """A record, replayed up to its first bad ply."""

    game: Hive
    state: HiveState
    plies: list[Ply[Any, Any]]
    verdict: Verdict = Verdict.OK
    findings: tuple[Finding, ...] = ()
    notes: tuple[Finding, ...] = ()


def judge(told: Transcript, file: str, number: int) -> Record:
    """The record of a transcript, with its audit. Raises if no game can be started."""
    named = _game(told)
    try:
        players, meta = as_players(named, told.players), as_meta(told.meta)
    except InvalidValue as error:
        raise UnreadableRecord(str(error), told.line) from None
    run = _forgiving(named, told)
    notes = [*told.notes, *run.notes]
    if named.firefly and (":" not in told.type or run.verdict is Verdict.ILLEGAL):
        notes.append(
            which_rule_sets(
                told.line,
                lambda name: not _forgiving(evolve(named, firefly=name), told).findings,
                None if ":" in told.type else str(named.firefly),
            )
        )
    status, result = run.game.status(run.state), run.state.result
    verdict, findings = run.verdict, run.findings
    if not findings:
        if contradiction := _contradiction(told, status):
            verdict, findings = Verdict.TAMPERED, (contradiction,)
        else:
            notes += _stale_claims(told, status)
            result = result or _off_the_board(told)
    report = Report(file, number, verdict, len(run.plies), status, findings, tuple(notes))
    plies, extras = tuple(run.plies), tuple(sorted(told.extras))
    return Record(
        told.format, run.game, players, meta, told.stated, result, plies, report, extras=extras
    )


def which_rule_sets(line: int, is_legal: Callable[[str], bool], assumed: str | None) -> Finding:
    """The note that says under which of the three rule sets a Firefly game is legal."""
    legal = [name for name in RULE_SETS if is_legal(name)]
    if legal:
        answer = f"the game is legal under the {listed(legal)} rules"
    else:
        answer = "the game is legal under none of the three Firefly rule sets"
    cause = f"no Firefly rule set is named, so {assumed} is assumed; " if assumed else ""
    return Finding(None, line, "F3", cause + answer)


def _game(told: Transcript) -> Hive:
    try:
        return Hive.from_type(told.type)
    except InvalidOptions as error:
        raise UnsupportedRecord(error.message, told.line) from None
    except NotationError as error:
        if _OTHER_EXPANSIONS.fullmatch(told.type):
            raise UnsupportedRecord(
                f"{quoted(told.type)} has an expansion other than M, L, P and F", told.line
            ) from None
        raise UnreadableRecord(str(error), told.line) from None


def _forgiving(game: Hive, told: Transcript) -> _Run:
    """Replay under our rulings, and again without H4 or H21 if the record needs that."""
    notes: list[Finding] = []
    while True:
        run = _replay(game, told)
        fault = run.findings[0] if run.findings else None
        if fault and fault.clause == "H4" and not game.queen_first:
            notes.append(evolve(fault, message="a Queen was placed on a first turn"))
            game = evolve(game, queen_first=True)
        elif run.state.result == REPETITION and (fault or not _claims_repetition(told)):
            ply = len(run.plies)
            if fault or told.stated != "Draw":
                sequel = "play went on" if fault else "the record states no draw"
                message = f"a position occurred for the third time, and {sequel}"
                notes.append(Finding(ply, told.turns[ply - 1].line, "H21", message))
            game = evolve(game, repetition=False)
        else:
            return run._replace(notes=tuple(notes))


def _claims_repetition(told: Transcript) -> bool:
    """Whether the record says that the board itself is drawn, and not just the match."""
    return told.stated == "Draw" and (told.states_the_board or told.ending == REPETITION)


def _replay(game: Hive, told: Transcript) -> _Run:
    state = game.start()
    plies: list[Ply[Any, Any]] = []
    for line, given in told.turns:
        if given is None and state.result not in (None, REPETITION):
            continue
        number = len(plies) + 1
        try:
            if told.ending and told.ended_after == len(plies):
                raise IllegalAction("H22", f"the match is over: it ended by {told.ending.reason}")
            action, after = _play(game, state, PASS if given is None else given)
        except IllegalAction as refusal:
            finding = Finding(number, line, refusal.clause, refusal.message)
            return _Run(game, state, plies, Verdict.ILLEGAL, (finding,))
        except NotationError as error:
            finding = Finding(number, line, "format", str(error))
            return _Run(game, state, plies, Verdict.UNREADABLE, (finding,))
        plies.append(Ply(number, state.to_move, action, game.format(state, action), state, after))
        state = after
    return _Run(game, state, plies)


def _play(game: Hive, state: HiveState, given: str | HiveAction) -> tuple[HiveAction, HiveState]:
    if not isinstance(given, str):
        return given, game.apply(state, given)
    try:
        action = game.parse(state, given)
    except NotationError:
        if extra := _ONE_TOO_MANY.match(given):
            raise IllegalAction("H1", f"there is no {extra[0]} in the box") from None
        raise
    return action, advance(game._rules, state, action)  # parse() has checked it


def _contradiction(told: Transcript, status: str) -> Finding | None:
    """A game that goes on may have ended off the board; one that is over has its own result."""
    for line, stated in told.claims:
        over = [word in WINNERS for word in (stated, status)]
        if stated != status and (all(over) or (any(over) and told.states_the_board)):
            return _mismatch(line, stated, status)
        if stated in WINNERS and stated != told.stated:
            both = f"the record states both {told.stated} and {stated}"
            return Finding(None, line, "result", both)
    return None


def _stale_claims(told: Transcript, status: str) -> list[Finding]:
    """A heading that calls a finished game unfinished claims no result, but is worth a note."""
    stale = status in WINNERS and told.claims and told.stated != status
    return [_mismatch(*told.claims[0], status)] if stale else []


def _mismatch(line: int, stated: str, status: str) -> Finding:
    return Finding(None, line, "result", f"the record states {stated}, but the board is {status}")


def _off_the_board(told: Transcript) -> Result | None:
    if told.ending and told.ending != REPETITION:
        return told.ending
    return Result(WINNERS[told.stated], "adjudication") if told.stated in WINNERS else None
