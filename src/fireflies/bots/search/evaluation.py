"""How good a position looks without searching: a weighted sum of each side's features.

Nearly all features are read from the moves that the side has. So a Firefly counts for what its rule
set says that it can do here, whoever wrote that: fill a gap, cover a Queen, send a piece to one
Queen or away from the other, or fill two gaps at once.

*Gaps* are the empty cells round the other side's Queen, and *besiegers* are the side's pieces round
her. A piece is *free* if it can move and is no besieger; with ten moves or more it is a *roamer*.
"""

# Compiled by mypyc.

from typing import Final

from fireflies.bots.search.moves import Side, distances_from, gaps_around
from fireflies.bots.search.tree import Tree
from fireflies.bots.search.weights import TEMPO, WEIGHTS
from fireflies.hive.engine.grid import Cells, around, each, ring, sides, spread
from fireflies.hive.engine.layout import find_uncovered, hand_of, spots_of
from fireflies.hive.options import Rules
from fireflies.hive.pieces import PIECES, WHITE, Bug, Piece
from fireflies.hive.state import HiveState

_KINDS: Final = (
    *(bug.name.lower() for bug in Bug),
    "climbing_firefly",
    "sending_firefly",
    "sharing_firefly",
)
NAMES: Final = (
    *(f"free_{kind}" for kind in _KINDS),
    *(f"held_{kind}" for kind in _KINDS),
    # The other Queen
    "one_gap",
    "two_gaps",
    "three_gaps",
    "four_gaps",
    "five_gaps",
    "shut_gaps",  # of the last three, those that no piece can slide into
    "besiegers",
    "loose_besiegers",  # those that can move
    "covers_queen",
    "held_over_queen",  # pieces in hand, up to three, while she is covered
    "traps_queen",  # she has three gaps or fewer, and neither she nor a neighbour can leave
    "short_of_pieces",  # the gaps that the free pieces and those in hand are too few for
    # What it can do to her now
    "fillers",  # free pieces that can reach a gap
    "spare_fillers",  # those of them that pin nothing
    "fillable",  # the gaps that the fillers and the powers can fill, one each
    "fillable_of_three",
    "fillable_of_two",
    "fillable_of_one",
    "can_fill_all",
    "can_enter_in_gap",
    "can_cover_queen",
    "sends_to_gaps",  # the other side's pieces, by a power
    "can_send_queen",
    "can_share_into_gap",
    "can_share_into_two",
    # What it has to bring
    "moves",  # up to six a piece
    "first_free",  # free pieces, up to three
    "roamers",
    "has_roamer",
    "entries",  # cells to place on, up to four
    "stranded",  # pieces in hand, where there is no such cell
    "on_top",
    "climbers_nearness",  # for each, how many of the four rings round the other Queen it is within
    "walkers_nearness",  # the same for the other free pieces, but for roamers
    "can_share",
    "sends",  # the other side's pieces that a power can move
    # Pins: a piece pins the other side's if that is all that it touches
    "pinning_roamers",
    "pinning_others",
    "can_pin_roamer",  # with a free piece that pins nothing yet
    "can_pin_climber",
    "can_pin_queen",
    # Its own Queen, who is *pressed* with three neighbours or more, and *in danger* with four
    "can_flee",
    "can_flee_pressed",
    "can_flee_in_danger",
    "leavers",  # its pieces that can leave her side
    "leavers_pressed",
    "leavers_in_danger",
    "held_in_danger",
    "sends_from_queen",  # the other side's pieces on or round her, by a power
    "covers_own_queen",
    "pillbug_guard",
    "pillbug_guard_pressed",
    "pillbug_can_enter",  # beside her
    "sender_guard",  # a Firefly that can send pieces is within two cells of her
    "sender_guard_against_climber",  # and so is a climber of the other side's
)

_MOVER: Final = {name: weights[0] for name, weights in WEIGHTS.items()}
_WAITER: Final = {name: weights[1] for name, weights in WEIGHTS.items()}

