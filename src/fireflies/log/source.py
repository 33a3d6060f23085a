"""FORWARD"""

from fireflies.log.storage.files import PathLike as PathLike
from fireflies.log.storage.files import as_path as as_path
from fireflies.log.storage.files import read_file as read_file
from fireflies.log.storage.files import read_stream as read_stream
from fireflies.log.storage.reader import decode_log as decode


def wide_encoding(data: bytes) -> bool:  # FORWARD: for formats/charsets.py, until it goes
    return b"\0" in data[:400]
