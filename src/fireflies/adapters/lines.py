"""Reading lines from a pipe whose other end may send one of any length."""

from collections.abc import Iterator
from typing import BinaryIO


def read_lines(stream: BinaryIO, max_bytes: int) -> Iterator[bytes]:
    """Each line with its line ending. A longer line is cut to `max_bytes`, and the rest skipped."""
    while line := stream.readline(max_bytes):
        rest = line
        while len(rest) == max_bytes and not rest.endswith(b"\n"):
            rest = stream.readline(max_bytes)
        yield line
