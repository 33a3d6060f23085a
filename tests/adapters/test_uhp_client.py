"""Outside engines in a seat."""

import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from fireflies import Flashlights, Hive, InvalidValue, Match, audit
from fireflies.adapters.uhp import UhpBot
from fireflies.bots import BotFailure, simulate
from fireflies.cli import commands
from fireflies.cli.bots import BotFlags, BotSeats

pytestmark = pytest.mark.process

BASE = Hive(firefly=None)
OURS = [sys.executable, "-m", "fireflies", "uhp"]
LONG = 600  # a timeout that no load reaches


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
        (BASE, BotFlags(("uhp:sh",), 1, 1), "seconds or a depth, not both"),
        (BASE, BotFlags(("uhp:sh",), engine_depth=0), "depth must be"),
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
