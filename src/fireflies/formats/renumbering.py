"""BoardSpace lets a player pick any of their like pieces. H3 wants them in number order."""

from fireflies.formats.transcript import Transcript
from fireflies.hive import Piece
from fireflies.log import Finding


class Renumbering:
    """Our name for each of a record's pieces, as they enter play."""

    def __init__(self, told: Transcript) -> None:
        self._told = told
        self._placed: set[Piece] = set()
        self._ours: dict[Piece, Piece] = {}

    def ours(self, piece: Piece) -> Piece:
        """What we call a piece."""
        return self._ours.get(piece, piece)

    def played(self, piece: Piece, line: int) -> Piece:
        """What we call the piece of the next ply. It trades names with one that was due first."""
        name = self.ours(piece)
        if name not in self._placed and name.bug in "SBGA":
            like = (Piece(f"{name[:2]}{number}") for number in range(1, name.number + 1))
            due = next(other for other in like if other not in self._placed)
            if due is not name:
                passed_over = next(other for other in Piece if self.ours(other) is due)
                self._ours[piece], self._ours[passed_over] = due, name
                message = f"{piece} was placed out of number order, and is called {due} here"
                self._told.notes.append(Finding(len(self._told.turns) + 1, line, "H3", message))
            self._placed.add(name := due)
        return name
