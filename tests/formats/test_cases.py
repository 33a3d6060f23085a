"""Records as people have them. Each file in cases/ stands for a kind, and so do the tests below.

The files and their table are model-made.
"""

import csv
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest

from fireflies import Hive, NotationError, Result, audit
from fireflies.formats.naming import read_game_string
from fireflies.hive import Move
from fireflies.log import Finding
from tests.formats.samples import (
    MOVES,
    OPENING,
    PGN,
    SGF,
    THRICE,
    UHP,
    actions_of,
    fault,
    game_string,
    numbered,
    record,
    records_in,
    report,
    reports,
    sgf,
    zipped,
)

CASES = Path(__file__).parent / "cases"
with (CASES / "expected.tsv").open(encoding="utf-8", newline="") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))

GAME = UHP.strip()
BARE = ";".join(MOVES)
ACTIONS = record(UHP).actions
TYPE = '[GameType "Base+MLP"]\n'


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['file']}-{row['game']}")
def test_each_case(row):
    found = audit(CASES / row["file"])
    assert len(found) == sum(other["file"] == row["file"] for other in ROWS)
    one = found[int(row["game"]) - 1]
    assert (one.verdict, bool(one.notes)) == (row["verdict"], row["note"] == "yes")
    if row["plies"]:
        assert (one.plies, one.status) == (int(row["plies"]), row["status"])
    if row["players"]:
        assert "|".join(name or "" for name in one.players) == row["players"]


def test_every_file_has_a_row():
    names = {path.name for path in CASES.iterdir()} - {"expected.tsv", ".gitattributes"}
    assert names == {row["file"] for row in ROWS}


def swapped(text, one, other):
    return text.replace(one, "\0").replace(other, one).replace("\0", other)


LINK = "https://hivegame.com/analysis?uhp="
GAME_STRINGS = [
    (GAME.replace("Black[7]", ""), "states no turn"),
    (GAME.replace("Black[7];", ""), "states no turn"),
    (GAME.replace("Black[7]", "Black"), "states the turn 'Black'"),
    (GAME.replace("BlackWins", ""), "states no status"),
    (f"Base+MLP;;;{BARE}", "states no status"),
    (f"Base+MLP;{BARE}", "states no status"),
    (GAME.removeprefix("Base+MLP"), "the pieces played make it Base"),
    (GAME.removeprefix("Base+MLP;"), "the pieces played make it Base"),
    (BARE, "the pieces played make it Base"),
    (f'"{BARE.replace(";", "; ")};"', "the pieces played make it Base"),
    (GAME.replace("+", " "), "is read as 'Base+MLP'"),
    (GAME.replace("+", " + "), "is read as 'Base+MLP'"),
    (swapped(GAME, "wA1", "wA3"), "wA3 was placed out of number order"),
    (GAME.replace("bS1", "bS2"), "bS2 was placed out of number order"),
    (GAME.replace(";wS1;", ";wS1 .;"), None),
    (GAME.replace(";wS1;", ";wS1.;"), None),
    (GAME.replace(";wQ -", ";offer-draw;decline-draw;wQ -"), None),
    (LINK + GAME, None),
    (LINK + GAME.replace(" ", "%20"), None),
    (LINK + quote(GAME, safe=""), None),
    (LINK + quote(quote(GAME, safe=""), safe=""), None),
    (LINK + quote_plus(GAME) + "&move=3#board", None),
    (LINK.replace("?", "?lang=en&") + quote(GAME, safe="+;"), None),
    (f"My loss: <{LINK}{quote(GAME)}> Any advice?", None),
    (f"{LINK}{quote(GAME)} Any advice?", None),
    (f"[my loss]({LINK}{quote(GAME)})", None),
    ("https://example.org/game/" + quote(GAME, safe=""), None),
    (quote(GAME, safe=""), None),
    (LINK + quote(GAME.replace("+", " "), safe=";"), "is read as 'Base+MLP'"),
    (LINK + quote(BARE, safe=""), "the pieces played make it Base"),
]


