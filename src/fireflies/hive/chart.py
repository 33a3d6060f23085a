"""The chart of Hive. Each side walks it on its own."""

from enum import StrEnum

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
        (HiveStep.QUEEN, "end", HiveStep.OVER),
        (HiveStep.PLAY, "end", HiveStep.OVER),
    ],
)


def opening_trigger(queen_is_down: bool, turns_taken: int) -> str:
    """The trigger for a turn in the opening: the Queen is due on the fourth (H5)."""
    if queen_is_down:
        return "place_queen"
    return "queen_due" if turns_taken >= 3 else "take_turn"
