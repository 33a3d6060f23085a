"""The timeline is the same for a match and for each record of it."""

import pytest

from fireflies import Clock, Hive, Match, Result
from fireflies.core.sight import Sight
from fireflies.formats import write
from fireflies.formats.record import timeline_of
from fireflies.formats.timeline import Annotation
from fireflies.hive import Move
from fireflies.log import Finding
from tests.formats.samples import MOVES, OPENING, SAMPLES, game_string, played, record, sgf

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


def test_a_side_line_keeps_its_illegal_move_and_those_after_it():
    found = record('[GameType "Base"]\n1. wS1 2. bS1 wS1- 3. wQ -wS1 (3. wa2 bS1- 4. bQ wA2-)')
    [[illegal, after]] = timeline_of(found).items[2].side_lines
    refused = illegal.refused
    assert (refused.ply, refused.text, refused.action) == (3, "wa2 bS1-", Move("wA1", (2, 0)))
    assert (illegal.number, after.number, after.spelling, after.refused) == (3, 4, "bQ wA2-", None)


def test_a_side_line_of_a_side_lines_first_move_stands_beside_it_and_is_checked():
    found = record('[GameType "Base"]\n1. wS1\n(1. wG2\n(1. wX1))\n')
    [[renumbered], [garbled]] = timeline_of(found).items[0].side_lines
    assert (renumbered.text, renumbered.side_lines, garbled.text) == ("wG1", (), "wX1")
    first, second = found.report.notes
    said = "in a side line, wG2 was placed out of number order, and is called wG1 here"
    assert first == Finding(1, 3, "H3", said)
    assert (second.ply, second.line, second.clause) == (1, 4, "format")
    assert second.message.startswith("in a side line, 'wX1' is no Hive move")


@pytest.mark.parametrize(
    ("written", "text", "spelling"),
    [
        (game_string(["wM ."]), "wM", "wM ."),
        (sgf(*OPENING[:2], "0 movedone W wQ P 13 bS1-"), "wQ bS1-", "wQ bS1-"),
    ],
    ids=["uhp", "sgf"],
)
def test_an_illegal_move_has_a_text_and_a_spelling(written, text, spelling):
    illegal = timeline_of(record(written)).items[-1]
    assert (illegal.unplayed, illegal.text, illegal.spelling) == (True, text, spelling)
