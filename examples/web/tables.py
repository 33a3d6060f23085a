"""The matches being played, and who sits where. The logs are all that is stored."""

import hashlib
import re
import secrets
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fireflies import Game, Match
from fireflies.bots import make_bot


class Table:
    """A match and its bots. Hold `lock` to read two things of one revision."""

    def __init__(self, match: Match[Any, Any, Any]) -> None:
        self.match = match
        self.lock = threading.Lock()
        self._thinking = threading.Lock()
        self._bots = {
            seat: make_bot(name, match.game) for seat, name in enumerate(match.meta["bots"]) if name
        }

    def let_a_bot_act(self) -> None:
        """Play one action if a bot is due. Nobody else waits while it thinks."""
        if not self._thinking.acquire(blocking=False):
            return
        try:
            match = self.match
            with self.lock:
                seat, revision = match.actor, match.revision
                if not isinstance(seat, int) or seat not in self._bots:
                    return
                view = match.view(seat)
            action = self._bots[seat].choose(view)
            with self.lock:
                if match.revision == revision:  # or else someone has resigned meanwhile
                    match.play(action, seat=seat, expect=revision)
        finally:
            self._thinking.release()


class Tables:
    """A folder of logs. A link is a log's name and a key; the log holds only the key's hash."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder
        self._open: dict[str, Table] = {}
        self._lock = threading.Lock()

    def create(
        self, game: Game[Any, Any, Any], players: Sequence[str | None], bots: Sequence[str | None]
    ) -> dict[int | None, str]:
        """Start a match. Returns a link for each person's seat, and for spectators under `None`."""
        for bot in filter(None, bots):
            make_bot(bot, game)  # refuse an unknown bot before there is a log
        people = [seat for seat, bot in enumerate(bots) if not bot]
        name = secrets.token_hex(8)
        links = {seat: f"{name}-{secrets.token_hex(16)}" for seat in (*people, None)}
        meta = {"bots": list(bots), "seats": {_hashed(link): seat for seat, link in links.items()}}
        Match(game, players=players, meta=meta, log=self._folder / f"{name}.jsonl").close()
        return links

    def find(self, link: str) -> tuple[Table, int | None] | None:
        """The table and the seat of a link. A log is opened when it is first asked for."""
        name = link.partition("-")[0]
        log = self._folder / f"{name}.jsonl"
        if not re.fullmatch(r"[0-9a-f]{16}-[0-9a-f]{32}", link) or not log.is_file():
            return None
        with self._lock:
            if name not in self._open:
                self._open[name] = Table(Match.load(log, append=True))
            table = self._open[name]
        seats = table.match.meta["seats"]
        return (table, seats[_hashed(link)]) if _hashed(link) in seats else None

    def close(self) -> None:
        """Let go of the logs."""
        with self._lock:
            while self._open:
                self._open.popitem()[1].match.close()


def _hashed(link: str) -> str:
    return hashlib.sha256(link.encode()).hexdigest()
