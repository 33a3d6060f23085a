"""Hive as seeds/hive.md reads: a dict of stacks, plain and slow, sharing no code with the engine.

A piece is its name. An action is a sorted tuple of (piece, cell) pairs: none for a pass, one for
a move, two for a shared move.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def neighbours(cell):
    q, r = cell
    return [(q + dq, r + dr) for dq, dr in AROUND]


def distance(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def flanks(a, b):
    index = AROUND.index((b[0] - a[0], b[1] - a[1]))
    return [(a[0] + dq, a[1] + dr) for dq, dr in (AROUND[index - 1], AROUND[index - 5])]


def lifted(stacks, cell):
    rest = dict(stacks)
    if below := rest.pop(cell)[:-1]:
        rest[cell] = below
    return rest


def dropped(stacks, piece, cell):
    return {**stacks, cell: (*stacks.get(cell, ()), piece)}


def in_one_piece(cells):
    apart = set(cells)
    joined = [apart.pop()] if apart else []
    for cell in joined:
        for other in neighbours(cell):
            if other in apart:
                apart.remove(other)
                joined.append(other)
    return not apart


def pinned(stacks, cell):  # H7
    return not in_one_piece(lifted(stacks, cell))


def steps(rest, cell):  # H9
    def height(cell):
        return len(rest.get(cell, ()))

    return [
        to
        for to in neighbours(cell)
        if min(map(height, flanks(cell, to))) <= max(height(cell), height(to))
    ]


def slides(rest, cell):  # H9
    return [
        to
        for to in neighbours(cell)
        if cell not in rest
        and to not in rest
        and sum(flank in rest for flank in flanks(cell, to)) == 1
    ]


def climbs(rest, cell):
    return [to for to in steps(rest, cell) if to in rest]


def descents(rest, cell):
    return [to for to in steps(rest, cell) if to not in rest]


def walks(rest, start, length):
    paths = [[start]]
    for _ in range(length):
        paths = [[*path, to] for path in paths for to in slides(rest, path[-1]) if to not in path]
    return [path[-1] for path in paths]


def ant(rest, start):  # H13
    reached = [start]
    for cell in reached:
        reached += [to for to in slides(rest, cell) if to not in reached]
    return reached[1:]


def beetle(rest, start):  # H14
    return steps(rest, start) if start in rest else climbs(rest, start) + slides(rest, start)


def grasshopper(rest, start):  # H15
    for dq, dr in AROUND:
        cell = (start[0] + dq, start[1] + dr)
        if cell in rest:
            while cell in rest:
                cell = (cell[0] + dq, cell[1] + dr)
            yield cell


def two_climbs(rest, start):
    return [to for first in climbs(rest, start) for to in climbs(rest, first)]


def ladybug(rest, start):  # H16
    return [to for top in two_climbs(rest, start) for to in descents(rest, top) if to != start]


@dataclass(frozen=True)
class Rules:
    expansions: str = ""
    firefly: str | None = "diagram"
    fireflies: int = 2
    queen_first: bool = False
    repetition: bool = True

    def box(self, colour):  # H1, F1
        names = ["Q", "S1", "S2", "B1", "B2", "G1", "G2", "G3", "A1", "A2", "A3", *self.expansions]
        if self.firefly:
            names += [f"F{number + 1}" for number in range(self.fireflies)]
        return [colour + name for name in names]


@dataclass(frozen=True)
class Position:
    rules: Rules
    stacks: dict = field(default_factory=dict)
    ply: int = 0
    resting: frozenset = frozenset()
    past: tuple = field(default=(), repr=False)

    @property
    def colour(self):
        return "wb"[self.ply % 2]

    @property
    def turn(self):
        return self.ply // 2 + 1

    @cached_property
    def cells(self):
        return {piece: cell for cell, stack in self.stacks.items() for piece in stack}

    def hand(self, colour):
        return [piece for piece in self.rules.box(colour) if piece not in self.cells]

    @property
    def step(self):
        if self.result:
            return "over"
        if self.colour + "Q" in self.cells:
            return "play"
        return {1: "opening.first", 2: "opening.free", 3: "opening.free"}.get(
            self.turn, "opening.queen"
        )

    def colours_around(self, cell):
        return {self.stacks[other][-1][0] for other in neighbours(cell) if other in self.stacks}

    @cached_property
    def rim(self):
        return {cell for each in self.stacks for cell in neighbours(each)} - self.stacks.keys()

    @cached_property
    def open_cells(self):  # H2
        if len(self.cells) < 2:
            return self.rim or {(0, 0)}
        return {cell for cell in self.rim if self.colours_around(cell) == {self.colour}}

    def placeable(self):
        hand, queen = self.hand(self.colour), self.colour + "Q"
        if queen in hand and self.turn >= 4:  # H5
            return [queen]
        return [
            piece
            for piece in hand
            if piece == min(like for like in hand if like[1] == piece[1])  # H3
            and (piece != queen or self.turn > 1 or self.rules.queen_first)  # H4
        ]

    def acts_as(self, cell):  # H18
        stack = self.stacks[cell]
        if stack[-1][1] != "M":
            return {stack[-1][1]}
        if len(stack) > 1:
            return {"B"}
        touched = [self.stacks[other] for other in neighbours(cell) if other in self.stacks]
        return {other[-1][1] for other in touched} - {"M"}

    def own_moves(self, bug, start):
        rest = lifted(self.stacks, start)
        match bug, self.rules.firefly:
            case ("Q" | "P", _) | ("F", "diagram"):  # H11, H17, FD1, FD7
                return slides(rest, start)
            case "S", _:  # H12
                return walks(rest, start, 3)
            case "F", "written":  # FW1 to FW4
                return steps(rest, start) if start in rest else two_climbs(rest, start)
            case "F", "alternative-strict" if self.stacks[start][-1][1] == "M":  # FA6
                return []
            case "F", _:  # FA1, FA6
                return walks(rest, start, 2)
        return {"A": ant, "B": beetle, "G": grasshopper, "L": ladybug}[bug](rest, start)

    def throws(self, cell):  # H17
        for start in neighbours(cell):
            stack = self.stacks.get(start, ())
            if len(stack) == 1 and stack[0] not in self.resting and not pinned(self.stacks, start):
                rest = lifted(self.stacks, start)
                if cell in steps(rest, start):
                    yield from ((stack[0], to) for to in descents(rest, cell) if to != start)

    def attractions(self, cell):  # FD2 to FD4
        for start, stack in self.stacks.items():
            far = distance(start, cell)
            if len(stack) > 1 and far in (1, 2) and stack[-1] not in self.resting:
                for to in steps(lifted(self.stacks, start), start):
                    if distance(to, cell) == far - 1:
                        yield stack[-1], to

    def shares(self, one, other):  # FA3
        def in_order(first, second):
            return {
                frozenset({(first, here), (second, there)})
                for here, between in slid(self.stacks, first)
                for there, _ in slid(between, second)
            }

        def slid(stacks, piece):
            start = self.cells[piece]
            rest = lifted(stacks, start)
            if in_one_piece(rest):
                yield from ((to, dropped(rest, piece, to)) for to in slides(rest, start))

        if not in_one_piece(self.stacks.keys() - {self.cells[one], self.cells[other]}):
            return set()
        return in_order(one, other) & in_order(other, one)

    @cached_property
    def ways(self):
        """Each action but the pass, with its ways as (kind, by, bug), were the game not over."""
        found = {}

        def add(halves, kind, by, bug):
            found.setdefault(tuple(sorted(halves)), set()).add((kind, by, bug))

        for piece in self.placeable():
            for cell in self.open_cells:
                add([(piece, cell)], "placement", piece, piece[1])
        if self.colour + "Q" not in self.cells:  # H6
            return found
        sharers = []
        for cell, stack in self.stacks.items():
            piece = stack[-1]  # H8
            if piece[0] != self.colour or piece in self.resting:  # H10
                continue
            bugs = self.acts_as(cell)
            if not pinned(self.stacks, cell):
                for bug in bugs:
                    for to in self.own_moves(bug, cell):
                        add([(piece, to)], "move", piece, bug)
            if "P" in bugs:
                for move in self.throws(cell):
                    add([move], "throw", piece, "P")
            if "F" in bugs and self.rules.firefly == "diagram":  # FD6, FD7
                for move in self.attractions(cell):
                    add([move], "attraction", piece, "F")
            if "F" in bugs and self.rules.firefly.startswith("alternative"):  # FA2, FA5
                sharers.append(piece)
        for pair in combinations(sharers, 2):
            for halves in self.shares(*pair):
                for giver in [piece for piece in pair if piece[1] == "M"] or pair:
                    add(halves, "share", giver, "F")
        return found

    @cached_property
    def legal(self):
        return set() if self.result else set(self.ways) or {()}  # H19

    @cached_property
    def looks(self):
        kinds = {cell: [piece[:2] for piece in stack] for cell, stack in self.stacks.items()}
        return self.colour, kinds

    @cached_property
    def moves_open(self):
        return {
            frozenset((self.cells[piece], to) for piece, to in action)
            for action in self.ways
            if action[0][0] in self.cells
        }

    @cached_property
    def occurrence(self):  # H21
        return 1 + sum(
            earlier.looks == self.looks and earlier.moves_open == self.moves_open
            for earlier in self.past
        )

    @cached_property
    def result(self):
        """None, or (winners, reason)."""
        lost = [
            queen in self.cells and all(c in self.stacks for c in neighbours(self.cells[queen]))
            for queen in ("wQ", "bQ")
        ]
        if any(lost):  # H20
            return (() if all(lost) else (lost.index(False),)), "surrounded"
        if self.rules.repetition and self.occurrence >= 3:
            return (), "repetition"
        return None

    def after(self, action):
        stacks = self.stacks
        for piece, to in action:
            if piece in self.cells:
                stacks = lifted(stacks, self.cells[piece])
            stacks = dropped(stacks, piece, to)
        return replace(
            self,
            stacks=stacks,
            ply=self.ply + 1,
            resting=frozenset(piece for piece, _ in action),
            past=(*self.past, self) if self.rules.repetition else (),
        )
