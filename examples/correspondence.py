"""Correspondence play: days a move, stateless handlers, and a language for each player.

    python examples/correspondence.py                       # SQLite, in a temporary file
    python examples/correspondence.py games.db              # SQLite, in that file
    python examples/correspondence.py postgresql:///games   # needs `pip install psycopg`

`Host` has the handlers, for your views or chat commands to call. Each loads its match, uses it and
forgets it, so any number of processes can serve one database. `main` shows two of them at work.
"""

import hashlib
import json
import secrets
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fireflies import (
    LANGUAGES,
    Clock,
    Game,
    Hive,
    IllegalAction,
    Match,
    NotationError,
    translate,
)
from fireflies.log import Batch, Dice

DAY = 86400

SCHEMA = (
    """CREATE TABLE IF NOT EXISTS matches (
        id TEXT PRIMARY KEY, secret TEXT, length INTEGER NOT NULL, deadline DOUBLE PRECISION)""",
    """CREATE TABLE IF NOT EXISTS entries (
        match_id TEXT REFERENCES matches, n INTEGER, entry TEXT, PRIMARY KEY (match_id, n))""",
    """CREATE TABLE IF NOT EXISTS players (
        token_hash TEXT PRIMARY KEY, match_id TEXT REFERENCES matches, seat INTEGER, language TEXT)
    """,
    "CREATE INDEX IF NOT EXISTS deadlines ON matches (deadline)",
)


