"""Reading, auditing and writing records: our logs, and other programs' records of Hive."""

from fireflies.formats.auditing import audit, iter_audit
from fireflies.formats.reading import read
from fireflies.formats.record import Record
from fireflies.formats.writing import write

__all__ = ["Record", "audit", "iter_audit", "read", "write"]
