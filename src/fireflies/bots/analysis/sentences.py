"""Every sentence of a review."""

from typing import Final

from fireflies.core.phrases import phrase, plural

SENTENCES: Final = {
    # What is proved, or has happened
    "loses_now": phrase("This surrounds {side}'s own Queen."),
    "loses_now.house_rule": phrase("This loses the game at once."),
    "draws_now": phrase("This draws the game, when {side} stood better."),
    "allows_win.now": phrase("This leaves {side}'s Queen open: {reply} surrounds her."),
    "allows_win": plural(
        "This leaves {side}'s Queen open: {other} surrounds her by force in {count} ply, "
        "starting with {reply}.",
        "This leaves {side}'s Queen open: {other} surrounds her by force in {count} plies, "
        "starting with {reply}.",
    ),
    "allows_win.house_rule": phrase("This lets {other} win by force, starting with {reply}."),
    "hastens_loss": plural(
        "{side} was lost already, but {best} would have held out for {count} ply.",
        "{side} was lost already, but {best} would have held out for {count} plies.",
    ),
    "misses_win.now": phrase("{side} could have won at once, with {best}."),
    "misses_win": plural(
        "{side} had a forced win in {count} ply, starting with {best}.",
        "{side} had a forced win in {count} plies, starting with {best}.",
    ),
    "delays_win": plural(
        "This still wins by force, but in {count} ply.",
        "This still wins by force, but in {count} plies.",
    ),
    # What the move does, and the better one does not
    "fills_own_gap": phrase("This crowds {side}'s own Queen ({filled} of 6 cells filled)."),
    "opens_gap": phrase("This gives {other}'s Queen more room ({filled} of 6 cells filled)."),
    "frees": phrase("This frees {other}'s {bug} {piece}, which was pinned."),
    "uncovers": phrase("This frees {other}'s {bug} {piece}, which was covered."),
    "pins_own": phrase("This pins {side}'s own {bug} {piece}."),
    # What the reply does
    "queen_covered": phrase("This lets {reply} cover {side}'s Queen."),
    "queen_escapes": phrase("This lets {other}'s Queen get away, with {reply}."),
    "queen_pressed": phrase(
        "This lets {reply} close in on {side}'s Queen ({filled} of 6 cells filled)."
    ),
    "gets_pinned": phrase("This lets {reply} pin {side}'s {bug} {piece}."),
    "gets_covered": phrase("This lets {reply} cover {side}'s {bug} {piece}."),
    # What the better move does
    "could_cover_queen": phrase("{best} would have covered {other}'s Queen."),
    "could_pin": phrase("{best} would have pinned {other}'s {bug} {piece}."),
    "could_cover": phrase("{best} would have covered {other}'s {bug} {piece}."),
    "could_free": phrase("{best} would have freed {side}'s {bug} {piece}."),
    "could_relieve": phrase(
        "{best} would have given {side}'s Queen room ({filled} of 6 cells filled)."
    ),
    "could_press": phrase(
        "{best} would have closed in on {other}'s Queen ({filled} of 6 cells filled)."
    ),
    "could_develop": phrase("{best} would have brought a new piece into play."),
    "could_keep_mobile": phrase(
        "{best} would have left {more} of {side}'s pieces free, not {fewer}."
    ),
    # The better move, and what is at stake
    "better": phrase("{best} was better."),
    "cost": phrase("The cost is about {percent} of a win."),
    # Of the whole game
    "illegal": phrase("The review ends here, since ply {ply}, {move}, is illegal: {reason}."),
}
"""`side` made the move and `other` is its opponent. `best` is the better move, and `reply` the
best answer that was found to the move. `filled` counts the occupied cells round a Queen, and
`count` the plies."""
