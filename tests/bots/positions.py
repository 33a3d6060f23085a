"""Games for the tests of analyses and reviews."""

from fireflies import Match
from fireflies.hive import Setup

# Black's Queen has one gap, to the east, and White's Ant can reach it. Black's Ant can pin that.
OPEN_QUEEN = Setup(
    {
        (0, 0): "bQ",
        (1, -1): "bS1",
        (0, -1): "wQ",
        (-1, 1): "bS2",
        (0, 1): "bG1",
        (-1, 0): "wS1",
        (0, -2): "wA1",
        (-1, 2): "bA1",
    },
    to_move=1,
)


def match_of(game, *moves):
    match = Match(game)
    for move in moves:
        match.play(move)
    return match


# White has two Ants for two gaps, and Black can only bring in pieces far from them.
WIN_IN_THREE = {
    (0, 0): "bQ wB1",
    (1, -1): "wS1",
    (0, -1): "wQ",
    (-1, 0): "wS2",
    (-1, 1): "wG1",
    (0, -2): "wA1",
    (1, -3): "wA2",
    (-2, 0): "wG2",
    (-3, 0): "bS1",
}
