"""What Hive's games show. An opening's two games are one sample."""

import math
import statistics
from collections import defaultdict

from attrs import asdict

from fireflies.bots.estimate import ratio, score
from fireflies.hive.firefly import RULE_SETS
from tools.benchmarks.study.games import EAGER, EVEN, FREE, LAST_TURNS, MOST_PLIES
from tools.benchmarks.study.report import cell, draw, table

PLAIN = "no Firefly"


def pairs_of(records):
    """By nodes, the bots' ways and rule set, each opening's pair of games."""
    runs = defaultdict(lambda: defaultdict(list))
    for game in records:
        runs[game["nodes"], game["ways"], game["rules"] or PLAIN][game["opening"]].append(game)
    return {run: [pair for _, pair in sorted(pairs.items())] for run, pairs in runs.items()}


def points(game, seat):
    return 0.5 if game["winner"] is None else game["winner"] == seat


def halves(pairs, of):
    return [(of(one) + of(other)) / 2 for one, other in pairs]


def share(pairs, of):
    """The mean of something from 0 to 1."""
    return asdict(score(halves(pairs, of), len(pairs)))


def per(pairs, of, each=lambda game: 1):
    """A count over another, in the games that ended: a cut game's shuffling would swamp it."""
    counts, chances = (
        [sum(count(game) for game in pair if not game["cut"]) for pair in pairs]
        for count in (of, each)
    )
    return asdict(ratio(counts, chances))


def of_wins(pairs, of):
    """The share of the won games of which something is true."""
    won = [[of(game) for game in pair if game["winner"] is not None] for pair in pairs]
    shares = [statistics.fmean(pair) for pair in won if pair]
    weighted = [statistics.fmean(pair) for pair in won for _ in pair]
    return asdict(score(weighted or [0], len(shares)))


def difference(ones, others):
    """The mean difference between two runs' results on the same openings."""
    gaps = [one - other for one, other in zip(ones, others, strict=False)]
    value, spread = statistics.fmean(gaps), 1.96 * statistics.stdev(gaps) / math.sqrt(len(gaps))
    return {"value": value, "low": value - spread, "high": value + spread}


def white(game):
    return points(game, 0)


def placer(game):
    return points(game, game["swapped"])


def whites_score(pairs):
    return share(pairs, white)


def undecided(pairs):
    return share(pairs, lambda game: game["winner"] is None)


def length(pairs):
    return per(pairs, lambda game: game["plies"])


def results(pairs):
    return {
        "games": f"{2 * len(pairs):,}",
        "White's score": cell(whites_score(pairs), ".0%"),
        "drawn": cell(share(pairs, lambda g: g["winner"] is None and not g["cut"]), ".0%"),
        f"cut at {MOST_PLIES} plies": cell(share(pairs, lambda game: game["cut"]), ".0%"),
        "plies": cell(length(pairs), ".0f"),
        "legal moves a turn": cell(per(pairs, lambda g: g["choices"], lambda g: g["plies"]), ".0f"),
    }


def uses(pairs, use):
    return {
        "times a game": cell(per(pairs, lambda game: game["uses"].get(use, 0)), ".2f"),
        "games with one": cell(share(pairs, lambda game: use in game["uses"]), ".0%"),
        "the winner's last move": cell(of_wins(pairs, lambda g: g["last_uses"][0] == use), ".0%"),
        f"among their last {LAST_TURNS}": cell(
            of_wins(pairs, lambda game: use in game["last_uses"]), ".0%"
        ),
    }


def worth(pairs):
    def powers(game):
        return sum(times for use, times in game["uses"].items() if use not in ("placement", "move"))

    return {
        "score": cell(share(pairs, placer), ".0%"),
        "Fireflies placed": cell(per(pairs, lambda game: game["uses"].get("placement", 0)), ".2f"),
        "powers used": cell(per(pairs, powers), ".2f"),
    }


def report(folder, records):
    runs = pairs_of(records)
    strengths = sorted({nodes for nodes, _, _ in runs})
    even = {
        f"{rules}, {nodes:,} nodes": runs[nodes, EVEN, rules]
        for rules in (PLAIN, *RULE_SETS)
        for nodes in strengths
    }
    table("", {name: results(pairs) for name, pairs in even.items()})
    table(
        "",
        {
            f"{rules}: {use}, {nodes:,} nodes": uses(runs[nodes, EVEN, rules], use)
            for rules in RULE_SETS
            for use in sorted({use for g in records if g["rules"] == rules for use in g["uses"]})
            for nodes in strengths
        },
    )
    table(
        "against a side that never places one",
        {
            f"{rules}, {way}, {nodes:,} nodes": worth(runs[nodes, ways, rules])
            for rules in RULE_SETS
            for way, ways in (("when it likes", FREE), ("early", EAGER))
            for nodes in strengths
        },
    )
    for title, ways, of in ("White's score", EVEN, white), ("Fireflies' worth", FREE, placer):
        names = (*RULE_SETS, PLAIN) if ways == EVEN else RULE_SETS
        rows = defaultdict(dict)
        for nodes in strengths:
            scores = {name: halves(runs[nodes, ways, name], of) for name in names}
            for at, one in enumerate(names):
                for other in names[at + 1 :]:
                    gap = difference(scores[one], scores[other])
                    rows[f"{one} less {other}"][f"{nodes:,} nodes"] = cell(gap, "+.0%")
        table(title, rows)
    panels = [
        ("White's score", whites_score, {"percent": True, "line": 0.5}),
        ("Drawn or cut", undecided, {"percent": True}),
        ("Mean plies", length, {}),
    ]
    draw(folder / "study-hive.svg", even, panels)
