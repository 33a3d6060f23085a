"""A command as one line of text and as a list of words, by the rules of this system."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable

_WINDOWS_TOKEN = re.compile(r'\\*"|.', re.DOTALL)  # a quote with its backslashes, or a character
_CMD_OPERATORS = frozenset("&|<>^")


def split_command(line: str) -> list[str]:
    """The words of a command line. Raises `ValueError` if a quotation is left open."""
    return _split_for_windows(line) if os.name == "nt" else shlex.split(line)


def join_command(words: Iterable[str]) -> str:
    """A line that gives these words when it is typed at a POSIX shell, or at Windows' cmd."""
    return " ".join(map(_quote_for_windows, words)) if os.name == "nt" else shlex.join(words)


def _split_for_windows(line: str) -> list[str]:
    """Split as Microsoft's C runtime does, which `shlex` cannot.

    A quotation may begin within a word, and two quotes within one stand for a quote. Backslashes
    are plain, except before a quote: there each pair is one backslash, and an odd one escapes it.
    """
    words: list[str] = []
    in_word = in_quotes = just_closed = False
    for token in _WINDOWS_TOKEN.findall(line):
        is_doubled, just_closed = just_closed and token == '"', False
        if token in (" ", "\t") and not in_quotes:
            in_word = False
            continue
        if not in_word:
            words.append("")
            in_word = True
        if not token.endswith('"'):
            words[-1] += token
            continue
        backslashes, is_escaped = divmod(len(token) - 1, 2)
        words[-1] += "\\" * backslashes + ('"' if is_escaped or is_doubled else "")
        if not is_escaped:
            in_quotes, just_closed = not in_quotes, in_quotes
    if in_quotes:
        raise ValueError("No closing quotation")
    return words


def _quote_for_windows(word: str) -> str:
    if _CMD_OPERATORS.isdisjoint(word):
        return subprocess.list2cmdline([word])
    # cmd takes an escaped quote for the end of the quotation, so here quotes are doubled instead.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
