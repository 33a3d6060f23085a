"""Bots play both games; each log is saved, replayed and audited. `make demo` runs this."""

import tempfile
from pathlib import Path

from fireflies import Flashlights, Hive, IllegalAction, Match, audit
from fireflies.bots import make_bot
from fireflies.hive.firefly import RULE_SETS
from fireflies.render import text


def play(game, bots, seed, log):
    """One match between named bots, appended to a log as it goes."""
    players = [make_bot(name, game, seed + seat) for seat, name in enumerate(bots)]
    with Match(game, seed=seed, log=log) as match:
        while match.result is None:
            seat = match.actor
            match.play(players[seat].choose(match.view(seat)), seat=seat)
    return match


def check(title, played, log):
    """Replay a log, and audit it against the hash that the match ended on."""
    replayed = Match.load(log)
    [report] = audit(log, head=played.head)
    if replayed.state != played.state or not report.ok:
        raise SystemExit(f"{title}: the log does not give the match back: {report}")
    ending = replayed.result.sentence(replayed.names)
    print(f"{title:<22}{report.plies:4} plies, audit {report.verdict}.  {ending}")
    return replayed


def main(folder):
    print("Bots play. Each log is saved, replayed and audited.\n")
    log = folder / "flashlights.jsonl"
    played = play(Flashlights(players=3), ["odds"] * 3, 7, log)
    flashlights = check("Flashlights, 3 players", played, log)
    for rules in RULE_SETS:
        game, hive_log = Hive(firefly=rules), folder / f"{rules}.jsonl"
        bots = ["search:nodes=1000", "search:depth=1"]
        hive = check(game.type, play(game, bots, 7, hive_log), hive_log)

    print(f"\nThe end of Flashlights, as seat 0 sees it:\n\n{text(flashlights.view(0))}")
    print(f"\nThe end of the last game of Hive:\n\n{text(hive.view(None))}")

    print("\nA refusal names its rule:")
    match = Match(Hive())
    try:
        match.play("wQ")
    except IllegalAction as refusal:
        print(f"  wQ: {refusal}")

    print("An audit finds an edit:")
    log.write_bytes(log.read_bytes().replace(b'"roll 1"', b'"roll 3"', 1))
    [report] = audit(log)
    print(f"  {report.verdict} at line {report.findings[0].line}: {report.findings[0].message}")
    print("\nYour turn: .venv/bin/fireflies play hive --human 0")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
