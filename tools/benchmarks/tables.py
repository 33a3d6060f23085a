"""Many tables on one `fireflies serve`, over loopback.

    python -m tools.benchmarks.tables [--tables 200] [--plays 40] [--think 4] [--finished 2000]
    python -m tools.benchmarks.tables --load [--rounds 20] [--plays 40]

Each table has two seats that are connected by WebSocket and play at random; half play Hive, and
half Flashlights. It gives the time from sending a play to its frame's arrival at the other seat.
Then it starts and ends tables by the thousand, and gives the server's memory as they mount up.

With `--load` the server has its default limits. The same games are played twice, one at a time and
on a clock: first with nothing else going on, and then while hints, reviews, replay pages and strong
bots fill every queue. It exits with 1 if the 99th percentile more than triples, if anyone loses on
time, or if the queues were not full.
"""

import argparse
import asyncio
import contextlib
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter

import psutil
from websockets.asyncio.client import connect

from fireflies.web import Limits

HOST = "127.0.0.1"
GAMES = ("Base+MLPF", "flashlights")
# All tables come from one address, which would otherwise be slowed down.
LIMITS = ("rate=1000000", "costly_rate=1000000")
AT_ONCE = 8  # tables that are being started or ended

MOST_TIMES_IDLE = 3
PHASE_SECONDS = 50  # the longest that the games are played for, idle or under load
GAP_SECONDS = 0.025  # between two of their plays, on average
PLAYERS_CLOCK = {"seconds": 2, "per_move": True}
BOTS_CLOCK = {"seconds": 3, "per_move": True}  # less than a full queue of strong bots would take
BOT_TABLES = [["strong", "strong"]] * 6 + [["strong", "random"], ["search", "easy"]]
# Two Queens that walk round each other, for nearly as long as a record may be.
ENDLESS_GAME = "Base;InProgress;White[49002];wQ;bQ wQ-" + ";wQ \\bQ;bQ wQ-" * 49_000


class Refused(Exception):
    """The server's error, by its key."""


