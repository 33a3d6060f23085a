"""The heavy work of some methods, for `Context.run_apart`.

A server runs these in other processes, so all that they take and give can be pickled.
"""

from attrs import frozen

from fireflies import bots
from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.bots.analysis.game import DEFAULT_NODES as REVIEW_NODES
from fireflies.bots.analysis.position import AnalysisJson, Limits, analysis_json
from fireflies.core.errors import RecordError, UnreadableRecord
from fireflies.core.game import AnyGame
from fireflies.core.schema import Json
from fireflies.core.sight import Viewer
from fireflies.formats import AnnotatedGame, Record, links
from fireflies.formats.auditing import audit_files
from fireflies.formats.naming import position_named
from fireflies.formats.reading import records
from fireflies.formats.sources import Source, is_zip
from fireflies.hive import Hive, HiveState
from fireflies.log.match import AnyMatch
from fireflies.log.witness import as_witness
from fireflies.render import html


@frozen
class SentGame:
    """A game that a request holds, yet to be read.

    Attributes:
        text: A record or, if it is `packed`, what a link to a replay holds.
        name: What messages call the record.
        index: Which of the record's games it is, from 0.
    """

    text: str
    name: str
    index: int
    packed: bool

    def read(self) -> Record | AnnotatedGame:
        """The game. Raises a `FirefliesError` if there is none."""
        if self.packed:
            return links.unpack(self.text)
        count = 0
        for count, record in enumerate(records([_source(self.name, self.text)]), 1):
            if count == self.index + 1:
                if isinstance(record, RecordError):
                    raise record
                return record
        raise RequestError(ErrorCode.PARAMS, "protocol.no_record", index=self.index, count=count)


@frozen
class PageSettings:
    """How to make a page. `language` and `home` are as for `render.html`.

    Attributes:
        max_plies: The longest game that gets one; `None` for any.
    """

    language: str
    home: str | None
    max_plies: int | None


def hint(bot: str, game: AnyGame, view: object) -> object:
    """The action that a bot chooses from a view."""
    return bots.make_bot(bot, game).choose(view)


def analyse(position: str | tuple[Hive, HiveState], limits: Limits, moves: int) -> AnalysisJson:
    """The analysis of a position, or of the one that a text names."""
    game, state = position_named(position) if isinstance(position, str) else position
    found = bots.analyse(
        game, state, nodes=limits.nodes, depth=limits.depth, seconds=limits.seconds, moves=moves
    )
    return analysis_json(game, state, found)


def audit(name: str, text: str, witness: Json | None) -> list[Json]:
    """A report for each game of a record."""
    kept = None if witness is None else as_witness(witness)
    reports = audit_files([_source(name, text)], None, False, None, witness=kept)
    return [report.to_json() for report in reports]


def page(source: AnyMatch | SentGame, seat: Viewer, settings: PageSettings) -> str:
    """The replay page of a game, as a seat saw it."""
    game, _ = _read(source, settings.max_plies)
    return html(game, seat=seat, language=settings.language, home=settings.home)


def review(
    source: AnyMatch | SentGame, nodes: int | None, seconds: float | None, settings: PageSettings
) -> str:
    """The replay page of a game's review. Its positions share the `seconds` equally."""
    game, plies = _read(source, settings.max_plies)
    reviewed = bots.review(
        game,
        nodes=REVIEW_NODES if nodes is None else nodes,
        seconds=seconds and seconds / (plies + 1),
        language=settings.language,
    )
    return html(reviewed, language=settings.language, home=settings.home)


def _read(
    source: AnyMatch | SentGame, max_plies: int | None
) -> tuple[AnyMatch | Record | AnnotatedGame, int]:
    """A game, and the plies of its main line, if those are not too many."""
    game = source.read() if isinstance(source, SentGame) else source
    plies = game.end().ply if isinstance(game, AnnotatedGame) else len(game.plies)
    if max_plies is not None and plies > max_plies:
        raise RequestError(ErrorCode.LIMIT, "protocol.too_long", most=max_plies)
    return game, plies


def _source(name: str, text: str) -> Source:
    data = text.encode("utf-8", "replace")
    # An archive could unpack to far more than a request may hold.
    return Source(
        name, UnreadableRecord("send an archive's files singly") if is_zip(data) else data
    )
