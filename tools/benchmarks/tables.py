"""Many tables on one `fireflies serve`, over loopback.

    python -m tools.benchmarks.tables [--tables 200] [--plays 40] [--think 4] [--finished 2000]

Each table has two seats that are connected by WebSocket and play at random; half play Hive, and
half Flashlights. It gives the time from sending a play to its frame's arrival at the other seat.
Then it starts and ends tables by the thousand, and gives the server's memory as they mount up.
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

import psutil
from websockets.asyncio.client import connect

HOST = "127.0.0.1"
GAMES = ("Base+MLPF", "flashlights")
# All tables come from one address, which would otherwise be slowed down.
LIMITS = ("rate=1000000", "costly_rate=1000000")
AT_ONCE = 8  # tables that are being started or ended


@contextlib.contextmanager
def server():
    """A server of our own on a free port. Gives the port and the process."""
    with tempfile.TemporaryDirectory() as logs:
        flags = ["--host", HOST, "--port", "0", "--logs", logs, *(f"--limit={x}" for x in LIMITS)]
        command = [sys.executable, "-m", "fireflies", "serve", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield int(re.search(r":(\d+)", process.stdout.readline())[1]), process
            finally:
                process.terminate()


async def call(port, path, method, **params):
    """One call on a connection of its own, with as little work on this side as can be."""
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    reader, writer = await asyncio.open_connection(HOST, port)
    head = f"POST {path}/rpc HTTP/1.1\r\nHost: {HOST}\r\nConnection: close\r\n"
    kind = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
    writer.write(f"{head}{kind}\r\n{body}".encode())
    response = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
    writer.close()
    if "error" in response:
        raise RuntimeError(response["error"]["message"])
    return response["result"]


class Table:
    """Two connected seats."""

    def __init__(self, port, number):
        self.port, self.game, self.luck = port, GAMES[number % 2], random.Random(number)

    async def open(self):
        links = (await call(self.port, "", "new", game=self.game))["links"]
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
        await answer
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


def megabytes(process):
    return process.memory_info().rss / 2**20


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--plays", type=int, default=40, help="at each table")
    parser.add_argument("--think", type=float, default=4, help="seconds between a table's plays")
    parser.add_argument("--finished", type=int, default=2000)
    flags = parser.parse_args(arguments)
    if flags.tables < 2 or flags.plays < 2 or flags.finished < 1:
        parser.error("it needs two tables, two plays and one finished table")
    with server() as (port, process):
        watched = psutil.Process(process.pid)
        asyncio.run(measure_delay(port, watched, flags.tables, flags.plays, flags.think))
    with server() as (port, process):  # a new one, which has no freed memory to grow into
        asyncio.run(measure_memory(port, psutil.Process(process.pid), flags.finished))


if __name__ == "__main__":
    main()
