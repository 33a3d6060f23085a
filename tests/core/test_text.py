import pytest

from fireflies import UnreadableRecord
from fireflies.core.text import decode

TEXT = '[White "Zoë O\u2019Neill"]\n[Event "5 € cup"]\n\n1. wS1 bS1 wS1-\n'
UTFS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UTFS, "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", UTFS)
def test_any_script_survives(encoding):
    text = TEXT.replace("Zoë", "名人 Иван 😀")
    assert decode(text.encode(encoding)) == text


def test_joined_files_lose_each_byte_order_mark():
    assert decode(TEXT.encode("utf-8-sig") * 2) == TEXT * 2


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


def test_bytes_in_no_known_encoding_are_refused_with_the_remedy():
    with pytest.raises(UnreadableRecord, match="save it as UTF-8"):
        decode(b"abc\x81d")
