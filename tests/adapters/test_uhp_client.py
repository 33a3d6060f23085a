"""Outside engines in a seat."""

import json
import pickle
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from fireflies import Flashlights, Hive, InvalidValue, Match, Result, audit
from fireflies.adapters.uhp import UhpBot, client
from fireflies.bots import BotFailure, simulate
from fireflies.cli import commands
from fireflies.cli.bots import BotFlags, BotSeats
from fireflies.log import Clock
from tests.bots.helpers import Ticker

pytestmark = pytest.mark.process

BASE = Hive(firefly=None)
OURS = [sys.executable, "-m", "fireflies", "uhp"]
LONG = 600  # a timeout that no load reaches
# What engines refuse: one that is like nokamute, one like Mzinga, and one that has only UHP's own.
NO_FRACTION = r"--refuses=bestmove (time .*\.|depth(orseconds)? 0)"
NO_EXTENSION = "--refuses=bestmove (seconds|depthorseconds)"
STRICT = r"--refuses=bestmove (seconds|depthorseconds|time .*\.)"
# From the fourth ply on, the position of four plies earlier comes back.
SHUFFLE = [
    "wS1",
    "bS1 wS1-",
    "wQ -wS1",
    "bQ bS1-",
    *[r"wQ \wS1", "bQ bS1/", "wQ -wS1", "bQ bS1-"] * 3,
]
ENDLESS = Hive(firefly=None, repetition=False)


@pytest.fixture
def scripted(tmp_path):
    """Gives the command of an engine with some replies. No process may outlive the test."""
    script = Path(__file__).with_name("scripted_engine.py")
    yield lambda *replies: [sys.executable, "-S", str(script), str(tmp_path), *replies]
    wait_until(lambda: not any(is_running(file.stem) for file in tmp_path.glob("*.pid")))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def heard(folder):
    return (folder / "heard").read_text().splitlines()


def flag(command):
    return f"uhp:{shlex.join(command)}"


def invoke(line, *more):
    return CliRunner().invoke(commands, [*line.split(), *map(str, more)])


def test_it_tells_the_engine_each_move_once_and_starts_afresh_after_an_undo(scripted, tmp_path):
    match = Match(BASE)
    with UhpBot(scripted("wS1", "wQ -wS1", "wQ /wS1"), timeout=LONG) as bot:
        for reply in "bG1 wS1-", "bQ bG1-":
            match.play(bot.choose(match.view(0)))
            match.play(reply)
        match.undo(0)
        match.undo(1)
        match.play("bB1 wS1-")
        assert bot.choose(match.view(0)) == BASE.parse(match.state, "wQ /wS1")
    start, think = ["newgame Base", "play wS1", "play bG1 wS1-"], "bestmove time 00:00:01"
    again = [*start[:2], "play bB1 wS1-"]
    assert heard(tmp_path) == [start[0], think, *start[1:], think, *again, think, "exit"]


def test_it_joins_a_game_late_only_when_told_the_moves(scripted):
    match = Match(BASE)
    for move in "wS1", "bS1 wS1-", "wQ -wS1":
        match.play(move)
    with UhpBot(scripted("bQ bS1-"), timeout=LONG) as bot:
        with pytest.raises(InvalidValue, match=r"give them to follow\(\)"):
            bot.choose(match.view(1))
        bot.follow(BASE, [ply.action for ply in match.plies])
        assert bot.choose(match.view(1)).piece == "bQ"


@pytest.mark.parametrize(
    ("limit", "reply", "asked"),
    [
        ({"depth": 3}, "wG1;1;0.5\nwA1;2;0.25\nwA1", "depth 3"),
        ({"seconds": 0.25}, "thinking\n\nwA1\nnodes 12", "time 00:00:00.250"),
        ({"seconds": 3725}, "wA1;4;12", "time 01:02:05"),
    ],
)
def test_limits_and_replies(scripted, tmp_path, limit, reply, asked):
    with UhpBot(scripted(reply), timeout=LONG, **limit) as bot:
        assert bot.choose(Match(BASE).view(0)).piece == "wA1"
    assert heard(tmp_path)[1] == f"bestmove {asked}"


