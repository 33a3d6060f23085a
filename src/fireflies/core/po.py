"""Reads a gettext `.po` file, and refuses one that could not be used, with the line at fault."""

import gettext
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from fireflies.core.errors import UnreadableRecord, listed, quoted
from fireflies.core.text import decode, normalize

FIELD: Final = re.compile(r"\{\{|\}\}|\{(\w+)(?::(\^?\w*))?\}")
"""A doubled brace, or a field with its name and form. A translation can ask for nothing else."""

COUNTS: Final = range(200)
"""The counts that decide a plural: a larger one is as 100 and its last two digits."""

_LINE = re.compile(r'(msgctxt|msgid_plural|msgid|msgstr(?:\[[0-9]\])?)?\s*"((?:[^"\\]|\\.)*)"')
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\"}
# Editors leave a header of UTF-8, or gettext's placeholder, whatever they save a file as.
_OTHER_CHARSET = re.compile(rb"Content-Type:.*charset=(?!utf-?8|charset)([\w-]+)", re.IGNORECASE)
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?")


class PoFile(NamedTuple):
    """What a file says.

    Attributes:
        language: The `Language` of its header; empty if it has none.
        plurals: Which plural form each count below 200 takes.
        translations: For each context and English text, its translation or its plural forms.
            An entry that is empty or fuzzy is left out, as gettext does.
    """

    language: str
    plurals: tuple[int, ...]
    translations: dict[tuple[str, str], tuple[str, ...]]


class _Entry:
    """The strings of one entry by their keywords, with the line on which each begins."""

    def __init__(self) -> None:
        self.strings: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.is_fuzzy = False

    @property
    def msgstrs(self) -> list[str]:
        """The keywords of its translations."""
        return [keyword for keyword in self.strings if keyword.startswith("msgstr")]

    def next_keywords(self) -> tuple[str, ...]:
        """The keywords that may come next in it."""
        if "msgid" not in self.strings:
            return ("msgid",) if self.strings else ("msgid", "msgctxt")
        if "msgid_plural" in self.strings:
            return (f"msgstr[{len(self.msgstrs)}]",)
        return () if self.msgstrs else ("msgstr", "msgid_plural")


def read_po(data: bytes) -> PoFile:
    """The translations in the bytes of a file. Raises `UnreadableRecord`."""
    entries: dict[tuple[str, str], _Entry] = {}
    for entry in _entries(_decode(data)):
        name = entry.strings.get("msgctxt", ""), entry.strings["msgid"]
        if (first := entries.setdefault(name, entry)) is not entry:
            message = f"{quoted(name[1])} is already translated on line {first.lines['msgid']}"
            raise UnreadableRecord(message, entry.lines["msgid"])
    if not entries:
        raise UnreadableRecord("it holds no entry: start from fireflies.pot")
    header = entries.pop(("", ""), _Entry())
    pairs = (line.partition(":") for line in header.strings.get("msgstr", "").split("\n"))
    fields = {name.strip().lower(): value.strip() for name, _, value in pairs}
    forms, plurals = _plurals(fields.get("plural-forms", ""), header.lines.get("msgstr"))
    translations = {
        name: _checked(entry, forms)
        for name, entry in entries.items()
        if not entry.is_fuzzy and all(entry.strings[keyword] for keyword in entry.msgstrs)
    }
    return PoFile(fields.get("language", ""), plurals, translations)


def _decode(data: bytes) -> str:
    """The text of a file. A character set that its header names is obeyed, if it is not UTF-8."""
    if not (named := _OTHER_CHARSET.search(data)):
        return decode(data)
    try:
        return normalize(data.decode(named[1].decode()))
    except (UnicodeError, LookupError):
        raise UnreadableRecord(
            f"it cannot be read as {named[1].decode()}, which its header names: "
            "save it as UTF-8, with charset=UTF-8"
        ) from None


def _entries(text: str) -> Iterator[_Entry]:
    entry, keyword = _Entry(), ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            continue
        if entry.msgstrs and not line.startswith(('"', "msgstr")):
            yield entry
            entry, keyword = _Entry(), ""
        if line.startswith("#~"):  # an obsolete entry, whose flags are not the next one's
            entry.is_fuzzy = False
        if line.startswith("#"):
            entry.is_fuzzy |= line.startswith("#,") and "fuzzy" in line
            continue
        if not (found := _LINE.fullmatch(line)) or not (found[1] or keyword):
            raise UnreadableRecord(
                f'{quoted(line)} is not like msgstr "text": write a quote in the text as \\"',
                number,
            )
        if found[1]:
            keyword, expected = found[1], entry.next_keywords() or ("msgid",)
            if keyword not in expected:
                raise UnreadableRecord(f"{expected[0]} must come here, not {keyword}", number)
            entry.strings[keyword], entry.lines[keyword] = "", number
        entry.strings[keyword] += _unescaped(found[2], number)
    if entry.msgstrs:
        yield entry
    elif entry.strings:
        raise UnreadableRecord("the file ends before this entry's msgstr", entry.lines[keyword])


def _unescaped(text: str, line: int) -> str:
    try:
        return re.sub(r"\\(.)", lambda found: _ESCAPES[found[1]], text)
    except KeyError as error:
        raise UnreadableRecord(
            f"\\{error.args[0]} is no escape: write a backslash as \\\\", line
        ) from None


def _plurals(rule: str, line: int | None) -> tuple[int, tuple[int, ...]]:
    """How many plural forms a `Plural-Forms` header has, and the one for each count."""
    if not rule or "INTEGER" in rule:  # as gettext's tools leave it for the translator
        rule = "nplurals=2; plural=(n != 1);"
    if found := _PLURAL_FORMS.fullmatch(rule):
        # c2py parses the expression itself, and lets nothing through but arithmetic on n.
        with suppress(ValueError, ArithmeticError, SyntaxError):
            plurals = tuple(map(gettext.c2py(found[2]), COUNTS))
            if all(0 <= form < int(found[1]) for form in plurals):
                return int(found[1]), plurals
    raise UnreadableRecord(
        f"Plural-Forms must be like nplurals=2; plural=(n != 1); and not {quoted(rule)}", line
    )


def _checked(entry: _Entry, plural_forms: int) -> tuple[str, ...]:
    """An entry's translations, once they are seen to use only the fields of its English."""
    keywords, strings = entry.msgstrs, entry.strings
    if "msgid_plural" in strings and len(keywords) != plural_forms:
        raise UnreadableRecord(
            f"Plural-Forms asks for {plural_forms} forms, and this entry has {len(keywords)}",
            entry.lines[keywords[0]],
        )
    known = re.findall(r"\{(\w+)", strings["msgid"] + strings.get("msgid_plural", ""))
    for keyword in keywords:
        rest = FIELD.sub(lambda f: f[0] if f[1] and f[1] not in known else "", strings[keyword])
        if wrong := re.search(r"\{[^{}]*\}|[{}]", rest):
            fields = [f"{{{name}}}" for name in dict.fromkeys(known)]
            raise UnreadableRecord(
                f"{quoted(wrong[0])} is no field of this text, which has "
                f"{listed(fields or ['none'])}",
                entry.lines[keyword],
            )
    return tuple(strings[keyword] for keyword in keywords)
