"""Every sentence of a review, as a template for `str.format`, so that each can be translated."""

from collections.abc import Mapping
from typing import Final

from attrs import frozen

SENTENCES: Final = {
    # What is proved, or has happened
    "loses_now": "This surrounds {side}'s own Queen.",
    "loses_now.house_rule": "This loses the game at once.",
    "draws_now": "This draws the game, when {side} stood better.",
    "allows_win.now": "This leaves {side}'s Queen open: {reply} surrounds her.",
    "allows_win": (
        "This leaves {side}'s Queen open: {other} surrounds her by force in {plies} plies, "
        "starting with {reply}."
    ),
    "allows_win.house_rule": "This lets {other} win by force, starting with {reply}.",
    "hastens_loss": "{side} was lost already, but {best} would have held out for {plies} plies.",
    "misses_win.now": "{side} could have won at once, with {best}.",
    "misses_win": "{side} had a forced win in {plies} plies, starting with {best}.",
    "delays_win": "This still wins by force, but in {plies} plies.",
    # What the move does, and the better one does not
    "fills_own_gap": "This crowds {side}'s own Queen ({filled} of 6 cells filled).",
    "opens_gap": "This gives {other}'s Queen more room ({filled} of 6 cells filled).",
    "frees": "This frees {other}'s {bug} {piece}, which was pinned.",
    "uncovers": "This frees {other}'s {bug} {piece}, which was covered.",
    "pins_own": "This pins {side}'s own {bug} {piece}.",
    # What the reply does
    "queen_covered": "This lets {reply} cover {side}'s Queen.",
    "queen_escapes": "This lets {other}'s Queen get away, with {reply}.",
    "queen_pressed": "This lets {reply} close in on {side}'s Queen ({filled} of 6 cells filled).",
    "gets_pinned": "This lets {reply} pin {side}'s {bug} {piece}.",
    "gets_covered": "This lets {reply} cover {side}'s {bug} {piece}.",
    # What the better move does
    "could_cover_queen": "{best} would have covered {other}'s Queen.",
    "could_pin": "{best} would have pinned {other}'s {bug} {piece}.",
    "could_cover": "{best} would have covered {other}'s {bug} {piece}.",
    "could_free": "{best} would have freed {side}'s {bug} {piece}.",
    "could_relieve": "{best} would have given {side}'s Queen room ({filled} of 6 cells filled).",
    "could_press": "{best} would have closed in on {other}'s Queen ({filled} of 6 cells filled).",
    "could_develop": "{best} would have brought a new piece into play.",
    "could_keep_mobile": "{best} would have left {more} of {side}'s pieces free, not {fewer}.",
    # The better move, and what is at stake
    "better": "{best} was better.",
    "cost": "The cost is about {percent}% of a win.",
    # Of the whole game
    "illegal": "The review ends here, since ply {ply}, {move}, is illegal: {reason}.",
}
"""`side` made the move and `other` is its opponent. `best` is the better move, and `reply` the
best answer that was found to the move. `filled` counts the occupied cells round a Queen."""


@frozen
class Sentence:
    """A key of `SENTENCES`, with what fills its template."""

    key: str
    params: Mapping[str, object]

    def __str__(self) -> str:
        return SENTENCES[self.key].format(**self.params)