def searches(folder):
    return [line.removeprefix("bestmove ") for line in heard(folder) if "bestmove" in line]


@pytest.mark.parametrize(
    ("habit", "limit", "tried", "taken"),
    [
        (NO_FRACTION, {"seconds": 0.5}, ["time 00:00:00.500"], ["seconds 0.5"]),
        (NO_EXTENSION, {"seconds": 0.5}, [], ["time 00:00:00.500"]),
        (STRICT, {"seconds": 0.5}, ["time 00:00:00.500", "seconds 0.5"], ["time 00:00:01"]),
        (STRICT, {"seconds": 2.5}, ["time 00:00:02.500", "seconds 2.5"], ["time 00:00:02"]),
        (NO_FRACTION, {"seconds": 1e-5}, ["time 00:00:00.001"], ["seconds 0.001"]),
        (NO_FRACTION, {"depth": 0}, ["depth 0"], ["depth 1"]),
        (NO_EXTENSION, {"depth": 0, "seconds": 5}, [], ["depth 0"]),
        (NO_FRACTION, {"depth": 3, "seconds": 10}, [], ["depthorseconds 3 10"]),
        (STRICT, {"depth": 2, "seconds": 9000}, ["depthorseconds 2 9000"], ["depth 1", "depth 2"]),
        (
            NO_EXTENSION,
            {"depth": 2, "seconds": 0.1},
            ["depthorseconds 2 0.1"],
            ["time 00:00:00.100"],
        ),
    ],
)
def test_a_limit_is_put_in_a_form_that_the_engine_takes(
    scripted, tmp_path, habit, limit, tried, taken
):
    with UhpBot(scripted(habit, *["wA1"] * 4), timeout=LONG, **limit) as bot:
        assert [bot.choose(Match(BASE).view(0)).piece for _ in range(2)] == ["wA1"] * 2
    assert searches(tmp_path) == [*tried, *taken, *taken]


def test_a_time_that_must_be_rounded_is_warned_of_once(scripted, caplog):
    with UhpBot(scripted(STRICT, "wA1", "wA1"), seconds=0.125, timeout=LONG) as bot:
        for _ in range(2):
            bot.choose(Match(BASE).view(0))
    [warning] = caplog.messages
    assert warning.endswith("takes only whole seconds, so it has 1 s a move, not 0.125")


def test_deepening_stops_when_the_next_depth_would_not_end_in_time(scripted, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=Ticker(2)))
    with UhpBot(scripted(STRICT, "wS1", "wG1", "wA1"), depth=9, seconds=100, timeout=LONG) as bot:
        assert bot.choose(Match(BASE).view(0)).piece == "wA1"
    assert searches(tmp_path)[1:] == ["depth 1", "depth 2", "depth 3"]


@pytest.mark.parametrize(
    ("habit", "limit", "clock", "asked"),
    [
        (STRICT, {}, Clock(3600), "time 00:00:01"),
        (STRICT, {"seconds": 60}, Clock(100), "time 00:00:03"),
        (NO_FRACTION, {}, Clock(9), "seconds 0.26"),
        (NO_EXTENSION, {}, Clock(9), "time 00:00:00.260"),
        (STRICT, {}, Clock(9), "depth 1"),
        (NO_FRACTION, {"depth": 9}, Clock(100, 2), "depthorseconds 9 5"),
    ],
)
def test_an_engine_is_given_no_more_than_its_clock_can_spare(
    scripted, tmp_path, habit, limit, clock, asked
):
    match = Match(BASE, clock=clock, now=lambda: 0)
    with UhpBot(scripted(habit, "wA1"), timeout=LONG, **limit) as bot:
        bot.heed_clock(match)
        assert bot.choose(match.view(0)).piece == "wA1"
    assert searches(tmp_path)[-1] == asked


