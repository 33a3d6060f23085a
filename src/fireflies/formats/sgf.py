"""The Smart Game Format, as BoardSpace.net keeps games of Hive in it."""

import re
from collections.abc import Iterator
from itertools import chain

from fireflies.core.errors import UnreadableRecord, UnsupportedRecord, quoted
from fireflies.formats.boardspace import Table
from fireflies.formats.outcomes import winners_in
from fireflies.formats.transcript import (
    WINNERS,
    Excerpt,
    Lines,
    Stated,
    Transcript,
    status_of,
    titles,
)
from fireflies.log import Finding

SIGN = r"\(\s*+;\s*+[A-Z][A-Z\d]?\s*+\["
"""How a line of this format begins."""

FAINT_SIGN = r"(?:;[^\S\n]*+)?(?:P[01]|GM)\["
"""A command, in a file whose beginning is damaged."""

_HIVE = ("27", "hive")
_VARIANT = re.compile(r"hive(?:-([plm]{1,3}))?")
_META = {
    "DT": "date",
    "EV": "event",
    "PC": "site",
    "RO": "round",
    "GN": "name",
    "RE": "result_text",
}
_EXTRAS = {"C": "comments", "GC": "comments", "TM": "clock times", "TC": "clock times"}

# A hint such as `wQ\` may stand unescaped before its bracket, which the next node then shows.
_VALUE = r"(?:[^\]\\]++|\\(?!\](?:TM\[|[^\S\n]*+\n[^\S\n]*+;))[\s\S]|\\)*+"
_REMARK = r"(?:#|//).*+"
_START = re.compile(r"\(\s*+;\s*+(?:GM|FF|SU|VV)\s*+\[", re.IGNORECASE)
_OPENING = re.compile(r"\(\s*+;")
_TO_A_BRACKET = re.compile(rf"(?:[^()\[#/]++|\[{_VALUE}\]|{_REMARK}|/)*+([()])")
_LIKE_A_GAME = re.compile(r"^(?![^\S\n]*+(?:#|//)).*?\b(?:P[01]|GM|SU)\[", re.IGNORECASE | re.M)
_TOKEN = re.compile(
    rf"(?:[\s;]++|{_REMARK})*+(?:([A-Za-z][\w-]*+)?\s*+\[({_VALUE})\]|([()])|(.++))"
)
_COMMAND = re.compile(r"\d++ (?:p?move|p?drop|pick|done|pass|resign)", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([\s\S])")


def split(text: str) -> Iterator[Excerpt]:
    """Each game tree. Free text around them is noted; what is left of a damaged game is a game."""
    lines, held = Lines(text), None
    notes: tuple[Finding, ...] = ()
    for start, end, is_tree in _parts(text):
        part, line = text[start:end], lines.at(start)
        if is_tree or _LIKE_A_GAME.search(part):
            if held:
                yield held
            held, notes = Excerpt(line, part, notes), ()
            continue
        try:
            notes += titles(line, part)
        except UnreadableRecord:
            if held:
                yield held
            held, notes = Excerpt(line, part, notes), ()
    if held:
        yield held._replace(notes=held.notes + notes)


def _parts(text: str) -> Iterator[tuple[int, int, bool]]:
    """The trees and what lies between. One that is cut short ends where the next game starts."""
    at = 0
    for bound in chain((found.start() for found in _START.finditer(text)), [len(text)]):
        while opening := _OPENING.search(text, at, bound):
            yield at, opening.start(), False
            at, depth = opening.end(), 1
            while depth and (found := _TO_A_BRACKET.match(text, at, bound)):
                at, depth = found.end(), depth + (1 if found[1] == "(" else -1)
            at = bound if depth else at
            yield opening.start(), at, True
        yield at, bound, False
        at = bound


def _main_line(excerpt: Excerpt, told: Transcript) -> Iterator[tuple[int, str, str]]:
    """The line, name and value of each property, following the first branch at every fork."""
    text, lines = excerpt.text, Lines(excerpt.text, excerpt.line)
    if not _OPENING.match(text):
        line = lines.at(len(text) - len(text.lstrip()))
        raise UnreadableRecord(
            f"{quoted(text.strip())} is outside a game, which begins with (;", line
        )
    at, depth, name, on_main_line = 0, 0, "", True
    while token := _TOKEN.match(text, at):
        at, line = token.end(), lines.at(token.start(token.lastindex or 0))
        if token[2] is not None:
            name = (token[1] or name).upper()
            if on_main_line:
                yield line, name, token[2]
        elif token[3] == ")":
            depth, on_main_line = depth - 1, False
        elif token[3]:
            depth += 1
            if not on_main_line and "variations" not in told.extras:
                told.note(line, "variations were passed over: only the main line is read")
                told.extras.add("variations")
        else:
            raise UnreadableRecord(
                f"{quoted(token[4])} is no property: that is a name and a value, as in GM[27]", line
            )
    if depth:
        raise UnreadableRecord("the game is cut short: it never closes with )", lines.at(at))


def parse(excerpt: Excerpt) -> Transcript:
    """What one game of SGF says."""
    told = Transcript("sgf", excerpt.line)
    table, names, rankings, result_line = Table(told), ["", ""], ["", ""], excerpt.line
    for line, name, value in _main_line(excerpt, told):
        if name in ("P0", "P1"):
            player, (word, _, rest) = int(name[1]), " ".join(value.split()).partition(" ")
            if word.lower() == "id":
                names[player] = _plain(value.strip()[2:]).removeprefix('"').removesuffix('"')
            elif word.lower() == "ranking":
                rankings[player] = rest
            elif word.lower() == "time":
                told.extras.add("clock times")
            elif not told.type:
                raise UnreadableRecord("no SU[hive] says which pieces are played with", line)
            else:
                table.obey(line, player, value)
        elif name == "GM" and value.strip().lower() not in _HIVE:
            raise UnsupportedRecord(f"this is game {quoted(value)} of SGF, and Hive is 27", line)
        elif name == "SU":
            told.type, told.line = _type(value, line), line
        elif name in _META and value.strip():
            told.meta[_META[name]] = _plain(value)
            result_line = line if name == "RE" else result_line
        elif name in _EXTRAS:
            told.extras.add(_EXTRAS[name])
        elif name != "P-1" and _COMMAND.match(value):  # P-1 is the viewer, which plays no move
            raise UnreadableRecord(f"{quoted(name)} is no player: they are P0 and P1", line)
    if not told.type:
        raise UnreadableRecord("no SU[hive] says which pieces are played with", excerpt.line)
    table.finish()
    white, black = table.first, 1 - table.first
    told.players = (names[white] or None, names[black] or None)
    ranked = {"white_ranking": rankings[white], "black_ranking": rankings[black]}
    told.meta |= {key: ranking for key, ranking in ranked.items() if ranking}
    _state_result(told, result_line)
    return told


def _plain(value: str) -> str:
    return _ESCAPE.sub(lambda found: found[1].strip("\n"), value).strip()


def _type(setup: str, line: int) -> str:
    variant = "".join(setup.lower().split()[:1])  # the numbers after it do not bear on the rules
    if not (found := _VARIANT.fullmatch(variant)):
        raise UnsupportedRecord(f"the variant {quoted(variant)} is not one that we play", line)
    return f"Base+{found[1].upper()}" if found[1] else "Base"


def _state_result(told: Transcript, line: int) -> None:
    winners = winners_in(told.meta.get("result_text", ""), told.players)
    for status, seats in WINNERS.items():
        if seats == winners:
            told.claims.append(Stated(line, status))
    if told.ending and winners not in (None, told.ending.winners):
        ended = f"{status_of(told.ending)} by {told.ending.reason}"
        told.notes.append(
            Finding(
                None,
                line,
                "result",
                f"the record states {told.stated}, but its commands end it {ended}",
            )
        )
