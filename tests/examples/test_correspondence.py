"""examples/correspondence.py, on SQLite and on a PostgreSQL that these tests start."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, nullcontext, suppress
from pathlib import Path
from random import Random

import pytest

from examples.correspondence import DAY, Database, Host, _player
from fireflies import Flashlights, Hive, IllegalAction, InvalidValue, Result, audit
from tests.log.helpers import Time, hive_match
from tests.support import ROOT

PLAYERS = [("Anke", "de"), ("Beto", "es")]
IN_ENGLISH = [("Ann", "en"), ("Bo", "en")]


@pytest.fixture(scope="module")
def postgresql():
    """Gives the URL of an empty database on a server of our own, which has only a Unix socket."""
    psycopg = pytest.importorskip("psycopg")
    found = [*Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), shutil.which("pg_ctl")]
    if not found[0]:
        pytest.skip("PostgreSQL's pg_ctl is not installed")
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)  # any of which might name another server
        if user:
            shutil.chown(folder, user)

        def pg_ctl(*arguments):
            command = [found[0], "--silent", "--pgdata=data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True)

        def emptied():
            url = f"postgresql:///postgres?host={folder}&user=test"
            with psycopg.connect(url) as db:
                db.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            return url

        pg_ctl("initdb", "-o", "--username=test --auth=trust --no-sync --no-locale -E UTF8")
        pg_ctl("start", "--log=log", "-o", f"-c listen_addresses= -k {folder}")
        try:
            yield emptied
        finally:
            pg_ctl("stop", "--mode=immediate")


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def url(request, tmp_path):
    on_sqlite = request.param == "sqlite"
    url = str(tmp_path / "games.db") if on_sqlite else request.getfixturevalue("postgresql")()
    Host(url).install()
    return url


class Worker:
    def __init__(self, url):
        command = [sys.executable, "-m", "tests.examples.correspondence_worker", url]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=ROOT, text=True, **pipes)

    def send(self, message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def receive(self):
        return json.loads(self.process.stdout.readline())

    def kill(self):
        with self.process:
            self.process.kill()


class Race:
    """Two workers that both load a match before either stores its play."""

    def __init__(self, url, stack):
        self.url, self.stack = url, stack
        self.workers = [self.new_worker(), self.new_worker()]
        self.acknowledged = {}  # each action, by its match's first token and its entry's number

    def new_worker(self):
        self.stack.callback((worker := Worker(self.url)).kill)
        return worker

    def play(self, tokens, seat, actions, expect, kill_after):
        for worker, action in zip(self.workers, actions, strict=True):
            worker.send([tokens[seat], action, expect])
        assert [worker.receive() for worker in self.workers] == ["ready", "ready"]
        racers = list(zip(self.workers, actions, strict=True))
        if kill_after:
            victim, _ = racers.pop(0)
            victim.send(kill_after)
            assert victim.receive() == "stopped"
        for worker, _ in racers:
            worker.send("go")
        if kill_after:
            victim.kill()
            self.workers[0] = self.new_worker()
        pages = [(worker.receive(), action) for worker, action in racers]
        played = [action for page, action in pages if not page["lost_race"]]
        assert len(played) == (0 if kill_after == "COMMIT" else 1)
        for page, _ in pages:  # the loser too is shown the match as it now is
            assert (bool(page["refusal"]), page["revision"] > expect) == (page["lost_race"], True)
        for action in played:
            self.acknowledged[tokens[0], expect + 1] = action


@pytest.mark.process
def test_two_workers_race_through_whole_games_and_one_is_killed(url, tmp_path):
    host, random, quick_win = Host(url), Random(1), hive_match().plies
    hive, flashlights = (
        host.create(game, PLAYERS, days=3) for game in (Hive(firefly=None), Flashlights(track=1))
    )
    # The second player's hiding is stored together with the tiles that are then laid.
    kills = {(flashlights[0], 1): "INSERT INTO entries", (hive[0], 6): "COMMIT"}
    with ExitStack() as stack:
        race = Race(url, stack)
        for tokens in hive, flashlights:
            for turn in itertools.count():
                due = ((seat, host.view(token, 10**6)) for seat, token in enumerate(tokens))
                seat, page = next((each for each in due if each[1].actions), (None, None))
                if not page:
                    break
                actions = random.choices(page.actions, k=2)
                if tokens is hive:
                    actions = [quick_win[turn].text] * 2
                race.play(tokens, seat, actions, page.revision, kills.pop((tokens[0], turn), None))
    assert not kills
    matches = {token: host.finished_match(token) for token, _ in (hive, flashlights)}
    for match in matches.values():
        match.save(tmp_path / "log")
        assert audit(tmp_path / "log", strict=True)[0].ok
        assert match.result.reason != "timeout"
    for (token, n), action in race.acknowledged.items():
        assert matches[token].entries[n]["action"] == action
    chosen = [ply for match in matches.values() for ply in match.plies if ply.actor in (0, 1)]
    assert len(chosen) == len(race.acknowledged) + 1  # one was stored just before a kill


def test_a_play_that_is_sent_twice_is_a_lost_race_too_and_a_broken_rule_is_none(url):
    host = Host(url)
    ann, bo = host.create(Hive(), IN_ENGLISH, days=3)
    first, again = host.play(ann, "wS1", 0), host.play(ann, "wS1", 0)
    assert (first.refusal, first.lost_race, again.lost_race) == (None, False, True)
    assert again.news == first.news != []
    for action in "bQ wS1-", "nonsense":
        told = host.play(bo, action, 1)
        assert (bool(told.refusal), told.lost_race, told.revision) == (True, False, 1)


def test_a_late_play_stores_its_timeout(url):
    host = Host(url, now := Time())
    ann, bo = host.create(Hive(), IN_ENGLISH, days=3)
    now.wait(3 * DAY - 1)
    assert host.play(ann, "wS1", 0).deadline == now() + 3 * DAY
    now.wait(3 * DAY)
    told = host.play(bo, "bS1 wS1-", 1)
    assert (told.refusal, told.news) == ("Bo's time has run out", ["Ann wins (timeout)."])
    assert host.finished_match(ann).result == Result((0,), "timeout")


def test_which_a_transaction_round_the_request_would_roll_back(url, monkeypatch):
    host = Host(url, now := Time())
    ann, _ = host.create(Hive(), IN_ENGLISH, days=3)
    now.wait(4 * DAY)
    with closing(Database(url)) as db, suppress(IllegalAction), db.transaction():
        monkeypatch.setattr(db, "transaction", nullcontext)  # the sink joins the request's
        match = host._load(db, _player(db, ann).match_id)
        match.play("wS1", seat=0)
    assert (match.revision, host.view(ann).revision) == (1, 0)


def test_the_sweep_ends_just_the_matches_that_are_due(url):
    host = Host(url, now := Time())
    moved, forgotten, longer = (
        host.create(game, IN_ENGLISH, days)[0]
        for game, days in [(Hive(), 3), (Flashlights(), 3), (Hive(), 4)]
    )
    now.wait(3 * DAY - 0.001)
    host.play(moved, "wS1", 0)
    assert host.sweep() == []
    now.wait(0.001)
    assert [len(host.sweep()), len(host.sweep())] == [1, 0]
    assert host.finished_match(forgotten).result == Result((1,), "timeout")
    for token in moved, longer:
        with pytest.raises(PermissionError):
            host.finished_match(token)


def test_a_sweep_that_loses_to_a_play_leaves_the_match_alone(url, monkeypatch):
    ann, bo = Host(url, Time(0)).create(Hive(), IN_ENGLISH, days=3)

    def load_and_be_overtaken(host, db, match_id, load=Host._load):
        match = load(host, db, match_id)
        monkeypatch.undo()
        Host(url, Time(3 * DAY - 1)).play(ann, "wS1", 0)
        return match

    monkeypatch.setattr(Host, "_load", load_and_be_overtaken)
    assert Host(url, Time(3 * DAY)).sweep() == []
    assert Host(url, Time(3 * DAY)).view(bo).actions


def test_each_player_reads_their_own_language_and_no_secret_of_anothers(url):
    host = Host(url)
    tokens = host.create(Flashlights(3), [*PLAYERS, ("{Cy}", "en")], days=3)
    start = host.view(tokens[0]).revision
    own = host.play(tokens[0], "hide 2", start).news[0]
    others = [host.view(token, start).news[0] for token in tokens[1:]]
    assert len({own, *others}) == 3
    assert ["2" in line for line in (own, *others)] == [True, False, False]


def test_bad_input_stores_nothing(url):
    host = Host(url)
    with pytest.raises(ValueError, match="'xx' is not one of"):
        host.create(Hive(), [("Ann", "xx"), ("Bo", "en")], days=3)
    with pytest.raises(InvalidValue, match="half of a character"):
        host.create(Hive(), [("Ann\ud83d", "en"), ("Bo", "en")], days=3)
    with pytest.raises(LookupError):
        host.view("no token")
    with closing(Database(url)) as db:
        assert db.execute("SELECT id FROM matches").fetchall() == []


@pytest.mark.process
def test_the_demonstration(url):
    arguments = [url] if url.startswith("postgresql") else []
    command = [sys.executable, "-X", "utf8", ROOT / "examples/correspondence.py", *arguments]
    output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert (output.count("lost the race: "), output.count("refused: ")) == (1, 2)
    assert [output.count(words) for words in ("Beto gewinnt", "Gana Beto")] == [2, 1]