@pytest.mark.parametrize(("line", "said"), GAME_STRINGS)
def test_game_strings(line, said):
    for found in record(line), list(records_in(f"{UHP}{line}\n".encode()))[1]:
        assert (found.report.ok, found.actions) == (True, ACTIONS)
        assert [said in note.message for note in found.report.notes] == [True] * bool(said)


@pytest.mark.parametrize("line", [line for line, _ in GAME_STRINGS])
def test_the_engine_is_given_what_the_reader_reads(line):
    assert read_game_string(line) == (record(line).game, MOVES)


@pytest.mark.parametrize(
    ("line", "game", "moves"),
    [
        ("base+m", Hive("M", None), []),
        ("wQ;bQ wQ-", Hive("", None, queen_first=True), ["wQ", "bQ wQ-"]),
        (game_string(THRICE), Hive("", None), THRICE),
        (game_string([*THRICE, "x"]), Hive("", None, repetition=False), [*THRICE, "x"]),
        ("Base;Draw;White[9];wA3;wA1 wA3-;oops", Hive("", None), ["wA1", "wA2 wA1-", "oops"]),
    ],
)
def test_the_engine_is_left_to_refuse_bad_moves(line, game, moves):
    assert read_game_string(line) == (game, moves)


@pytest.mark.parametrize("line", ["", "chess", "Base;oops", "Base;InProgress", ";", "Draw", "a;b"])
def test_what_is_no_game_string(line):
    with pytest.raises(NotationError):
        read_game_string(line)


@pytest.mark.clause("H3")
def test_fireflies_are_renumbered_within_the_box():
    assert record("Base+F:written;InProgress;Black[1];wF2").actions == ("wF1",)
    assert fault("Base+F:written;InProgress;Black[1];wF3")[::3] == ("illegal", "F1")
    assert record("wF3;bF2 wF3-").actions == ("wF1", "bF1 wF1-")


@pytest.mark.clause("H3")
def test_a_piece_keeps_its_number_when_a_like_one_is_renumbered():
    moves = ["wA2", "bS1 wA2-", "wA3 -wA2", "bQ bS1-", "wA1 -wA3", "bG1 bQ-", "wQ wA3/"]
    ours = ["wA1", "bS1 wA1-", "wA2 -wA1", "bQ bS1-", "wA3 -wA2", "bG1 bQ-", "wQ wA2/"]
    found = record(game_string(moves))
    assert [ply.action for ply in found.plies] == actions_of(Hive(firefly=None), ours)
    assert found.report.notes == (
        Finding(1, 1, "H3", "wA2 was placed out of number order, and is called wA1 here"),
        Finding(3, 1, "H3", "wA3 was placed out of number order, and is called wA2 here"),
    )


@pytest.mark.clause("H3")
def test_an_illegal_placement_is_renumbered_too():
    found = record(game_string([*MOVES[:2], "wA3 bS1-"]))
    assert found.refused.action == Move("wA1", (2, 0))
    assert [(note.ply, note.clause) for note in found.report.notes] == [(3, "H3")]


def test_a_piece_that_is_not_yet_placed_is_no_place_to_go_by():
    assert fault(game_string(["wA2", "bA1 wA1-"])) == ("illegal", 1, 2, "H2")