def test_play_starts_an_engine_before_its_clock_and_keeps_it_to_that(
    scripted, tmp_path, monkeypatch
):
    running = []

    def start_match(*arguments, **keywords):
        running.extend(tmp_path.glob("*.pid"))
        return Match(*arguments, **keywords, now=lambda: 0)

    monkeypatch.setattr("fireflies.cli.play.Match", start_match)
    line = f"play Base --human 1 --clock 100 --engine-seconds 60 --timeout {LONG} --bot"
    assert invoke(line, flag(scripted("wS1"))).exit_code == 0
    assert (len(running), searches(tmp_path)) == (1, ["time 00:00:03"])
    assert list(tmp_path.glob("*.pid")) == running


def test_an_engine_that_hangs_is_waited_for_only_until_its_time_runs_out(scripted):
    with BotSeats(BASE, BotFlags((flag(scripted("HANG")),), timeout=LONG), humans=[1]) as seats:
        seats.start_engines()
        match = Match(BASE, clock=Clock(0.1))
        assert seats.play(match, None).endswith("did not move before its time ran out")
    assert match.result == Result((1,), "timeout")


@pytest.mark.parametrize("remarks", [20, 3000])
def test_remarks_hide_neither_a_move_nor_a_refusal(scripted, remarks):
    match = Match(BASE)
    habits = f"--remarks={remarks}", "--refuses=play bG1"
    with UhpBot(scripted(*habits, "wS1", "pass"), timeout=LONG) as bot:
        match.play(bot.choose(match.view(0)))
        match.play("bG1 wS1-")
        with pytest.raises(BotFailure, match="refused the legal move bG1 wS1-: err unknown"):
            bot.choose(match.view(0))


def test_an_engine_that_stops_reading_cannot_block_us(scripted):
    game = Hive.from_position("Base_Qq_w9")[0]
    bot = UhpBot(scripted("DEAF"), timeout=0.2, opening="x" * 2**21)  # more than a pipe holds
    with pytest.raises(BotFailure, match=r"no answer within 0\.2 s"):
        bot.choose(Match(game).view(0))


def shuffled(plies, game=ENDLESS):
    match = Match(game)
    for move in SHUFFLE[:plies]:
        match.play(move)
    return match


def choose_in(match, command):
    with UhpBot(command, timeout=LONG) as bot:
        bot.follow(match.game, [ply.action for ply in match.plies])
        return bot.choose(match.view(match.actor))


@pytest.mark.parametrize(
    ("game", "plies", "habits"),
    [
        (ENDLESS, 12, ["--draws=12"]),
        (BASE, 8, ["--draws=8"]),  # by a stricter rule than H21
        (ENDLESS, 13, ["--draws=12|13", "--remarks=30"]),
        (ENDLESS, 13, ["--draws=12", "--drawn=refuses"]),
        (ENDLESS, 13, ["--draws=12", "--drawn=dies"]),
    ],
)
def test_an_engine_that_has_called_a_repetition_is_not_asked_to_move(
    scripted, tmp_path, game, plies, habits
):
    with pytest.raises(BotFailure, match=r"^called a draw by repetition$") as caught:
        choose_in(shuffled(plies, game), scripted(*habits, "pass"))
    assert (pickle.loads(pickle.dumps(caught.value)).cause, searches(tmp_path)) == ("drawn", [])


def test_an_engine_that_plays_on_from_its_draw_is_asked_again(scripted):
    assert choose_in(shuffled(13), scripted("--draws=12", SHUFFLE[13])).piece == "bQ"


def test_an_engine_cannot_have_a_draw_just_by_calling_one(scripted):
    with pytest.raises(BotFailure, match="no position was repeated, and exited") as caught:
        choose_in(shuffled(6), scripted("--draws=6", "pass"))
    assert caught.value.cause == "died"


