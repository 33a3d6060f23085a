"""The timeline is the same for a match and for each record of it."""

import pytest

from fireflies import Clock, Hive, Match, Result
from fireflies.core.sight import Sight
from fireflies.formats import write
from fireflies.formats.record import timeline_of
from fireflies.formats.timeline import Annotation
from tests.formats.samples import MOVES, SAMPLES, played, record

GAME = Hive("MLP", None)


@pytest.mark.parametrize("format", SAMPLES)
def test_every_format_gives_the_plies_and_frames_of_the_match(format):
    match = played(GAME, MOVES, players=None if format == "uhp" else ["José", "Zoë"])
    timeline, sight = timeline_of(record(SAMPLES[format])), Sight(GAME, 0)
    assert (timeline.plies, timeline.result) == (list(match.plies), match.result)
    frames = [frame for item in timeline.items for frame in timeline.frames_of(item, sight)]
    assert frames == list(match.frames(0))


def test_a_match_and_its_log_tell_of_undos_offers_and_the_ending():
    match = Match(GAME, clock=Clock(60), now=lambda: 0, meta={"comment": "A lesson."})
    match.play("wG1", meta={"marks": ["?"]})
    match.undo()
    match.play("wS1", meta={"comment": "Better.", "other": 1})
    match.offer("draw", 0)
    match.resign(1)
    for timeline in timeline_of(match), timeline_of(record(write(match, "log"))):
        assert [(item.number, item.text, item.undone) for item in timeline.items] == [
            (1, "wG1", True),
            (0, "", False),
            (1, "wS1", False),
            (1, "", False),
            (1, "", False),
        ]
        assert timeline.items[0].annotation == Annotation(marks=("?",), clock=60)
        assert timeline.items[2].annotation == Annotation("Better.", clock=60)
        assert (timeline.annotation.comment, timeline.meta) == ("A lesson.", {})
        assert [ply.text for ply in timeline.plies] == ["wS1"]
        assert timeline.result == Result((0,), "resignation")


def test_side_lines_and_the_moves_after_an_illegal_one():
    moves = "1. ws1 2. bS1 wS1- (2. bG1 wS1- (2. bA1 wS1-) 3. wQ bG1-) 3. wQ bS1- 4. bQ wQ-"
    timeline = timeline_of(record(f'[GameType "Base"]\n{moves}'))
    first, second, illegal, after = timeline.items
    assert (first.text, first.spelling) == ("wS1", "ws1")
    assert [[(item.text, item.unplayed) for item in line] for line in second.side_lines] == [
        [("bG1 wS1-", False), ("wQ bG1-", True)],
        [("bA1 wS1-", False)],
    ]
    assert (illegal.number, illegal.refused.refusal.clause) == (3, "H2")
    assert (after.number, after.unplayed, after.refused) == (4, True, None)
    assert timeline.frames_of(illegal, Sight(GAME, 0)) == ()
