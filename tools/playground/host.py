"""What the playground's worker runs: the protocol, and the tasks that only this page has.

types.d.ts describes each task's params and result.
"""

import json
import time
from itertools import islice

from fireflies import Hive, Match, RecordError
from fireflies.adapters.protocol.context import HostContext
from fireflies.adapters.protocol.dispatcher import respond
from fireflies.adapters.protocol.errors import error_json
from fireflies.bots.analysis.game import DEFAULT_NODES, Reviewer
from fireflies.bots.analysis.position import limits_or_default
from fireflies.core.errors import InvalidValue
from fireflies.core.game import CHANCE
from fireflies.core.languages import words_of
from fireflies.core.phrases import phrase
from fireflies.flashlights import MOSQUITO, Catch, FlashlightsStep, Show, Tile
from fireflies.flashlights.scoresheet import directions
from fireflies.formats import links
from fireflies.formats.reading import audit_game, record_or_error, report_of, split_games
from fireflies.formats.sources import Source
from fireflies.log import Undone
from fireflies.log.witness import as_witness
from fireflies.render import html

SLICE = 0.2  # the seconds that a long task works before it answers, so that it can be stopped
# A review's plies share these. The seconds are reached only on a slow device, or in a long game.
REVIEW_NODES, REVIEW_SECONDS = 30_000, 60
LEAST_NODES = 100


