"""A match of a game at a real table: its dice are outside, and any slip can be taken back."""

import pytest

from fireflies import InvalidValue, Match, audit
from fireflies.flashlights import Scoresheet
from fireflies.log import Dice
from tests.log.helpers import audited, forged, raises
from tests.log.signed import ANN, play_to


@pytest.mark.parametrize("keywords", [{}, {"dice": "outside"}])
def test_its_dice_are_outside(keywords):
    match = Match(Scoresheet(), **keywords)
    assert (match.revision, match.actor, match.dice) == (0, "chance", None)
    assert match.entries[0]["dice"] == {"source": "outside"}


@pytest.mark.parametrize("keywords", [{"seed": 0}, {"dice": Dice()}, {"nonces": ["ann", "bo"]}])
def test_it_takes_none_of_ours(keywords):
    error = raises(InvalidValue, Match, Scoresheet(), **keywords)
    assert error.endswith("a real table, so it takes no seed, dice or nonces")


def test_its_log_cannot_claim_committed_dice(tmp_path):
    [header] = Match(Scoresheet()).entries
    header["dice"] = {"source": "committed", "commitment": Dice().commitment, "nonces": []}
    assert forged(tmp_path, [header])[:3] == ("unreadable", None, 1)


def test_every_entry_is_undone_with_no_force_and_no_note(tmp_path):
    with Match(game := Scoresheet(track=1), log=(log := tmp_path / "log")) as match:
        states = [ply.before for ply in play_to(match, 500).plies]
    assert match.result
    with Match.load(log, append=True) as match:
        for state in reversed(states):
            [item] = match.undo()
            assert (match.state, item.events[0].forced) == (state, False)
    [report] = audit(log)
    assert (report.verdict, report.notes, match.state) == ("ok", (), game.start())


def test_with_signers_an_undo_is_still_the_host_s_word(tmp_path):
    match = Match(Scoresheet(), signers=[ANN, None])
    match.play("roll 1")
    match.undo()
    assert [note.clause for note in audited(tmp_path, match.entries).notes] == ["signature"]
