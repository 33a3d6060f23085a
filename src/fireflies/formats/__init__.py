"""Reading, auditing, searching and writing records: our logs, and other programs' of Hive."""

from fireflies.core.javascript import accept_javascript_values
from fireflies.formats.auditing import audit, iter_audit
from fireflies.formats.finding import Found, find
from fireflies.formats.reading import read
from fireflies.formats.record import Record
from fireflies.formats.timeline import Refused
from fireflies.formats.tree import AnnotatedGame, Node
from fireflies.formats.writing import write

__all__ = [
    "AnnotatedGame",
    "Found",
    "Node",
    "Record",
    "Refused",
    "audit",
    "find",
    "iter_audit",
    "read",
    "write",
]

accept_javascript_values(globals())
