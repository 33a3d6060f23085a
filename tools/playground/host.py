"""What the playground's worker runs: the protocol, and the files that were dropped."""

import json

from fireflies import RecordError, Report
from fireflies.adapters.protocol import Dispatcher
from fireflies.formats.reading import cases, readable, replayed
from fireflies.formats.sources import Source
from fireflies.render import html

handle = Dispatcher().handle


class Records:
    """The games of some files. They come as bytes, so an archive or any encoding will do."""

    def __init__(self, files):
        self._unread = cases([Source(file.name, file.data.to_bytes()) for file in files])
        self._games = []

    def audit_next(self):
        """The next game's report as JSON, which is null after the last."""
        if (game := next(self._unread, None)) is None:
            return "null"
        self._games.append(game)
        outcome = replayed(game)
        return json.dumps((outcome if isinstance(outcome, Report) else outcome.report).to_json())

    def page(self, index):
        """The replay page of a game that has been audited; None if it cannot be read."""
        outcome = readable(replayed(self._games[index]))
        return None if isinstance(outcome, RecordError) else html(outcome.record())
