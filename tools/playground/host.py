"""What the playground's worker runs: the protocol, and the files that were dropped."""

import json

from fireflies import RecordError
from fireflies.adapters.protocol import Dispatcher
from fireflies.formats.reading import audit_game, record_or_error, report_of, split_games
from fireflies.formats.sources import Source
from fireflies.render import html

handle = Dispatcher().handle


class Records:
    """The games of some files. They come as bytes, so an archive or any encoding will do."""

    def __init__(self, files):
        self._unread = split_games([Source(file.name, file.data.to_bytes()) for file in files])
        self._games = []

    def audit_next(self):
        """The next game's report as JSON, which is null after the last."""
        if (game := next(self._unread, None)) is None:
            return "null"
        self._games.append(game)
        return json.dumps(report_of(audit_game(game)).to_json())

    def page(self, index):
        """The replay page of a game that has been audited; None if it cannot be read."""
        record = record_or_error(audit_game(self._games[index]))
        return None if isinstance(record, RecordError) else html(record)
