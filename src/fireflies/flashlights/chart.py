"""The chart of Flashlights & Fireflies: a round is Hide, Catch, Shine, Sneak (R1)."""

from enum import StrEnum

from fireflies.core.chart import Chart


class FlashlightsStep(StrEnum):
    """Where a game is. A state never waits at `SNEAK`."""

    HIDE_DRAW = "hide.draw"
    HIDE_CHOOSE = "hide.choose"
    HIDE_MIX = "hide.mix"
    CATCH_ROLL = "catch.roll"
    CATCH_DRAW = "catch.draw"
    CATCH_DISCARD = "catch.discard"
    SHINE_AIM = "shine.aim"
    SHINE_PICK = "shine.pick"
    SHINE_REVEAL = "shine.reveal"
    SNEAK = "sneak"
    CONTEST_DRAW = "contest.draw"
    OVER = "over"


Step = FlashlightsStep

EDGES = (
    (Step.HIDE_DRAW, "draw", Step.HIDE_DRAW),
    (Step.HIDE_DRAW, "drawn", Step.HIDE_CHOOSE),
    (Step.HIDE_CHOOSE, "hide", Step.HIDE_MIX),
    (Step.HIDE_MIX, "lay", Step.HIDE_MIX),
    (Step.HIDE_MIX, "next_player", "hide"),
    (Step.HIDE_MIX, "next_phase", "catch"),
    (Step.CATCH_ROLL, "roll", Step.CATCH_DRAW),
    (Step.CATCH_DRAW, "catch", Step.CATCH_DRAW),
    (Step.CATCH_DRAW, "drawn", Step.CATCH_DISCARD),
    (Step.CATCH_DISCARD, "discard", Step.CATCH_DISCARD),
    (Step.CATCH_DISCARD, "next_player", "catch"),
    (Step.CATCH_DISCARD, "next_phase", "shine"),
    (Step.SHINE_AIM, "aim", Step.SHINE_AIM),
    (Step.SHINE_AIM, "shine", Step.SHINE_PICK),
    (Step.SHINE_AIM, "skip", Step.SHINE_PICK),
    (Step.SHINE_PICK, "seek", Step.SHINE_REVEAL),
    (Step.SHINE_PICK, "next_player", "shine"),
    (Step.SHINE_PICK, "next_phase", Step.SNEAK),
    (Step.SHINE_REVEAL, "keep_looking", Step.SHINE_REVEAL),
    (Step.SHINE_REVEAL, "spent", Step.SHINE_PICK),
    (Step.SHINE_REVEAL, "found", Step.SHINE_PICK),
    (Step.SHINE_REVEAL, "scared", Step.SHINE_PICK),
    (Step.SNEAK, "new_round", "hide"),
    (Step.SNEAK, "tie", "contest"),
    (Step.SNEAK, "win", Step.OVER),
    (Step.CONTEST_DRAW, "catch", Step.CONTEST_DRAW),
    (Step.CONTEST_DRAW, "tie", Step.CONTEST_DRAW),
    (Step.CONTEST_DRAW, "win", Step.OVER),
)

CHART = Chart(Step, Step.HIDE_DRAW, EDGES)
