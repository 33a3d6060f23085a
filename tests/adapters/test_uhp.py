"""The Universal Hive Protocol engine."""

import io
import itertools
import json
import os
import re
import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireflies import Hive, InvalidValue, __version__
from fireflies.adapters.uhp import Engine
from fireflies.bots import RandomBot, SearchBot
from tests.bots.helpers import Ticker, install, play
from tests.support import VECTORS

INFO = f"id fireflies v{__version__}\nMosquito;Ladybug;Pillbug;Firefly\nok\n"
OPENING = "Base;InProgress;White[3];wS1;bG1 -wS1;wA1 wS1/;bG2 /bG1"
SHUFFLE = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-" + ";wQ \\wS1;bQ bS1/;wQ -wS1;bQ bS1-" * 2


def talk(*lines, engine=None):
    """The reply to the last line, without its `ok`."""
    engine = engine or Engine()
    reply = [engine.respond(line) for line in lines][-1]
    assert reply.endswith("\nok\n")
    return reply.removesuffix("\nok\n")


def serve(data):
    replies = io.BytesIO()
    Engine().serve(io.BytesIO(data), replies)
    return replies.getvalue().decode("ascii")


@pytest.fixture(scope="module")
def won():
    turns, _ = play(Hive(), [SearchBot(1, depth=1), RandomBot(1)])
    return Hive().game_string(action for _, action in turns)


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["newgame"], "Base;NotStarted;White[1]"),
        (["NewGame  base+plm\r\n"], "Base+MLP;NotStarted;White[1]"),
        (["newgame Base+F"], "Base+F:diagram;NotStarted;White[1]"),
        (["newgame Base+MF3:written"], "Base+MF3:written;NotStarted;White[1]"),
        ([f"newgame {OPENING}"], OPENING),
        (["newgame", "validmoves"], "wS1;wB1;wG1;wA1"),
        (["newgame", "play wS1"], "Base;InProgress;Black[1];wS1"),
        (["newgame", "play ws1", "play BG1 - ws1"], "Base;InProgress;White[2];wS1;bG1 -wS1"),
        ([f"newgame {OPENING}", "play wQ wS1-"], f"{OPENING};wQ wS1-".replace("White", "Black")),
        ([f"newgame {OPENING}", "undo"], "Base;InProgress;Black[2];wS1;bG1 -wS1;wA1 wS1/"),
        ([f"newgame {OPENING}", "undo 4"], "Base;NotStarted;White[1]"),
        (["newgame", "perft 0"], "0 1"),
        (["newgame Base+MLP", "perft 4"], "1 7\n2 294\n3 6678\n4 151686"),
        (["options get seed"], "Seed;int;0;0;0;2147483647"),
        (["options set MaxSeconds 5", "options get MaxSeconds"], "MaxSeconds;int;5;30;1;86400"),
        (["options set Repetition false"], "Repetition;bool;False;True"),
        (["options set QueenFirst True", "newgame", "validmoves"], "wQ;wS1;wB1;wG1;wA1"),
    ],
)
def test_replies(lines, reply):
    assert talk(*lines) == reply


