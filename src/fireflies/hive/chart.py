"""The chart of Hive. Each side walks it on its own."""

from enum import StrEnum
from typing import Final

from fireflies.core.chart import Chart


class HiveStep(StrEnum):
    """Where a side is in the game."""

    FIRST = "opening.first"
    FREE = "opening.free"
    QUEEN = "opening.queen"
    PLAY = "play"
    OVER = "over"


CHART = Chart(
    HiveStep,
    HiveStep.FIRST,
    [
        (HiveStep.FIRST, "take_turn", HiveStep.FREE),
        (HiveStep.FREE, "take_turn", HiveStep.FREE),
        (HiveStep.FREE, "queen_due", HiveStep.QUEEN),  # H5
        (HiveStep.QUEEN, "queen_due", HiveStep.QUEEN),  # it had nowhere to place, and passed
        ("opening", "place_queen", HiveStep.PLAY),
        (HiveStep.PLAY, "take_turn", HiveStep.PLAY),
        # No game ends earlier: a Queen is surrounded by six, and H21 needs turns that place none.
        (HiveStep.QUEEN, "end", HiveStep.OVER),
        (HiveStep.PLAY, "end", HiveStep.OVER),
    ],
)

END: Final = "end"
"""The trigger that both sides take when a game ends."""


def trigger_of_turn(step: HiveStep, turn: int, queen_is_down: bool) -> str:
    """The trigger that a side's turn fires. Its Queen is due on the fourth turn (H5)."""
    if step is HiveStep.PLAY:
        return "take_turn"
    if queen_is_down:
        return "place_queen"
    return "queen_due" if turn >= 3 else "take_turn"


def step_after_turns(turns: int, queen_is_down: bool) -> HiveStep:
    """The step of a side that has taken some turns, in a game that is not over."""
    step = CHART.initial
    for turn in range(1, min(turns, 3) + 1):
        step = CHART.after(step, trigger_of_turn(step, turn, queen_is_down))
    return step