def test_a_called_repetition_draws_a_match(scripted):
    match = shuffled(12)
    flags = BotFlags((flag(scripted("--draws=12", "pass")),), timeout=LONG)
    with BotSeats(ENDLESS, flags, humans=[1]) as seats:
        assert seats.play(match, None).endswith("called a draw by repetition, and cannot play on")
    assert match.result == Result((), "adjudication")


def test_and_a_simulated_game_even_if_the_position_stood_only_in_its_opening(scripted, tmp_path):
    start = BASE.game_string(SHUFFLE[:8])
    line = f"simulate --games 1 --jobs 1 --json --timeout {LONG} --bot"
    result = invoke(line, flag(scripted("--draws=8", "pass")), start, "--logs", tmp_path / "logs")
    summary = json.loads(result.stdout)
    assert (summary["forfeits"], summary["draws"]["count"]) == ([], 1)
    assert summary["endings"] == {"repetition called by an engine": 1}
    assert "an engine's own rule of repetition drew 1 of 1 game" in result.stderr
    assert Match.load(tmp_path / "logs/game-0001.jsonl").result == Result((), "adjudication")


@pytest.mark.parametrize(
    ("reply", "cause", "words"),
    [
        ("STILLBORN", "died", "exited with status 1: no licence"),
        ("DIE", "died", "exited with status 3"),
        ("DENY", "illegal", "refused the legal move w"),
        ("pass", "illegal", "played pass, which is illegal"),
        ("err \x1b[2J\udcff", "illegal", "with 'err \\x1b[2J\ufffd', which is no move"),
        ("", "illegal", "answered bestmove with nothing"),
    ],
)
def test_an_engine_that_fails_loses_the_game(scripted, reply, cause, words):
    run = simulate(BASE, 1, ["random", lambda seed: UhpBot(scripted(reply), timeout=LONG)])
    [outcome] = run.outcomes
    assert (outcome.result.winners, outcome.forfeit.cause) == ((0,), cause)
    assert words in outcome.forfeit.message