def test_help_and_options_list_all_there_is():
    assert talk("help").splitlines()[:3] == [
        "info",
        "newgame [TYPE | GAME STRING | POSITION]",
        "play MOVE",
    ]
    names = [line.split(";")[0] for line in talk("options").splitlines()]
    assert names == ["MaxSeconds", "QueenFirst", "Repetition", "Seed"]


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("play wA1 bG1/", "invalidmove", "(H6)"),
        ("play wS2 bG2-", "invalidmove", "(H2)"),
        ("pass", "invalidmove", "(H19)"),
        ("play pass", "invalidmove", "(H19)"),
        ("play wM wS1-", "invalidmove", "(H1); another type for newgame"),
        ("play e2e4", "invalidmove", "is no Hive move"),
        ("newgame Base+M;InProgress;White[2];wS1;pass", "invalidmove", "ply 2: "),
        ("newgame Base+X", "err", "is no Hive game type"),
        ("newgame Base+F:other", "err", "no Firefly rule set"),
        ("newgame chess please", "err", "is no"),
        ("play", "err", "needs a move"),
        ("", "err", "is no command"),
        ("ok", "err", "is no command"),
        ("pass now", "err", "takes no argument"),
        ("undo 0", "err", "from 1 to 4"),
        ("undo 5", "err", "from 1 to 4"),
        ("undo \u0663", "err", "from 1 to 4"),
        ("bestmove", "err", "HH:MM:SS"),
        ("bestmove time 5", "err", "HH:MM:SS"),
        ("bestmove time 00:61:00", "err", "HH:MM:SS"),
        ("bestmove depth -1", "err", "from 0 to 64"),
        ("bestmove seconds nan", "err", "seconds S"),
        ("bestmove seconds -1", "err", "seconds S"),
        ("bestmove seconds 1000000000", "err", "seconds S"),
        ("bestmove depthorseconds 2", "err", "depthorseconds N S"),
        ("bestmove depthorseconds 0.5 2", "err", "from 0 to 64"),
        ("bestmove depth " + "9" * 5000, "err", "from 0 to 64"),
        ("perft -1", "err", "from 0 to 64"),
        ("options get Colour", "err", "there are MaxSeconds"),
        ("options set Seed", "err", "set NAME VALUE"),
        ("options set MaxSeconds 0", "err", "from 1 to 86400"),
        ("options set QueenFirst 1", "err", "True or False"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_says_why_and_changes_nothing(line, kind, words):
    engine = Engine()
    first, rest = talk(f"newgame {OPENING}", line, engine=engine).split(" ", 1)
    assert first == kind
    assert words in rest
    assert talk("play wQ wS1-", "undo", engine=engine) == OPENING
    assert talk("options", engine=engine) == talk("options")


@pytest.mark.parametrize(
    "line", ["play wS1", "pass", "validmoves", "bestmove depth 1", "undo", "perft 1"]
)
def test_there_is_no_game_before_newgame(line):
    assert talk(line) == "err there is no game yet: start one with newgame"


def test_after_the_end(won):
    engine = Engine()
    assert talk(f"newgame {won}", engine=engine) == won
    for line in "bestmove depth 1", "bestmove time 00:00:01", "validmoves":
        assert talk(line, engine=engine).startswith("err the game is over (WhiteWins)")
    assert talk("pass", engine=engine).endswith("(H20)")
    assert talk("perft 1", engine=engine) == "1 0"
    win = talk("undo", "bestmove depth 1", engine=engine)
    assert ";WhiteWins;" in talk(f"play {win}", engine=engine)


def test_repetition_is_an_option():
    line = f"newgame Base;InProgress;White[7];{SHUFFLE}"
    assert talk(line).startswith("Base;Draw;")
    assert talk("options set Repetition False", line).startswith("Base;InProgress;")


def test_it_goes_on_answering_after_a_third_repetition():
    engine = Engine()
    drawn = talk(f"newgame Base;Draw;White[7];{SHUFFLE}", engine=engine)
    assert talk("bestmove depth 2", engine=engine) in talk("validmoves", engine=engine).split(";")
    assert talk("perft 1", engine=engine) != "1 0"
    assert talk("play wQ \\wS1", engine=engine).startswith("Base;Draw;Black[7];")  # a third too
    assert talk("play bA1 bQ-", engine=engine).startswith("Base;InProgress;White[8];")
    assert talk("undo 2", engine=engine) == drawn


@pytest.mark.parametrize("line", [19, 181])
def test_it_loads_real_games_that_went_on_past_a_repetition(records, line):
    game = (records / "games.uhp").read_text(encoding="utf-8").splitlines()[line - 1]
    game_type, _, turn, *moves = game.split(";")
    engine = Engine()
    talk(f"newgame {game_type}", engine=engine)
    replies = [talk(f"play {move}", engine=engine) for move in moves]
    assert replies[{19: 87, 181: 109}[line]].split(";")[1] == "Draw"
    assert replies[-1] == talk(f"newgame {game}")
    assert replies[-1].split(";")[2:] == [turn, *moves]
    assert line != 19 or ";BlackWins;" in replies[-1]


@pytest.mark.parametrize(
    ("given", "moves"),
    [
        ("Base;InProgress;White[2];wA3;bG2 wA3-", "wA1;bG1 wA1-"),
        ("Base;InProgress;White[2];wQ;bQ wQ-", "wQ;bQ wQ-"),
        ("Base;Draw;White[2];wS1;bS1 wS1-", "wS1;bS1 wS1-"),
    ],
)
def test_newgame_forgives_what_a_reader_forgives(given, moves):
    assert talk(f"newgame {given}") == f"Base;InProgress;White[2];{moves}"


def test_newgame_takes_a_position_line():
    game, state = Hive.from_game_string(OPENING)
    engine = Engine()
    assert talk(f"newgame {game.position(state)}", engine=engine) == "Base;InProgress;White[3]"
    assert talk("perft 2", engine=engine) == talk(f"newgame {OPENING}", "perft 2")
    assert talk("undo", engine=engine) == "err there is no move to undo"


def test_a_refusal_names_the_option_that_lifts_it():
    command = re.search("options set [A-Za-z]+ True", talk("newgame", "play wQ"))[0]
    assert talk(command, "newgame", "play wQ") == "Base;InProgress;Black[1];wQ"


def test_any_bot_is_served(monkeypatch):
    class Counting:
        def __init__(self, depth=0):
            self.next = depth

        def choose(self, view):
            self.next += 1
            return view.legal_actions[self.next - 1]

    install(monkeypatch, "counting", Counting)
    engine = Engine(bot="counting")
    replies = [talk(line, engine=engine) for line in ["newgame", *["bestmove depth 2"] * 3]]
    assert replies[1:3] == ["wG1", "wA1"]
    assert replies[3].startswith("err the bot died of IndexError")
    assert talk("newgame", "bestmove depth 2", engine=engine) == "wG1"
    for name in "odds", "uhp:sh":
        with pytest.raises(InvalidValue, match=r"does not play hive|would start a program"):
            Engine(bot=name)


@pytest.mark.parametrize(
    ("command", "reply"),
    [("bestmove time 99:00:00", "w[A-Z]"), ("bestmove depth 64", "w[A-Z]"), ("perft 64", "1 ")],
)
def test_sigint_ends_the_search_and_not_the_engine(command, reply):
    ticks, replies = itertools.count(), io.BytesIO()

    def clock():
        tick = next(ticks)
        assert tick < 60
        if tick == 50:
            signal.raise_signal(signal.SIGINT)
        return 0

    commands = io.BytesIO(f"newgame {OPENING}\n{command}\ninfo\n".encode())
    Engine(clock=clock).serve(commands, replies)
    answers = replies.getvalue().decode().split("ok\n")
    assert re.match(reply, answers[2])
    assert "failed" not in answers[2]
    assert answers[3] + "ok\n" == INFO
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_sigint_gets_a_move_from_a_bot_that_knows_no_limits(monkeypatch):
    class Endless:
        def choose(self, view):
            signal.raise_signal(signal.SIGINT)
            raise AssertionError

    install(monkeypatch, "endless", Endless)
    replies = io.BytesIO()
    Engine(bot="endless").serve(io.BytesIO(b"newgame\nbestmove depth 1\n"), replies)
    assert replies.getvalue().decode().split()[-2] in ("wS1", "wB1", "wG1", "wA1")


def test_sigint_ends_an_idle_engine():
    class Keyboard(io.BytesIO):
        def readline(self, size):
            signal.raise_signal(signal.SIGINT)
            return b""

    with pytest.raises(KeyboardInterrupt):
        Engine().serve(Keyboard(), io.BytesIO())


def test_a_forced_pass():
    vectors = map(json.loads, VECTORS.read_text(encoding="utf-8").splitlines())
    load = f"newgame {next(each['game'] for each in vectors if each['legal'] == ['pass'])}"
    assert talk(load, "validmoves") == talk(load, "bestmove depth 2") == "pass"
    assert talk(load, "pass").endswith(";pass")


def test_valid_moves_are_those_of_the_vectors():
    for line in VECTORS.read_text(encoding="utf-8").splitlines()[::8]:
        vector = json.loads(line)
        game, state = Hive.from_game_string(vector["game"], repetition=False)
        if not state.result:
            reply = talk("options set Repetition False", f"newgame {vector['game']}", "validmoves")
            moves = [game.parse(state, text) for text in reply.split(";")]
            assert len(moves) == len(vector["legal"])
            assert set(moves) == {game.parse(state, text) for text in vector["legal"]}


@pytest.mark.parametrize(
    ("limit", "seconds"),
    [
        ("time 00:00:02", 2),
        ("time 0:0:0.5", 0.5),
        ("time 01:01:01", 3661),
        ("depth 64", 30),
        ("seconds 0.25", 0.25),
        ("seconds .5", 0.5),
        ("seconds 90", 90),
        ("depthorseconds 64 1.5", 1.5),
    ],
)
def test_bestmove_uses_its_time_and_no_more(limit, seconds):
    clock = Ticker(seconds / 400)
    move = talk(f"newgame {OPENING}", f"bestmove {limit}", engine=Engine(clock=clock))
    assert move in talk(f"newgame {OPENING}", "validmoves").split(";")
    assert seconds - 0.06 < clock.now < (seconds if seconds < 30 else seconds * 1.02)


@pytest.mark.parametrize(
    ("limit", "depth"),
    [
        ("time 00:00:00", 1),
        ("seconds 0", 1),
        ("depth 0", 1),
        ("depthorseconds 0 600", 1),
        ("depthorseconds 5 0.0", 1),
        ("depthorseconds 2 600", 2),
    ],
)
def test_bestmove_stops_at_its_depth_which_is_one_at_the_least(limit, depth):
    def search(limit):
        clock = Ticker(1e-6)  # which counts the positions
        lines = "options set Seed 1", f"newgame {OPENING}", f"bestmove {limit}"
        return talk(*lines, engine=Engine(clock=clock)), clock.now

    move, work = search(limit)
    assert move in talk(f"newgame {OPENING}", "validmoves").split(";")
    assert (move, work) == search(f"depth {depth}")


def test_a_seed_makes_bestmove_repeatable():
    def best(seed):
        return talk(f"options set Seed {seed}", "newgame", "play wS1", "bestmove depth 1")

    moves = [best(seed) for seed in range(1, 9)]
    assert moves == [best(seed) for seed in range(1, 9)]
    assert len(set(moves)) > 1


def test_an_endless_perft_stops_with_what_it_has():
    *counts, last = talk("newgame", "perft 64", engine=Engine(clock=Ticker(1))).splitlines()
    assert counts == ["1 4", "2 96", "3 1440"]
    assert last.startswith("err perft stopped after 30 s")


def test_it_greets_and_stops_at_exit():
    assert serve(b"") == INFO
    assert serve(b"\xef\xbb\xbfinfo\r\nexit\ninfo\n") == f"{INFO}{INFO}ok\n"


@pytest.mark.parametrize("size", [2**20, 2**20 + 1, 2**21 + 1, 2**21 + 2])
def test_a_huge_line_gets_one_reply(size):
    refusal = "err a line may be at most 1,048,576 bytes long\nok\n"
    assert serve(b"x" * size + b"\ninfo") == INFO + refusal + INFO


def test_it_outlives_a_fault_in_the_rules(monkeypatch):
    monkeypatch.setattr(Hive, "legal_actions", lambda game, state: 1 / 0)
    replies = serve(b"newgame\nvalidmoves\ninfo\n")
    assert "err the engine failed: ZeroDivisionError" in replies
    assert replies.endswith(INFO)


def test_a_command_is_text():
    with pytest.raises(InvalidValue, match="str or bytes"):
        Engine().respond(None)


WORDS = st.sampled_from(
    "newgame play pass validmoves bestmove undo options perft depth time get set Seed 1 64 "  # noqa: SIM905
    "99:59:59 wS1 bQ wS1- & Base+F:alternative ; \ud800".split()
)


@given(st.lists(st.binary() | st.text() | st.lists(WORDS, max_size=4).map(" ".join), max_size=20))
def test_any_line_gets_one_reply(lines):
    engine = Engine(clock=Ticker(10_000))
    for line in ["newgame Base+MLPF", *lines]:
        reply = engine.respond(line)
        assert reply.isascii()
        assert reply.splitlines().index("ok") == reply.count("\n") - 1


def test_the_program_outlives_invalid_utf8_in_any_locale():
    done = subprocess.run(
        [sys.executable, "-m", "fireflies", "uhp", "--seed", "9"],
        input=b"\xff\xfe\x00\nplay w\xc3\noptions get Seed\n",
        capture_output=True,
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"},
        check=True,
    )
    assert done.stdout.count(b"ok\n") == 4
    assert done.stdout.endswith(b"Seed;int;9;0;0;2147483647\nok\n")
    assert done.stderr == b""