@contextlib.contextmanager
def server(limits=LIMITS):
    """A server of our own on a free port. Gives the port and the process."""
    with tempfile.TemporaryDirectory() as logs:
        flags = ["--host", HOST, "--port", "0", "--logs", logs, *(f"--limit={x}" for x in limits)]
        command = [sys.executable, "-m", "fireflies", "serve", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield int(re.search(r":(\d+)", process.stdout.readline())[1]), process
            finally:
                process.terminate()


async def call(port, path, method, client="players", **params):
    """One call on a connection of its own, with as little work on this side as can be.

    It speaks as a proxy would, so that each `client` has an allowance of its own.
    """
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    reader, writer = await asyncio.open_connection(HOST, port)
    head = f"POST {path}/rpc HTTP/1.1\r\nHost: {HOST}\r\nX-Forwarded-For: {client}\r\n"
    kind = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
    with contextlib.closing(writer):
        writer.write(f"{head}Connection: close\r\n{kind}\r\n{body}".encode())
        response = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
    if "error" in response:
        raise Refused(response["error"]["data"]["key"])
    return response["result"]


class Table:
    """Two connected seats."""

    def __init__(self, port, number):
        self.port, self.game, self.luck = port, GAMES[number % 2], random.Random(number)

    async def open(self, clock=None):
        links = (await call(self.port, "", "new", game=self.game, clock=clock))["links"]
        self.paths = [link["path"] for link in links[:2]]
        urls = [f"ws://{HOST}:{self.port}{path}/events" for path in self.paths]
        self.sockets = [await connect(url, proxy=None, ping_interval=None) for url in urls]
        self.views = [await self.pushed(seat, -1) for seat in (0, 1)]
        return self

    async def pushed(self, seat, since):
        """The next view after a revision that a seat is sent."""
        while True:
            update = json.loads(await self.sockets[seat].recv()).get("params")
            if update and update["revision"] > since:
                return update["view"]

    async def play(self):
        """Play one action. Gives the seconds until the other seat had its frames."""
        seat, revision = self.views[0]["actor"], self.views[0]["revision"]
        action, began = self.luck.choice(self.views[seat]["actions"]), time.perf_counter()
        answer = asyncio.create_task(call(self.port, self.paths[seat], "play", action=action))
        self.views[1 - seat] = await self.pushed(1 - seat, revision)
        seconds = time.perf_counter() - began
        self.views[seat] = await self.pushed(seat, revision)
        try:
            await answer
        except Refused:
            if not lost_on_time(self.views[seat]):
                raise
        return seconds

    async def play_on(self, plays, think):
        """The delay of each of some plays, made `think` seconds apart on average."""
        delays = []
        while len(delays) < plays and not self.views[0]["result"]:
            await asyncio.sleep(self.luck.uniform(0, 2 * think))
            delays.append(await self.play())
        return delays

    async def end(self):
        if not self.views[0]["result"]:
            await call(self.port, self.paths[0], "resign")
        for socket in self.sockets:
            await socket.close()


async def a_few_at_once(work, items):
    results = []
    for start in range(0, len(items), AT_ONCE):
        results += await asyncio.gather(*map(work, items[start : start + AT_ONCE]))
    return results


async def measure_delay(port, process, count, plays, think):
    alone = []
    for number in range(len(GAMES)):
        table = await Table(port, number).open()
        alone.append(await table.play_on(plays, think / count))
        await table.end()
    tables = await a_few_at_once(Table.open, [Table(port, number) for number in range(count)])
    began, used = time.perf_counter(), sum(process.cpu_times()[:2])
    played = await asyncio.gather(*(table.play_on(plays, think) for table in tables))
    seconds, used = time.perf_counter() - began, sum(process.cpu_times()[:2]) - used
    total, held = sum(map(len, played)), megabytes(process)
    await a_few_at_once(Table.end, tables)

    print(f"{count} tables, {2 * count} seats: {total} plays, {total / seconds:.0f} a second")
    print(f"the server: {1000 * used / total:.1f} ms of CPU a play, {held:.0f} MB")
    print("from a play to the other seat's frame, in ms:")
    for place, game in enumerate(GAMES):
        delays = [1000 * delay for delays in played[place::2] for delay in delays]
        cuts = statistics.quantiles(delays, n=100, method="inclusive")
        usual = 1000 * statistics.median(alone[place])
        print(
            f"  {game:12} median {cuts[49]:.1f}, 95% {cuts[94]:.1f}, 99% {cuts[98]:.1f};"
            f" the median is {cuts[49] / usual:.2f} times a lone table's {usual:.1f}"
        )


async def measure_memory(port, process, count):
    async def finish(number):
        table = await Table(port, number).open()
        await table.play_on(4, 0)
        await table.end()

    print("finished tables, the server's memory, and its open files:")
    step, held = max(count // 5, 1), []
    for done in range(step, count + 1, step):
        await a_few_at_once(finish, range(done - step, done))
        held.append(megabytes(process))
        print(f"  {done:6} {held[-1]:6.1f} MB {len(process.open_files()):4}")
    print(f"the last is {held[-1] / held[0]:.2f} times the first")


async def timed_games(port, rounds, plays):
    """The delay of each play of some games on a clock, and how many of those were lost on time."""
    delays, lost, stop = [], 0, time.monotonic() + PHASE_SECONDS
    for number in range(rounds):
        if time.monotonic() < stop:
            table = await Table(port, number).open(PLAYERS_CLOCK)
            delays += await table.play_on(plays, GAP_SECONDS)
            lost += lost_on_time(table.views[0])
            await table.end()
    return delays, lost


async def keep_asking(answers, port, path, method, client, params):
    """Make one call again and again, and count how it is answered."""
    while True:
        try:
            await call(port, path, method, client, **params)
            answers[method, "answered"] += 1
        except Refused as refusal:
            answers[method, str(refusal)] += 1
            await asyncio.sleep(random.uniform(1, 3))


async def heavy_calls(port, plays):
    """More calls of each kind than its queue holds, each with its path, client and params."""
    limits = Limits()
    asked, reviewed = [await Table(port, number).open() for number in (0, 2)]
    await asked.play_on(plays // 2, GAP_SECONDS)
    await reviewed.play_on(plays, GAP_SECONDS)
    await reviewed.end()
    due = asked.paths[asked.views[0]["actor"]]
    kinds = [
        (limits.queued_jobs, due, "hint", {"bot": "strong"}),
        (limits.queued_reviews, reviewed.paths[0], "review", {}),
        (0, "", "replay", {"text": ENDLESS_GAME}),  # these keep the workers busy, with no queue
    ]
    return asked, [
        (path, method, f"{method}-{number}", params)
        for room, path, method, params in kinds
        for number in range(limits.workers + room + bool(room))
    ]


async def measure_load(port, process, rounds, plays):
    """Whether the server keeps its promise under load."""
    asked, calls = await heavy_calls(port, plays)
    idle, lost_idle = await timed_games(port, rounds, plays)

    watched, answers = [], Counter()
    for bots in BOT_TABLES:
        opened = await call(port, "", "new", game=GAMES[0], bots=bots, clock=BOTS_CLOCK)
        watched.append(opened["links"][0]["path"])
        await call(port, watched[-1], "view")  # which opens the table, so that its bots play
    askers = [asyncio.create_task(keep_asking(answers, port, *each)) for each in calls]
    loaded, lost = await timed_games(port, rounds, plays)
    held = []
    for worker in process.children():
        with contextlib.suppress(psutil.NoSuchProcess):  # it has just gone past a bound
            held.append(megabytes(worker))
    for asker in askers:
        if not asker.cancel():
            asker.result()  # which raises what ended it
    views = [await call(port, path, "view") for path in watched]
    await asked.end()

    print("from a play to the other seat's frame, in ms:")
    slowest = []
    for name, delays in ("idle", idle), ("under load", loaded):
        cuts = statistics.quantiles([1000 * each for each in delays], n=100, method="inclusive")
        slowest.append(cuts[98])
        print(
            f"  {name:10} {len(delays)} plays: median {cuts[49]:.1f}, 95% {cuts[94]:.1f},"
            f" 99% {cuts[98]:.1f}, at most {1000 * max(delays):.1f}"
        )
    times, bots_lost = slowest[1] / slowest[0], sum(map(lost_on_time, views))
    bots_plies = sum(view["revision"] for view in views)
    print(
        f"the 99th percentile is {times:.2f} times the idle one; at most {MOST_TIMES_IDLE} passes"
    )
    print(f"lost on time: {lost_idle + lost} players, and {bots_lost} bots in {bots_plies} plies")
    print(f"the server: {megabytes(process):.0f} MB; {len(held)} workers: {sum(held):.0f} MB")
    for (method, answer), count in sorted(answers.items()):
        print(f"  {method:7} {count:4} {answer}")
    were_full = all(answers[method, "web.busy"] for method in ("hint", "review"))
    if not were_full:
        print("the queues were not full")
    return times <= MOST_TIMES_IDLE and not (lost_idle or lost or bots_lost) and were_full


def lost_on_time(view):
    return bool(view["result"]) and view["result"]["reason"] == "timeout"


def megabytes(process):
    return process.memory_info().rss / 2**20


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--plays", type=int, default=40, help="at each table")
    parser.add_argument("--think", type=float, default=4, help="seconds between a table's plays")
    parser.add_argument("--finished", type=int, default=2000)
    parser.add_argument("--load", action="store_true", help="measure plays beside heavy work")
    parser.add_argument("--rounds", type=int, default=20, help="games, idle and again under load")
    flags = parser.parse_args(arguments)
    if flags.tables < 2 or flags.plays < 2 or flags.finished < 1 or flags.rounds < 1:
        parser.error("it needs two tables, two plays, one finished table and one round")
    if flags.load:
        with server(limits=()) as (port, process):
            watched = psutil.Process(process.pid)
            return 0 if asyncio.run(measure_load(port, watched, flags.rounds, flags.plays)) else 1
    with server() as (port, process):
        watched = psutil.Process(process.pid)
        asyncio.run(measure_delay(port, watched, flags.tables, flags.plays, flags.think))
    with server() as (port, process):  # a new one, which has no freed memory to grow into
        asyncio.run(measure_memory(port, psutil.Process(process.pid), flags.finished))
    return 0


if __name__ == "__main__":
    sys.exit(main())
