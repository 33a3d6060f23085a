"""A log that was cut between entries that are written together tells one match to every reader."""

import pytest

from fireflies import Flashlights, Hive, Match, audit, read
from fireflies.log import Clock
from tests.log.helpers import QUICK_WIN, Time, hive_match, play_on, text_of, without, written


def agreed(match, kind, seat):
    match.offer(kind, seat)
    for other in range(len(match.players)):
        if other != seat:
            match.accept(other)
    return match


def hive():
    match = hive_match(QUICK_WIN[:3], clock=Clock(60, 1), now=Time())
    return agreed(agreed(match, "undo", 0), "draw", 1)


def flashlights():
    match = Match(Flashlights(3, track=1), seed=1)
    match.play("hide 0")
    match.undo(force=True)
    return agreed(play_on(match, 30), "draw", 2)


def told_by_every_reader(path):
    """The plies, status, ending and winners, once all readers are seen to agree on them."""
    match, [report], [record] = Match.load(path, now=Time()), audit(path), read(path)
    result = match.result
    told = (report.plies, report.status, report.ending, report.winners)
    assert report.ok
    assert told == (
        len(match.plies),
        match.game.status(match.state),
        result and result.reason,
        result and result.winners,
    )
    assert (record.result, record.plies) == (result, match.plies)
    assert record.to_match().entries == match.entries
    return told


@pytest.mark.parametrize("hashes", [True, False])
@pytest.mark.parametrize("secret", [True, False])
@pytest.mark.parametrize("make", [hive, flashlights])
def test_all_readers_agree_at_every_cut(tmp_path, make, secret, hashes):
    match = make()
    entries = match.entries if hashes else without(match.entries, "hash")
    if secret and match.dice:
        (tmp_path / "match.jsonl.secret").write_text(match.dice.secret)
    for count in range(1, len(entries) + 1):
        told_by_every_reader(written(tmp_path, entries[:count]))


@pytest.mark.parametrize("torn", ["", '{"actor":null,"en'])
def test_a_log_that_stops_at_the_last_accept_is_drawn(tmp_path, torn):
    entries = agreed(hive_match(QUICK_WIN[:2]), "draw", 0).entries[:-1]
    path = written(tmp_path, (text_of(entries) + torn).encode())
    assert told_by_every_reader(path) == (2, "InProgress", "agreement", ())


def test_or_has_its_action_taken_back(tmp_path):
    entries = agreed(hive_match(QUICK_WIN[:2]), "undo", 1).entries[:-1]
    assert told_by_every_reader(written(tmp_path, entries)) == (1, "InProgress", None, None)


def test_the_kept_head_still_shows_the_cut(tmp_path):
    match = agreed(Match(Hive()), "draw", 0)
    path = written(tmp_path, match.entries[:-1])
    assert audit(path, head=match.head)[0].verdict == "tampered"
    assert audit(path, head=match.entries[-2]["hash"])[0].ok


@pytest.mark.parametrize(
    ("dropped", "secret", "plies"), [("", True, 10), ("", False, 4), ("hash", True, 4)]
)
def test_dice_that_are_due_count_only_with_hashes_and_the_secret(tmp_path, dropped, secret, plies):
    match = Match(Flashlights(), seed=1)
    match.play("hide 0")  # the fourth ply, which six of chance's follow
    if secret:
        (tmp_path / "match.jsonl.secret").write_text(match.dice.secret)
    [report] = audit(written(tmp_path, without(match.entries[:5], dropped)))
    assert (report.verdict, report.plies) == ("ok", plies)