class Host:
    """All that the worker keeps: the open matches, the dropped files, and a review under way."""

    def __init__(self):
        self._context = HostContext()
        self._received = []
        self._unread, self._games, self._audited = iter(()), [], 0
        self._witnesses = []
        self._review = None

    def handle(self, request):
        """The response to a request of the protocol."""
        return respond(self._context, request)

    def run(self, task, params):
        """A task's result or error as JSON, in the form of a response of the protocol."""
        given = json.loads(params)
        try:
            return json.dumps({"result": getattr(self, task)(**given)})
        except Exception as error:
            return json.dumps({"error": error_json(error, given.get("language", "en"))})

    # Dropped files

    def receive(self, files):
        """Take the files for `open`. They come as bytes, so an archive or any encoding will do."""
        self._received = [Source(file.name, file.data.to_bytes()) for file in files]

    def open(self, language):
        """Start on the files that were received, in place of any earlier ones."""
        files, self._received = self._received, []
        self._unread, self._games, self._audited = iter(()), [], 0
        self._witnesses, records = [], []
        for file in files:
            if witness := _witness_in(file):
                self._witnesses.append((file.name, witness))
            else:
                records.append(file)
        self._unread = split_games(records)
        # Held against any other game, a witness would call a sound record tampered.
        if self._witnesses and self._game(1):
            self._unread, self._games = iter(()), []
            raise InvalidValue(
                phrase("receipts are of one game, so drop them with that game's record alone")
            )
        return {"lacks_record": not records}

    def audit(self):
        """The rows of the next few games; none after the last."""
        rows, until = [], time.monotonic() + SLICE
        while (game := self._game(self._audited)) and (not rows or time.monotonic() < until):
            self._audited += 1
            rows.append(self._row(game))
        return rows

    def _game(self, index):
        """A game of the open files, if they have so many."""
        self._games += islice(self._unread, max(0, index + 1 - len(self._games)))
        return self._games[index] if 0 <= index < len(self._games) else None

    def _audits(self, game):
        """A game's audit against each witness, or else against none."""
        witnesses = [witness for _, witness in self._witnesses] or [None]
        return [audit_game(game, witness=witness) for witness in witnesses]

    def _row(self, game):
        audits = self._audits(game)
        worst = _worst(audits)
        record = record_or_error(worst)
        is_read = not isinstance(record, RecordError)
        return {
            **report_of(worst).to_json(),
            "seats": list(record.game.seat_names) if is_read else None,
            "witnesses": [
                {"file": name, "agrees": _agrees(report_of(audited), record)}
                for (name, _), audited in zip(self._witnesses, audits, strict=False)
            ],
        }

    # Replays and reviews

    def page(self, source, language, home):
        """The replay page of a game, with every secret."""
        game = self._read(source)
        return {
            "html": html(game, language=language, home=home),
            "reviews": isinstance(game.game, Hive),
        }

    def begin_review(self, source, language):
        """Start a review in place of any other, and give its number of plies."""
        reviewer = Reviewer(self._read(source), language)
        plies = len(reviewer.line)
        positions = plies + 1
        nodes = min(max(REVIEW_NODES // positions, LEAST_NODES), DEFAULT_NODES)
        limits = limits_or_default(nodes, None, REVIEW_SECONDS / positions, DEFAULT_NODES)
        self._review = reviewer, limits, reviewer.search(limits)
        return plies

    def continue_review(self, language, home):
        """How many plies are done after a little more work; after the last, the page."""
        (reviewer, limits, search), until = self._review, time.monotonic() + SLICE
        for done in search:
            if time.monotonic() >= until:
                return {"done": done}
        page = html(reviewer.annotate(limits), language=language, home=home)
        return {"html": page, "reviews": True}

    def _read(self, source):
        match source:
            case {"packed": packed}:
                return links.unpack(packed)
            case {"text": text}:
                return Match._from_text(text, None, now=self._context.now)
        if not (game := self._game(source["index"])):
            raise InvalidValue(phrase("the files that were dropped have no such game"))
        if isinstance(record := record_or_error(_worst(self._audits(game))), RecordError):
            raise record
        return record

    # The scoresheet

    def direct(self, match, language):
        """What a scoresheet has just been told, what to do on the table, and what it asks next."""
        sheet, words = self._context.table(match).match, words_of(language)
        game, view = sheet.game, sheet.view(None)
        names = words.names(sheet.names, game.seat_names)
        events, chores = (), directions.set_up(view, names)
        if sheet.plies:
            last = sheet.plies[-1]
            events = game.events(last.before, last.action)
            chores = directions.chores(events, last.before.step, names)
            # After an undo the last entry is an old one, and its chores must not be done twice.
            [latest] = sheet.feed(None, since=sheet.revision - 1)
            if sheet.result or any(isinstance(event, Undone) for event in latest.events):
                chores = ()
        return {
            "told": [words.sentence(event, names) for event in events if directions.is_news(event)],
            "chores": [words.say(chore) for chore in chores],
            "question": [words.say(line) for line in directions.question(view, names)],
            "answers": [game.json.action.dump(action) for action in _answers(sheet)],
            "seat": "chance" if sheet.actor is CHANCE else sheet.actor,
            "field": words.say(directions.field_contents(view)),
            "put_back": words.say(directions.PUT_BACK) if directions.moves_things(events) else None,
        }

    def copy_entries(self, match, text, language):
        """Make a log's entries again on a new scoresheet, which may have another box."""
        sheet = self._context.table(match).match
        for ply in self._read({"text": text}).plies:
            if refusal := sheet.why_not(ply.text, sheet.actor):
                reason = words_of(language).refusal(refusal)
                raise InvalidValue(
                    phrase("the game so far does not fit that box: {reason}", reason=reason)
                )
            sheet.play(ply.text)


def _witness_in(file):
    """What a seat kept, if a file is that and no record."""
    try:
        data = json.loads(file.data)
    except (ValueError, RecursionError):
        return None
    try:
        return as_witness(data) if isinstance(data, dict) and "seat" in data else None
    except InvalidValue as error:
        raise InvalidValue(f"{file.name}: {error}") from None


def _worst(audits):
    """The first audit that found a fault, or else the first."""
    return min(audits, key=lambda audited: report_of(audited).ok)


def _agrees(report, record):
    """Whether a record fits a witness; `None` if that could not be told."""
    if any(finding.clause == "witness" for finding in report.findings):
        return False
    is_checked = report.ok and record.format == "log" and "receipts" not in report.unchecked
    return True if is_checked else None


def _answers(sheet):
    """All that the table might show. What the box rules out is offered too, and then refused."""
    match sheet.state.step:
        case FlashlightsStep.CATCH_DRAW | FlashlightsStep.CONTEST_DRAW:
            return map(Catch, [*range(1, len(sheet.state.field)), MOSQUITO])
        case FlashlightsStep.SHINE_REVEAL:
            return map(Show, Tile)
    return sheet.game.legal_actions(sheet.state)