SHORT = game_string(MOVES[:2]).strip()
TABLES = [
    f"id,white,black,game\n1,Ann,Bob,{GAME}\n2,Bob,Ann,{SHORT}\n",
    f'"Game","White","Black"\n"{GAME}","Ann","Bob"\n"{SHORT}","Bob","Ann"\n',
    f"uhp,White Player,black_name\n{GAME},Ann,Bob\n,,\n{SHORT},Bob,Ann\n",
    f"white\tmoves\tblack\nAnn\t{GAME}\tBob\nBob\t{SHORT}\tAnn\n",
    f"white\tblack\tgame\t\nAnn\tBob\t{GAME}\t\nBob\tAnn\t{SHORT}\t\n",
    f"white,black,game,\nAnn,Bob,{GAME},\nBob,Ann,{SHORT},\n",
    f'sep=;\nwhite;game;black\nAnn;"{GAME}";Bob\nBob;"{SHORT}";Ann\n',
    f"white;game;black\nAnn;{GAME};Bob\nBob;{SHORT};Ann\n",
    f"#,white,black,game\n1,Ann,Bob,{GAME}\n#,white,black,game\n2,Bob,Ann,{SHORT}",
    f",white,black,game\n0, Ann, Bob, {GAME}\n\n1, Bob, Ann, {SHORT}\n",
    f'white,notes,game,black\nAnn,"a, b\nc ""d""",{GAME},Bob\nBob,,{SHORT},Ann\n',
    f'white,notes,game,black\nAnn,,{GAME},Bob\nBob,"a\nb",{SHORT},Ann\n',
    f"white,black,link\nAnn,Bob,{LINK}{quote(GAME)}\nBob,Ann,{LINK}{quote(SHORT)}\n",
    f"link,white,black\n{LINK}{quote(GAME)},Ann,Bob\n{LINK}{quote(SHORT)},Bob,Ann\n",
    f"white,black,type,game\nAnn,Bob,Base+MLP,{GAME}\nBob,Ann,Base,{SHORT}\n",
    f"| white | black | game |\n|---|---|:-:|\n| Ann | Bob | {GAME} |\n| Bob | Ann | {SHORT} |\n",
]


@pytest.mark.parametrize("text", TABLES)
def test_tables(text):
    assert [(r.verdict, r.plies, r.players, r.notes) for r in reports(text)] == [
        ("ok", 13, ("Ann", "Bob"), ()),
        ("ok", 2, ("Bob", "Ann"), ()),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"1,{GAME}\n2,{SHORT}",
        f"{GAME},Ann\n{SHORT},Bob",
        f"game\n{GAME}\n{SHORT}",
        f"{GAME},\n{SHORT},",
    ],
)
def test_tables_with_no_headings_or_one_column(text):
    assert [(r.ok, r.plies, r.notes) for r in reports(text)] == [(True, 13, ()), (True, 2, ())]


def test_no_row_of_a_table_goes_untold():
    rows = ["1,May,", f"2,June,{GAME}", "3,July,lost", f"4,,{SHORT}", f'5,"x,{GAME}']
    text = "\n".join(["Spring, 2024", "", "id,date,game", *rows])
    found = reports(text)
    assert [(r.verdict, [f.line for f in r.notes + r.findings]) for r in found] == [
        ("ok", [1, 4]),
        ("unreadable", [6]),
        ("ok", []),
        ("unreadable", [8]),
    ]
    assert (found[0].date, next(records_in(text.encode())).meta["id"]) == ("June", "2")


@pytest.mark.parametrize("spaced", [GAME.replace(" ", "\t"), f"{GAME} # a loss, alas | 0;1"])
def test_a_game_string_with_tabs_or_a_remark_is_no_table(spaced):
    assert record(spaced).actions == ACTIONS


@pytest.mark.parametrize(
    "place",
    [
        "-wZ1",
        "wZ1-",
        "--wS1",
        "-wS1-",
        "wS1|",
        "-wS",
        "left",
        "-",
        ".",
        "-WS 1x",
        "?",
        "?wS1",
        "//wS1",
    ],
)
@pytest.mark.parametrize("form", [PGN, PGN[: PGN.index("4. ")]], ids=["among moves", "last"])
def test_a_garbled_place_is_unreadable_and_breaks_no_rule(form, place):
    assert fault(form.replace("wQ -wS1", f"wQ {place}"))[::2] == ("unreadable", 3)


