"""Bots' thinking. Each kind of bot has its own queue, and none waits longer than it can afford."""

import math
import time
from collections import defaultdict
from concurrent.futures import Future
from functools import partial

from attrs import Factory, define

from fireflies.adapters.protocol.errors import RequestError
from fireflies.adapters.protocol.table import BotTurn
from fireflies.bots.pacing import seconds_to_think
from fireflies.bots.registry import BotSpec, make_bot
from fireflies.bots.search import SearchBot
from fireflies.web.jobs import JobQueue
from fireflies.web.limits import LONGEST_WAIT, Limits
from fireflies.web.tables import StoredTable, Tables
from fireflies.web.workers import Workers

_SEARCH_SHARE = 0.75  # of the time to a deadline. The rest is for the answer to come back.
_LEAST_FOR_A_WORKER = 0.1  # seconds. A search with less would spend them on the way there.
_HASTY_SECONDS = 0.005
_HASTY_SEARCH = f"search:depth=1,seconds={_HASTY_SECONDS}"


@define(eq=False)
class Thought:
    """A bot's thinking about one action.

    Attributes:
        turn: What it is about.
        deadline: When the bot must act in haste instead, by `time.monotonic`.
        is_search: Whether `job` gives the action. Any other bot's job plays it.
        job: The thinking.
        over: Done once the bot has acted, has failed to, or need not any more.
    """

    turn: BotTurn
    deadline: float
    is_search: bool
    job: Future[object]
    over: Future[None] = Factory(Future)


class Bots:
    """Has the bots at the tables think, and plays what they choose.

    Our search keeps nothing between actions, so it thinks in a worker. The other bots of ours are
    quick, and a user's own may remember the game: those think in this process.
    """

    def __init__(self, tables: Tables, workers: Workers, limits: Limits) -> None:
        self._tables, self._workers, self._limits = tables, workers, limits
        self._queues = defaultdict[tuple[str, bool], JobQueue](partial(JobQueue, limits.workers))

    def begin(self, table: StoredTable) -> Thought | None:
        """Start the thinking of the bot that is due, if one is. Hold the table's lock."""
        if not (turn := table.bot_turn()):
            return None
        affordable = seconds_to_think(table.match) or math.inf
        seconds = min(affordable, self._limits.queue_seconds, LONGEST_WAIT)
        spec = BotSpec(turn.name, turn.game)
        is_search = spec.factory is SearchBot
        deadline, queue = time.monotonic() + seconds, self._queues[turn.name, is_search]
        job: Future[object]
        if not is_search:
            job = queue.submit(partial(self._play_here, table.name, turn.revision), deadline)
        elif seconds >= _LEAST_FOR_A_WORKER:
            job = queue.submit(partial(self._search, spec, turn, deadline, queue), deadline)
        else:
            job, deadline = Future(), 0
        return Thought(turn, deadline, is_search, job)

    def finish(self, table: StoredTable, thought: Thought) -> bool:
        """Play a bot's action if it is ready or overdue, and say whether its turn is over."""
        turn, job = thought.turn, thought.job
        if not job.done() and time.monotonic() < thought.deadline:
            return False
        job.cancel()  # which does nothing to a job that has begun
        if thought.is_search:
            action = job.result() if job.done() and not job.cancelled() else None
            if action is None:
                action = make_bot(_HASTY_SEARCH, turn.game).choose(turn.view)
            table.play_for_bot(turn, action)
        elif job.cancelled():
            table.play_for_bot(turn, make_bot("random", turn.game).choose(turn.view))
        elif job.done():
            job.result()  # which raises what the bot raised
        else:
            thought.deadline = math.inf  # it is the bot that is slow, and not the queue
            return False
        return True

    def stop(self) -> None:
        """Drop the thinking that has not begun, and wait for the bots that play by themselves."""
        for (_, is_search), queue in list(self._queues.items()):
            queue.cancel()
            if not is_search:
                queue.join()

    def _play_here(self, name: str, revision: int) -> None:
        with self._tables.if_open(name) as table:
            if table:
                table.play_bot(revision)

    def _search(self, spec: BotSpec, turn: BotTurn, deadline: float, queue: JobQueue) -> object:
        """The action that a worker finds; `None` if the worker is lost or goes past a bound."""
        rounds = 1 + len(queue) / self._limits.workers  # time is left for the bots that wait
        seconds = _SEARCH_SHARE * (deadline - time.monotonic()) / rounds
        bot = spec.make(None, seconds=max(seconds, _HASTY_SECONDS))
        try:
            return self._workers.call(partial(bot.choose, turn.view), self._limits.job_seconds)
        except RequestError:
            return None