@pytest.mark.parametrize("reply", ["HANG", "BABBLE"])
def test_an_engine_that_does_not_answer_is_killed_with_its_children(scripted, reply):
    bot = UhpBot(scripted(reply), depth=1, timeout=0.4)
    with pytest.raises(BotFailure, match=r"no answer within 0\.4 s") as caught:
        bot.choose(Match(BASE).view(0))
    assert caught.value.cause == "hung"


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_engine_outlives_the_command(scripted, tmp_path, ending, jobs):
    line = f"-m fireflies simulate Base --games 1 --jobs {jobs} --timeout {LONG} --bot"
    with subprocess.Popen([sys.executable, *line.split(), flag(scripted("HANG"))]) as command:
        try:
            wait_until(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
            command.send_signal(ending)
            command.wait(60)
        finally:
            command.kill()


def test_simulate_names_the_game_and_the_seat_and_goes_on(scripted, tmp_path):
    engine = flag(scripted("DIE"))
    line = f"simulate Base --games 2 --paired --jobs 1 --timeout {LONG} --bot random --bot"
    result = invoke(line, engine, "--logs", tmp_path / "logs")
    assert result.exit_code == 0
    assert [line for line in result.stdout.splitlines() if "forfeits" in line] == [
        f"Game 1: Black (seat 1, {engine}) forfeits: it exited with status 3",
        f"Game 2: White (seat 0, {engine}) forfeits: it exited with status 3",
    ]
    assert [report.ok for report in audit(tmp_path / "logs")] == [True, True]


def test_forfeits_are_warned_of_beside_the_json_too(scripted):
    engine = flag(scripted("--refuses=bestmove", "wS1"))
    line = f"simulate Base --games 1 --json --jobs 1 --timeout {LONG} --bot random --bot"
    result = invoke(line, engine)
    assert (result.exit_code, len(json.loads(result.stdout)["forfeits"])) == (0, 1)
    assert result.stderr == (
        f"fireflies: warning: {engine} forfeited 1 of 1 game, and a forfeit counts as a loss. "
        "In game 1 it answered bestmove with 'err unknown command', which is no move\n"
    )


def test_an_engine_gets_the_game_string_that_a_run_starts_from(scripted, tmp_path):
    start = "Base;InProgress;White[2];wS1;bG1 wS1-"
    line = f"simulate --games 1 --jobs 1 --max-plies 1 --json --timeout {LONG} --bot"
    assert json.loads(invoke(line, flag(scripted("wQ -wS1")), start).stdout)["forfeits"] == []
    assert heard(tmp_path)[0] == f"newgame {start}"


def test_an_engine_that_lacks_the_game_ends_the_run(scripted):
    result = invoke(f"simulate hive --jobs 1 --timeout {LONG} --bot", flag(scripted("wS1")))
    assert result.exit_code == 2
    assert "will not play Base+F:diagram: err unknown game type" in result.stderr


def test_a_match_is_awarded_against_an_engine_that_fails(scripted):
    flags = BotFlags((flag(scripted("bS1 wS1-", "DIE")),), timeout=LONG)
    with BotSeats(BASE, flags, humans=[0]) as seats:
        match = Match(BASE, players=seats.names)
        match.play("wS1")
        assert seats.play(match, None) is None
        match.play("wQ -wS1")
        assert seats.play(match, None).endswith("forfeits: it exited with status 3")
    assert (match.players, match.result.winners) == ((None, *flags.names), (0,))


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        (BASE, BotFlags(("uhp:",)), "needs a command"),
        (BASE, BotFlags(("uhp:no-such-engine -x",)), "no program 'no-such-engine'"),
        (BASE, BotFlags(("uhp:sh 'open",)), "No closing quotation"),
        (Flashlights(), BotFlags(("uhp:sh",)), "plays Hive, not flashlights"),
        (BASE, BotFlags(("uhp:sh",), 86400, 1), "less than a day"),
        (BASE, BotFlags(("uhp:sh",), engine_depth=-1), "depth must be"),
        (BASE, BotFlags(("uhp:sh",), engine_seconds=float("nan")), "seconds must be"),
        (BASE, BotFlags(timeout=-1), "timeout must be"),
        (BASE, BotFlags(("random", "search")), "one bot at most, not 2"),
    ],
)
def test_wrong_flags_are_refused_before_anything_starts(game, flags, message):
    with pytest.raises(InvalidValue, match=message):
        BotSeats(game, flags, humans=[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    "start", ["Base+MLPF:alternative", "Base;InProgress;White[2];wS1;bG1 wS1-"]
)
def test_our_own_engine_takes_a_seat_in_worker_processes(start):
    line = f"simulate --games 2 --paired --jobs 2 --json --engine-depth 1 --timeout {LONG} --seed 1"
    summary = json.loads(
        invoke(line, start, "--bot", flag([*OURS, "--seed", "1"]), "--bot", "random").stdout
    )
    assert (summary["forfeits"], summary["endings"]) == ([], {"queen surrounded": 2})
    assert summary["scores"][0]["value"] == 1


@pytest.mark.peer
def test_our_search_beats_openspiels_mcts_in_paired_games_and_the_logs_audit(tmp_path):
    pytest.importorskip("pyspiel")
    engine = flag([sys.executable, str(Path(__file__).with_name("openspiel_engine.py"))])
    line = f"simulate Base+MLP --games 4 --paired --seed 1 --jobs 1 --json --timeout {LONG}"
    bots = "--bot", "search:nodes=500", "--bot", engine, "--engine-depth", 8
    summary = json.loads(invoke(line, *bots, "--logs", tmp_path).stdout)
    assert (summary["forfeits"], summary["endings"]) == ([], {"queen surrounded": 4})
    assert summary["scores"][0]["value"] > 0.5
    assert [(report.ok, report.notes) for report in audit(tmp_path)] == [(True, ())] * 4