COMMENTS = [
    "a {b} c",
    "{a}",
    "a {b {c} d} e",
    "a {b} wA1 {d} e",
    "a :} b",
    "a :} wA1 is next",
    "a :} b {c} d",
    "a :{ b",
    "a} and {b",
    "a {b}\nc",
    "a :} b\nc",
    'as in\n[Event "Cup"]\n[GameType "Base"]\n\n1. wA1\n2. bA1 wA1-\n1-0',
    'as {so} in\n[Event "Cup"]\nand {so} on',
    f"see\n{GAME}\n(;GM[27]\n# so",
    "1-0 (or ; so",
]


@pytest.mark.parametrize("comment", COMMENTS)
def test_a_comment_of_pgn_holds_anything(comment):
    text = PGN.replace("3. wQ", f"{{{comment}}}\n3. wQ").replace("5. ", "{plain}\n5. ")
    for found in records_in(f"{{{comment}}}\n{text}{text}".encode()):
        assert (found.actions, found.report.notes, found.meta) == (ACTIONS, (), record(PGN).meta)
        assert [node.comment for node in found.annotated().main_line()][1:4:2] == [comment, "plain"]
    assert found.number == 2


def test_a_brace_that_is_followed_by_moves_ends_its_comment():
    found = record(TYPE + "{a} 1. wS1 {b { c} 2. bS1 wS1- {d} {e}\n{f} 3. wQ -wS1 {g} ; h :}")
    assert [node.comment for node in found.annotated().walk()] == [
        "a",
        "b { c",
        "d\ne\nf",
        "g\nh :}",
    ]


def test_a_comment_that_is_left_open_costs_no_other_game():
    text = PGN.replace("3. wQ", "{oh\n3. wQ") + PGN.replace("3. wQ", "{fine}\n3. wQ")
    assert [(r.verdict, r.plies) for r in reports(text)] == [("unreadable", 0), ("ok", 13)]


def test_the_comments_above_a_game_shift_none_of_its_lines():
    assert fault("{a\nb}\nTitle\n\n" + PGN.replace("wQ -wS1", "wQ bS1-"))[1] == 15


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_tags_after_games_with_no_moves(gap):
    games = [
        ['[Event "A"]', '[GameType "Base"]'],
        ['[Site "B"]', '[GameType "Base+M"]', '[Round "2"]'],
        ['[White "C"]', '[Round "3"]', '[GameType "Base+L"]', "1. wL"],
    ]
    found = records_in((gap * 2).join(gap.join(game) for game in games).encode())
    assert [(r.game.type, r.meta, r.players[0]) for r in found] == [
        ("Base", {"event": "A"}, None),
        ("Base+M", {"site": "B", "round": "2"}, None),
        ("Base+L", {"round": "3"}, "C"),
    ]


@pytest.mark.parametrize(
    "words",
    [
        "offer-draw\ndecline-draw",
        "OfferDraw DeclineDraw",
        "3. offer-draw\n3. decline-draw",
        "offers draw\ndraw declined",
        "draw_offer reject_draw",
        "(=)",
    ],
)
def test_talk_of_a_draw_is_no_ply(words):
    found = record(PGN.replace("3. wQ", f"{words}\n3. wQ"))
    assert (found.actions, found.report.notes) == (ACTIONS, ())


def test_talk_of_a_draw_may_take_numbers_and_end_the_game():
    words = [*MOVES[:2], "offer-draw", "decline-draw", MOVES[2], "offer-draw", "accept-draw"]
    found = record(TYPE + numbered(words))
    assert (found.report.plies, found.report.notes) == (3, ())
    assert found.result == Result((), "agreement")
    assert fault(TYPE + numbered([*words, MOVES[3]]))[2:] == (4, "H22")


