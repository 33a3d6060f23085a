"""Short games of Hive, after which White has a certain move."""

from fireflies import Hive
from fireflies.hive import Setup


def after(game, moves):
    return game, moves.split(";")


# wF1 can attract wB2 from (0, 0) to (-1, 1), and can also slide there itself.
ATTRACTION = after(
    Hive(firefly="diagram"),
    r"wS1;bF1 \wS1;wB1 wS1\;bS1 bF1/;wB2 /wS1;bF2 -bS1;wQ wB1/;bQ \bS1;wF1 wB2\;bA1 \bQ;"
    r"wG1 wB1\;bG1 bA1/;wB2 wS1;bA2 /bF2",
)
# wM at (1, 0) can attract wB1 from (1, 1) onto itself, and can also climb onto it.
MOSQUITO = after(
    Hive(firefly="diagram", expansions="M"),
    r"wF1;bG1 \wF1;wB1 wF1-;bA1 bG1/;wF2 wB1\;bQ bA1-;wQ /wF1;bF1 \bA1;wS1 wF1\;bF2 bQ-;"
    r"wB1 wF2;bA2 /bF1;wM \wB1;bG2 bF1/",
)
# wF1 to (0, 1) is half of a move whose other half is wF2 to (2, -1) or (3, -3).
SHARING = after(
    Hive(firefly="alternative"),
    r"wB1;bF1 -wB1;wF1 wB1-;bF2 /bF1;wS1 \wF1;bS1 -bF2;wQ wS1/;bQ bF2\;wF2 wQ-;bB1 /bQ",
)
# wF1 can climb to (0, -1), (0, 0), (0, 1) or (-1, 2).
CLIMBING = after(
    Hive(firefly="written"),
    r"wB1;bA1 \wB1;wQ wB1\;bB1 -bA1;wS1 /wQ;bG1 \bB1;wF1 wQ/;bQ \bA1",
)
# wP at the origin can throw bS1 to (0, -1), (1, 0), (-1, 1) or (0, 1).
THROWING = after(
    Hive(firefly=None, expansions="P"),
    r"wP;bS1 wP/;wB1 -wP;bP \bS1;wG1 wB1\;bQ \bP;wQ -wB1;bQ -bP;wG1 /bQ;bA1 bP/",
)
# The lower wF could attract the black Beetle, had that not just moved.
RESTING_TARGET = "Base-F_F2-a1.Qqxb1zs1.F1_w"
# wP is pinned and may throw wQ or bS1, but bA1 is pinned too.
PINNED_TARGET = Setup({(0, 0): "wP", (-1, 0): "wQ", (1, 0): "bA1", (2, 0): "bQ", (0, 1): "bS1"})
# White's only piece on the table is pinned between two of Black's.
NO_MOVE = "Base_qQa1_w5"
# White walls in its own Queen, and Black's Ant closes the ring.
SHORT_GAME = [
    ("wS1", (0, 0)),
    ("bS1", (1, 0)),
    ("wQ", (-1, 0)),
    ("bQ", (2, 0)),
    ("wB1", (-1, 1)),
    ("bA1", (3, 0)),
    ("wB2", (0, -1)),
    ("bA2", (2, 1)),
    ("wG1", (-1, -1)),
    ("bG1", (2, -1)),
    ("wG2", (-2, 1)),
    ("bA1", (-2, 0)),
]