_FREE: Final = list(NAMES[: len(_KINDS)])
_HELD: Final = list(NAMES[len(_KINDS) : 2 * len(_KINDS)])
_GAPS: Final = ["", "one_gap", "two_gaps", "three_gaps", "four_gaps", "five_gaps"]
_FILLABLE: Final = ["", "fillable_of_one", "fillable_of_two", "fillable_of_three"]
_KIND_OF_SLOT: Final = [list(Bug).index(piece.bug) for piece in PIECES[WHITE]]
_FIREFLY_KIND: Final = _KINDS.index("firefly")
_CLIMBING: Final = _KINDS.index("climbing_firefly")
_SENDING: Final = _KINDS.index("sending_firefly")
_SHARING: Final = _KINDS.index("sharing_firefly")
_QUEEN_SLOT: Final = Piece.wQ._slot
_PILLBUG_SLOT: Final = Piece.wP._slot
_FIREFLY_SLOTS: Final = [piece._slot for piece in PIECES[WHITE] if piece.bug is Bug.FIREFLY]

_bit_count: Final = int.bit_count  # compiled code calls this faster than the method


class Tally:
    """The weighted sum of one side's features."""

    __slots__ = ("_weights", "total")

    def __init__(self, weights: dict[str, int]) -> None:
        self._weights = weights
        self.total = 0

    def add(self, feature: str, count: int = 1) -> None:
        """Count a feature."""
        if count:
            self.total += self._weights[feature] * count


class Counts(Tally):
    """The features themselves, for fitting the weights."""

    __slots__ = ("counts",)

    def __init__(self) -> None:
        super().__init__({})
        self.counts = dict.fromkeys(NAMES, 0)

    def add(self, feature: str, count: int = 1) -> None:
        self.counts[feature] += count


def evaluate(tree: Tree, state: HiveState, mover: Side) -> int:
    """The value of a position to the side to move. Each 200 multiplies its odds of winning by e."""
    own, other = Tally(_MOVER), Tally(_WAITER)
    _judge(mover, own, tree.waiter(state, mover), other)
    return TEMPO + own.total - other.total


def counts(tree: Tree, state: HiveState, mover: Side) -> list[int]:
    """What the weights multiply: a 1 for having the move, the mover's counts and the waiter's."""
    own, other = Counts(), Counts()
    _judge(mover, own, tree.waiter(state, mover), other)
    return [1, *own.counts.values(), *other.counts.values()]


def _judge(mover: Side, own: Tally, waiter: Side, other: Tally) -> None:
    """Count the features of both sides."""
    firefly, tips = _firefly_kind(mover.rules), _with_one_neighbour(mover.board.occupied)
    first, second = Forces(mover, own, firefly, tips), Forces(waiter, other, firefly, tips)
    first.judge_against(second)
    second.judge_against(first)


def _firefly_kind(rules: Rules) -> int:
    """The index in `_KINDS` of a rule set's Firefly, by what it can do."""
    if not rules.grounded >> _FIREFLY_SLOTS[0] & 1:
        return _CLIMBING
    if rules.abilities.sends:
        return _SENDING
    return _SHARING if rules.abilities.shares else _FIREFLY_KIND


def _with_one_neighbour(hive: Cells) -> Cells:
    """The cells, empty or not, that touch exactly one of the hive's."""
    a, b, c, d, e, f = sides(hive)
    ab, cd, ef = a | b, c | d, e | f
    most = ab | cd
    return (most | ef) ^ (a & b | c & d | e & f | ab & cd | most & ef)


