"""Limits on what is read and written. All are far above real use, and are checked early."""

from fireflies.core.errors import InvalidValue

FILE_BYTES = 128 * 2**20
LINE_CHARACTERS = 4 * 2**20  # also of a log's entry, over however many lines
PLIES = 100_000  # of one game; for a log, its entries
ENTRY_VALUES = 100_000  # numbers, texts, lists and objects in one entry of a log
NESTING = 32
NAME_CHARACTERS = 1_000
META_BYTES = 64 * 2**10  # the metadata of one header or entry
WITNESS_BYTES = 32 * 2**20
TITLE_LINES = 20  # lines of free text above a record
ZIP_BYTES = 2**30  # all that one archive unpacks to, archives within it included
ZIP_FILES = 200_000
ZIP_NESTING = 3  # archives within archives


class PastLimit(InvalidValue):
    """JSON that is too large or too deep to be read, however sound it may be."""
