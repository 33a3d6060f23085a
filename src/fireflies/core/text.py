"""Turns the bytes of a file that anyone may have saved into text."""

from fireflies.core.errors import UnreadableRecord

_ENCODINGS = [
    "ascii",
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
    "cp1252",
]


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, as `normalize` leaves it.

    Raises `UnreadableRecord` if the bytes are in none of those.
    """
    from charset_normalizer import from_bytes  # slow to import, and needed only to read files

    # Notation is mostly punctuation, which the default threshold would reject as noise.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # The likeliest comes first; but other text is hardly ever sound UTF-8 by chance.
    best = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if best is None:
        raise UnreadableRecord(
            "this is no text in UTF-8, UTF-16, UTF-32 or Windows-1252: save it as UTF-8"
        )
    return normalize(str(best))


def normalize(text: str) -> str:
    """Text with `\\n` at the end of each line, and without byte-order marks."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined end to end have a mark at the start of each part.
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff")
