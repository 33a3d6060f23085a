"""The Universal Hive Protocol's game strings, one a line."""

import re
from collections.abc import Iterator

from fireflies.core.errors import UnreadableRecord, quoted
from fireflies.formats.transcript import (
    COMMENT,
    STATUSES,
    Excerpt,
    Stated,
    Transcript,
    numbered,
    title,
)
from fireflies.hive.pieces import SIDES
from fireflies.log import Finding, limits

_TYPE = r"base(?:\+[\w:-]*+)?"
_STATUS = "|".join(STATUSES)
SIGN = rf"""["']?(?:{_TYPE}[^\S\n]*+;|[^\s;#"]*+[^\S\n]*+;[^\S\n]*+(?:{_STATUS})[^\S\n]*+;)"""
"""How a line of this format begins."""

FAINT_SIGN = rf"{_TYPE}[^\S\n]*+$"
"""A bare type, which is a game with no moves unless it is a title."""

# Enough of a game that a damaged one is never taken for a title.
_LIKE_A_GAME = re.compile(
    rf"""^["']?{_TYPE}\s*+(?:;|$)|;\s*+(?:{_STATUS})\s*+;|(?:white|black)\[\d"""
    r"|;\s*+[wb](?:[QMLP]|[SBGAF]\d)\b|\b[wb][SBGAF]\d(?:;|\s++[-/\\]?[wb][QMLPSBGAF])",
    re.IGNORECASE,
)
_REMARK = re.compile(r"\s(?:#|//)")
_TURN = re.compile(r"(white|black)\s*\[\s*(\d{1,9})\s*\]", re.IGNORECASE)


def split(text: str) -> Iterator[Excerpt]:
    """Each game's line. Of a run of lines that are no games, the first stands for all."""
    titles: list[Finding] = []
    begun = astray = False
    for line, words in numbered(text):
        if COMMENT.match(words):
            continue
        like_a_game = bool(_LIKE_A_GAME.search(words))
        if not (begun or like_a_game) and len(titles) < limits.TITLE_LINES:
            titles.append(title(line, words))
            continue
        if like_a_game or not astray:
            yield Excerpt(line, words, () if begun else tuple(titles))
        begun, astray = True, not like_a_game


def parse(excerpt: Excerpt) -> Transcript:
    """What a game string says."""
    line, text = excerpt.line, _REMARK.split(excerpt.text, maxsplit=1)[0].rstrip()
    if text[:1] in ("'", '"') and text.endswith(text[0]):  # as a spreadsheet or a shell has it
        text = text[1:-1]
    game_type, *fields = (field.strip() for field in text.rstrip("; \t").split(";"))
    told = Transcript("uhp", line, game_type, states_the_board=True)
    if not fields and _LIKE_A_GAME.search(game_type):
        return told
    turn = _TURN.fullmatch(fields[1]) if len(fields) > 1 else None
    if not turn or fields[0].lower() not in STATUSES:
        raise UnreadableRecord(
            f"{quoted(text)} is no game string: that is a type, a status, a turn and then the "
            "moves, as in Base;InProgress;Black[1];wS1",
            line,
        )
    told.claims.append(Stated(line, STATUSES[fields[0].lower()]))
    for move in fields[2:]:
        told.add(line, move)
    stated, due = f"{turn[1].title()}[{int(turn[2])}]", turn_after(len(told.turns))
    if stated != due:
        told.note(line, f"the record states the turn {stated}, but its moves lead to {due}")
    return told


def turn_after(plies: int) -> str:
    """A game string's word for whose turn it is."""
    return f"{SIDES[plies % 2]}[{plies // 2 + 1}]"