@pytest.mark.parametrize(
    "comment",
    [
        "a [b]\n;) c",
        "a]TM[3]",
        "\n(;\nGM[27]SU[hive]\n; P0[0 Start P0])\n",
        "(;FF[4] :) :(",
        "CA[koi8-r] é\\",
        "# a\n// b",
        '\n[Event "Cup"]\n' + GAME,
    ],
)
def test_a_comment_of_sgf_holds_anything(comment):
    escaped = comment.replace("\\", "\\\\").replace("]", "\\]")
    text = SGF.replace("; P0[6", f"C[{escaped}]\n; P0[6").replace("DT[", f"GC[{escaped}]DT[")
    for found in records_in((text * 2).encode()):
        assert (found.actions, found.report.notes, found.names) == (ACTIONS, (), ("José", "Zoë"))
        assert [node.comment for node in found.annotated().walk()][:3:2] == [comment.strip()] * 2
    assert found.number == 2


def named(charset, name):
    return SGF.replace("José", name).replace("Zoë", "Bob").replace("DT[", f"CA[{charset}]DT[")


CHARSETS = [
    ("KOI8-R", "koi8-r", "Ольга"),
    ("ISO-8859-2", "iso8859-2", "Łukasz"),
    ("windows-1253", "cp1253", "Νίκος"),
    ("Shift_JIS", "cp932", "ソ表ゾ髙"),
    ("x-sjis", "cp932", "十"),
    ("Big5", "big5", "許功蓋"),
    ("GB2312", "gbk", "淺乗"),
    ("GBK", "gbk", "陆陆"),  # whose bytes are valid UTF-8 too
    ("EUC-KR", "euc-kr", "김민준"),
    ("ISO-2022-JP", "iso2022-jp", "伊能"),
    ("ISO-8859-1", "cp1252", "Šárka"),
    ("UTF-8", "utf-8", "伊能"),
]


@pytest.mark.parametrize(("charset", "codec", "name"), CHARSETS)
def test_a_game_is_in_the_character_set_that_it_names(charset, codec, name):
    for saved_as in codec, "utf-8-sig", "utf-16":  # a byte-order mark overrules CA
        found = report(named(charset, name).encode(saved_as))
        assert (found.ok, found.plies, found.players, found.notes) == (True, 13, (name, "Bob"), ())


def test_the_character_set_that_is_named_is_that_of_the_whole_file():
    unnamed = SGF.replace("José", "Иван").replace("Zoë", "Bob")
    text = unnamed + named("KOI8-R", "Ольга") + named("koi8_r", "Юлия")
    assert [r.players[0] for r in reports(text.encode("koi8-r"))] == ["Иван", "Ольга", "Юлия"]


def test_a_character_set_is_obeyed_though_the_bytes_would_pass_for_utf8():
    assert report(named("ISO-8859-1", "JosÃ©").encode("latin-1")).players[0] == "JosÃ©"


def test_a_file_that_is_not_in_its_character_set_is_told_so():
    data = named("UTF-8", "José").encode("latin-1")
    assert fault(data) == ("unreadable", 7, None, "format")
    assert "no text in 'UTF-8', the character set that CA names" in report(data).findings[0].message


def test_a_file_that_names_two_character_sets_is_read_only_if_they_agree():
    data = named("KOI8-R", "Ольга").encode("koi8-r") + named("GBK", "陆陆").encode("gbk")
    assert "two character sets, 'KOI8-R' and 'GBK'" in report(data).findings[0].message
    agreeing = named("KOI8-R", "Olga") + named("GBK", "Lu")
    assert [r.players[0] for r in reports(agreeing)] == ["Olga", "Lu"]


def test_only_sgf_names_a_character_set():
    assert report(PGN.replace("3. wQ", "{as in (;CA[KOI8-R])}\n3. wQ")).players == ("José", "Zoë")


