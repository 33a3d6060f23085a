"""Small records of our own. All but the log are typed out, so that no writer vouches for them."""

import codecs
import io
import json
import zipfile

from fireflies import Hive, Match
from fireflies.formats.auditing import audit_files
from fireflies.formats.reading import records
from fireflies.formats.sources import Source

# White walls in its own Queen, and so loses at ply 13.
MOVES = [
    r"wS1",
    r"bS1 wS1-",
    r"wQ -wS1",
    r"bQ bS1-",
    r"wA1 wQ/",
    r"bA1 bQ-",
    r"wA2 \wQ",
    r"bA2 bA1-",
    r"wA3 -wQ",
    r"bA3 bA2-",
    r"wG1 /wQ",
    r"bG1 bA3-",
    r"wG2 /wS1",
]
# Both Queens step out and back twice: the position after ply 4 stands for the third time at ply 12.
THRICE = [*MOVES[:4], *[r"wQ \wS1", "bQ bS1/", "wQ -wS1", "bQ bS1-"] * 2]

UHP = f"Base+MLP;BlackWins;Black[7];{';'.join(MOVES)}\n"

PGN = (
    '[GameType "Base+MLP"]\n[Date "2024.05.01"]\n[Event "Spring Open"]\n[Site ""]\n'
    '[White "José"]\n[Black "Zoë"]\n[Result "0-1"]\n\n'
    + "".join(f"{number}. {move}\n" for number, move in enumerate(MOVES, 1))
)

SGF = r"""(;
GM[27]VV[1]
SU[hive-plm 2 0 101]
DT[1 May 2024]
EV[Spring Open]
RE[Game won by Zoë]
P0[id "José"]
P1[id "Zoë"]
; P0[0 Start P0]
; P0[1 Pick W 4 wS1]TM[10]
; P0[2 Dropb wS1 N 13 .]TM[20]
; P0[3 Done ]TM[30]
; P1[4 Move B bS1 O 13 wS1-]
; P1[5 Done ]
; P0[6 movedone W wQ M 13 -wS1]
; P1[7 movedone B bQ P 13 bS1-]
; P0[8 movedone W wA1 N 14 wQ/]
; P1[9 movedone B bA1 Q 13 bQ-]
; P0[10 movedone W wA2 M 14 \\wQ]
; P1[11 movedone B bA2 R 13 bA1-]
; P0[12 movedone W wA3 L 13 -wQ]
; P1[13 movedone B bA3 S 13 bA2-]
; P0[14 movedone W wG1 L 12 /wQ]
; P1[15 movedone B bG1 T 13 bA3-]
; P0[16 movedone W wG2 M 12 wQ\\]
;
P0[time 0:01:00 ]
P1[time 0:02:00 ]
)
"""

OPENING = (
    "0 movedone W wS1 N 13 .",
    "1 movedone B bS1 O 13 wS1-",
    "0 movedone W wQ M 13 -wS1",
    "1 movedone B bQ P 13 bS1-",
)


def sgf(*commands, variant="hive"):
    """A game whose commands begin on line 2. Each is given after its player's digit."""
    nodes = "".join(f"; P{c[0]}[{number} {c[2:]}]\n" for number, c in enumerate(commands))
    return f'(;GM[27]SU[{variant}]P0[id "ann"]P1[id "bob"]\n{nodes})\n'


def numbered(moves):
    return "".join(f"{number}. {move}\n" for number, move in enumerate(moves, 1))


def log_of(match):
    return "".join(
        json.dumps(entry, ensure_ascii=False, separators=(",", ":")) + "\n"
        for entry in match.entries
    )


def played(game, moves, **keywords):
    match = Match(game, **keywords)
    for move in moves:
        match.play(move)
    return match


LOG = log_of(played(Hive("MLP", None), MOVES, players=["José", "Zoë"]))
SAMPLES = {"uhp": UHP, "pgn": PGN, "sgf": SGF, "log": LOG}


def game_string(moves, status="InProgress", game_type="Base"):
    turn = f"{('White', 'Black')[len(moves) % 2]}[{len(moves) // 2 + 1}]"
    return ";".join([game_type, status, turn, *moves]) + "\n"


def audit_bytes(data):
    return list(audit_files([Source("", data)], None, False, None))


def records_in(data):
    return records([Source("", data)])


def reports(text):
    return audit_bytes(text if isinstance(text, bytes) else text.encode())


def report(text):
    [only] = reports(text)
    return only


def record(text):
    [only] = records_in(text if isinstance(text, bytes) else text.encode())
    if isinstance(only, Exception):
        raise only
    return only


def fault(text):
    """The verdict, and the place and clause of the one finding."""
    found = report(text)
    [finding] = found.findings
    return found.verdict, finding.line, finding.ply, finding.clause


def actions_of(game, moves):
    """Moves as actions, to compare them whatever their spelling."""
    return [ply.action for ply in played(game, moves).plies]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


# The ways in which people save a file.
SAVED = {
    "clean": lambda text: text.encode(),
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "spaces": lambda text: (" " + text.replace("\n", " \t\n  ")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "end of a DOS file": lambda text: text.encode() + b"\x1a",
    "comments": lambda text: ("# 1. wA1 (or so\n" + text.replace("\n", "\n// see [1\n")).encode(),
    "zip": lambda text: zipped({"game": text}),
}