class Database:
    """A connection to PostgreSQL or SQLite. It commits each statement outside a `transaction`."""

    def __init__(self, url: str) -> None:
        if url.startswith(("postgresql://", "postgres://")):
            import psycopg

            self._connection, self._mark = psycopg.connect(url, autocommit=True), "%s"
        else:
            self._connection = sqlite3.connect(url, timeout=30, isolation_level=None)
            self._mark = "?"

    def execute(self, sql: str, *values: object):
        return self._connection.execute(sql.replace("?", self._mark), values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN")
        try:
            yield
        except BaseException:
            self._connection.rollback()
            raise
        self.execute("COMMIT")

    def close(self) -> None:
        self._connection.close()


def append(db: Database, match_id: str, batch: Batch) -> None:
    """Add a batch to a log, unless another worker has added to it since it was loaded."""
    claim = "UPDATE matches SET length = ?, deadline = ? WHERE id = ? AND length = ?"
    length = batch.first + len(batch)
    if not db.execute(claim, length, batch.deadline, match_id, batch.first).rowcount:
        raise batch.lost_race()
    for n, entry in enumerate(batch, batch.first):
        db.execute("INSERT INTO entries VALUES (?, ?, ?)", match_id, n, json.dumps(entry))


def is_lost_race(error: Exception) -> bool:
    """The one way to tell: a stale `expect` and `batch.lost_race()` have the same clause."""
    return isinstance(error, IllegalAction) and error.clause == "revision"


@dataclass(frozen=True)
class Player:
    match_id: str
    seat: int
    language: str


@dataclass(frozen=True)
class Page:
    """What one player is told, in their language. It holds nothing that their seat may not know.

    Attributes:
        revision: What to send back as `expect`.
        news: What has happened since the revision that they last saw.
        actions: What they may play now.
        deadline: When the running clock ends.
        refusal: Why their action was not played, if it was not.
        lost_race: Whether that was because the match had moved on. They should look again.
    """

    revision: int
    news: list[str]
    actions: list[str]
    deadline: float | None
    refusal: str | None
    lost_race: bool


def page(match: Match, player: Player, since: int, refusal: Exception | None = None) -> Page:
    say = partial(translate, language=player.language, names=match.names)
    actions = match.game.legal_actions(match.state) if match.actor == player.seat else ()
    return Page(
        revision=match.revision,
        news=[say(event) for item in match.feed(player.seat, since) for event in item.events],
        actions=[match.game.format(match.state, action) for action in actions],
        deadline=match.deadline,
        refusal=say(refusal) if refusal else None,
        lost_race=refusal is not None and is_lost_race(refusal),
    )


@dataclass(frozen=True)
class Host:
    """The handlers. A player is known by a secret token, which their link would hold."""

    url: str
    now: Callable[[], float] = time.time

    def install(self) -> None:
        """Make the tables, before any worker starts."""
        with closing(Database(self.url)) as db:
            for statement in SCHEMA:
                db.execute(statement)

    def create(self, game: Game, players: Sequence[tuple[str, str]], days: float) -> list[str]:
        """Start a match between players, each a name and a language, and give their tokens."""
        names, languages = zip(*players, strict=True)
        if unknown := set(languages) - set(LANGUAGES):
            raise ValueError(f"{min(unknown)!r} is not one of {', '.join(LANGUAGES)}")
        batches: list[Batch] = []
        clock = Clock(days * DAY, per_move=True)
        match = Match(game, players=names, clock=clock, now=self.now, sink=batches.append)
        match_id, tokens = secrets.token_hex(8), [secrets.token_urlsafe() for _ in players]
        with closing(Database(self.url)) as db, db.transaction():
            secret = match.dice.secret if match.dice else None
            db.execute("INSERT INTO matches VALUES (?, ?, 0, NULL)", match_id, secret)
            for seat, (token, language) in enumerate(zip(tokens, languages, strict=True)):
                row = _sha256(token), match_id, seat, language
                db.execute("INSERT INTO players VALUES (?, ?, ?, ?)", *row)
            for batch in batches:
                append(db, match_id, batch)
        return tokens

    def view(self, token: str, since: int = 0) -> Page:
        """A player's page."""
        with closing(Database(self.url)) as db:
            player = _player(db, token)
            return page(self._load(db, player.match_id), player, since)

    def play(self, token: str, action: str, expect: int) -> Page:
        """Play an action on the revision that the player saw.

        There is no transaction round this. A late play stores its timeout and then raises, and a
        transaction that the error passed through would roll the timeout back.
        """
        with closing(Database(self.url)) as db:
            player = _player(db, token)
            match = self._load(db, player.match_id)
            try:
                match.play(action, seat=player.seat, expect=expect)
            except (IllegalAction, NotationError) as refusal:
                if is_lost_race(refusal):
                    match = self._load(db, player.match_id)
                return page(match, player, expect, refusal)
            return page(match, player, expect)

    def sweep(self) -> list[str]:
        """End each match whose time has run out, and give their ids. Run it every minute or so."""
        ended = []
        with closing(Database(self.url)) as db:
            due = db.execute("SELECT id FROM matches WHERE deadline <= ?", self.now()).fetchall()
            for [match_id] in due:
                try:
                    if self._load(db, match_id).time_out_if_due():
                        ended.append(match_id)
                except IllegalAction as refusal:
                    if not is_lost_race(refusal):
                        raise
        return ended

    def finished_match(self, token: str) -> Match:
        """A player's match, to `save` and audit. Its log has every secret, so it must be over."""
        with closing(Database(self.url)) as db:
            match = self._load(db, _player(db, token).match_id)
        if not match.result:
            raise PermissionError("the log is withheld until the match has ended")
        return match.copy()  # which has no sink

    def _load(self, db: Database, match_id: str) -> Match:
        def sink(batch: Batch) -> None:
            with db.transaction():
                append(db, match_id, batch)

        [[secret]] = db.execute("SELECT secret FROM matches WHERE id = ?", match_id)
        rows = db.execute("SELECT entry FROM entries WHERE match_id = ? ORDER BY n", match_id)
        entries = [json.loads(entry) for [entry] in rows]
        dice = Dice(secret) if secret else None
        return Match.from_entries(entries, dice, sink=sink, now=self.now)


def _player(db: Database, token: str) -> Player:
    find = "SELECT match_id, seat, language FROM players WHERE token_hash = ?"
    if not (row := db.execute(find, _sha256(token)).fetchone()):
        raise LookupError("no player has this token")
    return Player(*row)


def _sha256(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


# The demonstration


def four_days_ago() -> float:
    return time.time() - 4 * DAY


def show(name: str, told: Page) -> None:
    refusal = [f"{'lost the race' if told.lost_race else 'refused'}: {told.refusal}"]
    for line in [*(refusal if told.refusal else ()), *told.news]:
        print(f"  to {name}: {line}")


def main(url: str) -> None:
    earlier, today = Host(url, four_days_ago), Host(url)
    today.install()
    players = [("Anke", "de"), ("Beto", "es")]
    anke, beto = earlier.create(Hive(), players, days=3)
    forgotten, _ = earlier.create(Hive(), players, days=3)
    with ProcessPoolExecutor(1) as one, ProcessPoolExecutor(1) as other:
        print("Anke taps twice, and each tap reaches another worker. Only one is played.")
        taps = [worker.submit(earlier.play, anke, "wS1", 0) for worker in (one, other)]
        for told in sorted((tap.result() for tap in taps), key=lambda told: told.lost_race):
            show("Anke", told)

        print("Beto looks, breaks a rule, and then moves.")
        show("Beto", one.submit(earlier.view, beto).result())
        show("Beto", other.submit(earlier.play, beto, "bQ wS1-", 1).result())
        show("Beto", one.submit(earlier.play, beto, "bS1 wS1-", 1).result())

        print("Four days later Anke moves, a day too late. The refusal has stored the timeout.")
        show("Anke", other.submit(today.play, anke, "wQ -wS1", 2).result())
        show("Beto", one.submit(today.view, beto, 2).result())

        print("Nobody came back to their other match, so the sweep ends it.")
        other.submit(today.sweep).result()
        show("Anke", one.submit(today.view, forgotten).result())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1] if len(sys.argv) > 1 else str(Path(folder, "games.db")))