class Forces:
    """What one side's pieces can do. Making it counts the features of the single pieces.

    Args:
        firefly: The index of its Fireflies in `_KINDS`.
        tips: The cells that touch exactly one piece.
    """

    __slots__ = (
        "_can_cover",
        "_can_send_queen",
        "_entries",
        "_fillers",
        "_firefly",
        "_free",
        "_gaps",
        "_held",
        "_pinners",
        "_reach",
        "_side",
        "_spare_reach",
        "_tally",
        "_tips",
        "can_flee",
        "climbers",
        "is_climber_near",
        "leavers",
        "roamers",
    )

    def __init__(self, side: Side, tally: Tally, firefly: int, tips: Cells) -> None:
        self._side, self._tally, self._firefly, self._tips = side, tally, firefly, tips
        board = side.board
        self._gaps = gaps_around(board, side.other_queen)
        self._pinners = tips & board.friends & spread(board.occupied ^ board.friends)
        self._entries: Cells = 0  # where it may place
        self._reach: Cells = 0  # the gaps that it can fill
        self._spare_reach: Cells = 0  # where the free pieces that pin nothing can go
        self.roamers: Cells = 0
        self.climbers: Cells = 0
        self._free = self._fillers = self.leavers = 0
        self._can_cover = self._can_send_queen = self.can_flee = self.is_climber_near = False

        hand = hand_of(side.layout, board.seat).mask
        self._held = 0
        for slot in range(len(_KIND_OF_SLOT)):
            if hand >> slot & 1:
                tally.add(_HELD[self._kind(slot)])
                self._held += 1
        self._count_pieces()

    def _kind(self, slot: int) -> int:
        kind = _KIND_OF_SLOT[slot]
        return self._firefly if kind == _FIREFLY_KIND else kind

    def _count_pieces(self) -> None:
        side, tally = self._side, self._tally
        board, spots = side.board, spots_of(side.layout, side.board.seat)
        from_own, from_other = distances_from(side.queen), distances_from(side.other_queen)
        for piece, cells in side.targets.items():
            if not cells:
                continue
            if piece.seat != board.seat:
                self._count_sent(find_uncovered(side.layout, piece), cells)
                continue
            slot = piece._slot
            start = spots[slot]
            if not start:
                self._entries = cells
                continue
            at, is_on_top = start.bit_length(), bool(board.stacked and start & board.stacked)
            climbs = is_on_top or bool(cells & board.occupied)
            if climbs and cells & side.other_queen:
                self._can_cover = True
            if slot == _QUEEN_SLOT:
                self.can_flee = True
            elif from_own[at] == 1 and not is_on_top and cells & ring(side.queen) != cells:
                self.leavers += 1
            if from_other[at] == 1 and not is_on_top:
                tally.add("loose_besiegers")
            else:
                tally.add(_FREE[self._kind(slot)])
                self._count_free(start, cells, climbs, from_other[at])

    def _count_free(self, start: Cells, cells: Cells, climbs: bool, distance: int) -> None:
        """Count a free piece, which is at some distance from the other Queen."""
        tally, choices = self._tally, _bit_count(cells)
        pins, nearness = bool(self._pinners and start & self._pinners), min(5 - distance, 4)
        self._free += 1
        tally.add("moves", min(choices, 6))
        if choices >= 10:
            self.roamers |= start
            tally.add("roamers")
        if climbs:
            self.climbers |= start
            self.is_climber_near = self.is_climber_near or distance <= 2
            tally.add("climbers_nearness", nearness)
        elif choices < 10:
            tally.add("walkers_nearness", nearness)
        if pins:
            tally.add("pinning_roamers" if choices >= 10 else "pinning_others")
        else:
            self._spare_reach |= cells
        if reached := cells & self._gaps:
            self._fillers += 1
            self._reach |= reached
            tally.add("fillers")
            tally.add("spare_fillers", not pins)

    def _count_sent(self, start: Cells, cells: Cells) -> None:
        """Count a piece of the other side's that a power can move."""
        side, tally, at = self._side, self._tally, start.bit_length()
        tally.add("sends")
        if start == side.other_queen:
            self._can_send_queen = True
        elif reached := cells & self._gaps:
            if distances_from(side.other_queen)[at] != 1 or start & side.board.stacked:
                self._fillers += 1
                self._reach |= reached
                tally.add("sends_to_gaps")
        tally.add("sends_from_queen", distances_from(side.queen)[at] <= 1)

    def judge_against(self, other: "Forces") -> None:
        """Count the features of the side as a whole."""
        side, tally, entries = self._side, self._tally, self._entries
        board = side.board
        tally.add("first_free", min(self._free, 3))
        tally.add("has_roamer", self.roamers != 0)
        tally.add("can_share", len(side.shared) > 0)
        if entries:
            tally.add("entries", min(_bit_count(entries), 4))
        else:
            tally.add("stranded", self._held)
        if board.stacked:
            tally.add("on_top", _bit_count(board.stacked & board.friends))
        if pins := self._spare_reach & self._tips:
            pinned = spread(pins ^ (pins & board.occupied))
            tally.add("can_pin_roamer", pinned & other.roamers != 0)
            tally.add("can_pin_climber", pinned & other.climbers != 0)
            tally.add("can_pin_queen", other.can_flee and pinned & side.other_queen != 0)
        if side.other_queen:
            self._judge_attack(other)
        if side.queen:
            self._judge_defence(other)

    def _judge_attack(self, other: "Forces") -> None:
        side, tally, gaps = self._side, self._tally, self._gaps
        board, queen, left = side.board, side.other_queen, _bit_count(gaps)
        if 0 < left < 6:
            tally.add(_GAPS[left])
        tally.add("besiegers", len(around(board.friends, queen)))
        if board.stacked and queen & board.stacked & board.friends:
            tally.add("covers_queen")
            tally.add("held_over_queen", min(self._held, 3))
        tally.add("short_of_pieces", max(left - self._free - self._held, 0))

        fillable = min(self._fillers, _bit_count(self._reach)) if self._fillers else 0
        tally.add("fillable", fillable)
        tally.add("can_fill_all", 1 < left == fillable)
        if 0 < left <= 3:
            tally.add(_FILLABLE[left], fillable)
            tally.add("traps_queen", not other.can_flee and not other.leavers)
            for gap in each(gaps):
                tally.add("shut_gaps", len(around(board.occupied, gap)) > 4)
        tally.add("can_enter_in_gap", self._entries & gaps != 0)
        tally.add("can_cover_queen", self._can_cover)
        tally.add("can_send_queen", self._can_send_queen)
        shared = side.most_shared_into(gaps)
        tally.add("can_share_into_gap", shared > 0)
        tally.add("can_share_into_two", shared > 1)

    def _judge_defence(self, other: "Forces") -> None:
        side, tally = self._side, self._tally
        board, queen, spots = side.board, side.queen, spots_of(side.layout, side.board.seat)
        neighbours, distances = len(around(board.occupied, queen)), distances_from(queen)
        pillbug = spots[_PILLBUG_SLOT]
        is_guarded = distances[pillbug.bit_length()] == 1 and not pillbug & board.stacked
        tally.add("can_flee", self.can_flee)
        tally.add("leavers", self.leavers)
        tally.add("pillbug_guard", is_guarded)
        if neighbours >= 3:
            tally.add("can_flee_pressed", self.can_flee)
            tally.add("leavers_pressed", self.leavers)
            tally.add("pillbug_guard_pressed", is_guarded)
        if neighbours >= 4:
            tally.add("can_flee_in_danger", self.can_flee)
            tally.add("leavers_in_danger", self.leavers)
            tally.add("held_in_danger", self._held)
        if board.stacked and queen & board.stacked & board.friends:
            tally.add("covers_own_queen")
        if hand_of(side.layout, board.seat).mask >> _PILLBUG_SLOT & 1:
            tally.add("pillbug_can_enter", self._entries & ring(queen) != 0)
        if side.rules.abilities.sends:
            for slot in _FIREFLY_SLOTS:
                if distances[spots[slot].bit_length()] <= 2:
                    tally.add("sender_guard")
                    tally.add("sender_guard_against_climber", other.is_climber_near)
                    break