@pytest.mark.parametrize("charset", ["Klingon", "utf-7", "unicode_escape", "zlib"])
def test_a_character_set_that_is_unknown_is_noted(charset):
    found = report(named(charset, "José").encode("latin-1"))
    assert (found.ok, found.players[0]) == (True, "José")
    assert "is unknown" in found.notes[0].message


@pytest.mark.parametrize(
    "text",
    [
        SGF.replace(";\nP0[time", "; P1[17 Pass]\n; P1[18 Done]\nP0[time"),
        SGF.replace(";\nP0[time", "; P1[17 PassDone]\nP0[time"),
        SGF.replace(";\nP0[time", "; P1[17 Done]; P0[18 nullmove]\nP0[time"),
        PGN + "14. pass\n",
    ],
)
def test_a_pass_after_the_end_is_no_ply(text):
    found = report(text)
    assert (found.ok, found.plies, found.status) == (True, 13, "BlackWins")
    assert "H20" in [note.clause for note in found.notes]


@pytest.mark.parametrize(
    ("said", "marks", "comment"), [("", (), ""), ("?? {Oops.}", ("??",), "Oops.\n")]
)
def test_what_is_said_of_a_pass_after_the_end_goes_to_the_last_move(said, marks, comment):
    found = record(f"{TYPE}{numbered(MOVES).rstrip()}{said}\n14. {{Well.}} pass {{Thanks.}}\n")
    nodes = list(found.annotated().main_line())
    assert [node.comment for node in nodes] == [""] * 12 + [f"{comment}Well.\nThanks."]
    assert (nodes[-1].marks, found.spellings) == (marks, tuple(MOVES))
    over = "the game was already over, so this pass is no ply"
    assert found.report.notes == (Finding(None, 15, "H20", over),)


def test_a_pass_after_a_resignation_is_no_ply():
    found = report(sgf(*OPENING, "0 Resign", "0 Done", "0 Pass", "0 Done"))
    assert (found.ok, found.plies, found.winners, found.notes[0].clause) == (True, 4, (1,), "H22")


@pytest.mark.parametrize(
    ("commands", "plies", "ending"),
    [
        (["0 Resign", "0 Reset"], 4, None),
        (["0 Resign", "0 Reset", "0 movedone W wA1 N 14 ."], 5, None),
        (["0 Resign", "0 Reset", "0 Resign", "0 Reset", "0 Resign", "0 Done"], 4, "resignation"),
        (["0 Pass", "0 Reset", "0 Resign", "0 Done"], 4, "resignation"),
        (["0 OfferDraw", "0 Reset", "0 OfferDraw", "0 Done", "1 AcceptDraw", "1 Reset"], 4, None),
        (["1 AcceptDraw", "1 Reset", "1 AcceptDraw", "1 Done"], 4, "agreement"),
    ],
)
def test_reset_takes_back_what_was_said(commands, plies, ending):
    found = report(sgf(*OPENING, *commands))
    assert (found.ok, found.plies, found.ending, found.notes) == (True, plies, ending, ())


@pytest.mark.parametrize(
    ("white", "black", "winner"),
    [("guest", "guest.Di", "guest"), ("Guest", "guest7", "guest"), ("Dumbot", "Dumbot1", "Dumbot")],
)
def test_the_board_decides_where_the_result_may_mean_either_player(white, black, winner):
    text = SGF.replace("by Zoë", f"by {winner}").replace("José", white).replace("Zoë", black)
    assert (report(text).ok, report(text).winners, record(text).stated_result) == (True, (1,), None)


def test_what_a_system_adds_to_a_folder_or_an_archive_is_no_record(tmp_path):
    junk = [
        "__MACOSX/a/._game",
        "__MACOSX/x",
        "a/._game",
        "a/.DS_Store",
        "Thumbs.db",
        "desktop.ini",
    ]
    files = {"a/game": PGN, **dict.fromkeys(junk, "\0\5\x16\7")}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    assert [r.plies for r in reports(zipped(files)) + audit(tmp_path)] == [13, 13]
