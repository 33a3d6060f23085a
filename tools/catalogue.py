"""Collects every word that a player reads into the template that translators start from."""

import ast
import json
import re
from collections import defaultdict
from pathlib import Path

from fireflies import MESSAGES
from fireflies.core.phrases import KEYS, TERMS, Phrase
from fireflies.core.words import LANGUAGE_NAME, refusal_phrase
from fireflies.hive.firefly import RULE_SETS, StrictAlternative
from fireflies.hive.firefly.registry import words_for

ROOT = Path(__file__).parent.parent
FOLDERS = "src/fireflies", "tools/playground"
OUR_KEYS = "clock dice flashlights hive match offer protocol record signature text turn undo web"

# How many texts each function takes before its params.
_TEXTS = {"phrase": 1, "plural": 2, "t": 1, "tn": 2}
_STRING = r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_CALL = re.compile(rf"\bwords\s*\.(tn?)\(\s*(?:{_STRING}\s*(?:,\s*{_STRING}\s*)?(?=[,)]))?")
_COMMENT = re.compile(r"^\s*(?://|/?\*).*", re.MULTILINE)

HEADER = r"""# Every word that a player reads. docs/languages.md says how to translate it.
msgid ""
msgstr ""
"Project-Id-Version: fireflies\n"
"Language: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""


def our_keys():
    """The keys of the library's own refusals, whatever else has been registered."""
    return sorted(key for key in MESSAGES if key.partition(".")[0] in OUR_KEYS.split())


def python_texts(source):
    """The English, and any plural, of each phrase in a module."""
    if not re.search(r"core\.(phrases|words|languages)", source):
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            texts = [getattr(arg, "value", None) for arg in node.args[: _TEXTS.get(name, 0)]]
            if texts and all(isinstance(text, str) for text in texts):
                yield tuple(texts)


def javascript_texts(source):
    """The same for each `words.t` and `words.tn` of a script, whose texts must be literals."""
    source = _COMMENT.sub("", source)
    for call in _CALL.finditer(source):
        literals = call.groups()[1 : 1 + _TEXTS[call[1]]]
        if not all(literals):
            raise ValueError(f"this needs a literal text: {source[call.start() :][:80]!r}")
        yield tuple(map(ast.literal_eval, literals))


def entries():
    """Each entry's key, English and plural, with the files that say it if it has no key."""
    keyed = [refusal_phrase(key) for key in our_keys() if key != "text"]
    keyed += [LANGUAGE_NAME, *KEYS.values(), *TERMS.values()]
    for name in *RULE_SETS, StrictAlternative.name:
        keyed += [each for each in words_for(name) if isinstance(each, Phrase)]
    found = defaultdict(set, {(each.key, each.english, each.plural): set() for each in keyed})
    for suffix, texts_of in (".py", python_texts), (".js", javascript_texts):
        for path in (path for folder in FOLDERS for path in (ROOT / folder).rglob(f"*{suffix}")):
            for english, *plural in texts_of(path.read_text("utf-8")):
                found["", english, "".join(plural)].add(path.relative_to(ROOT).as_posix())
    names = [name[:2] for name in found]
    if twice := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"these have two plurals, or one and none: {sorted(twice)}")
    return dict(sorted(found.items()))


def template():
    """The text of `fireflies.pot`."""
    blocks = [HEADER]
    for (key, english, plural), files in entries().items():
        strings = {"msgctxt": key or None, "msgid": english, "msgid_plural": plural or None}
        strings |= {"msgstr[0]": "", "msgstr[1]": ""} if plural else {"msgstr": ""}
        lines = [f"#: {file}\n" for file in sorted(files)]
        lines += [
            f"{keyword} {json.dumps(text, ensure_ascii=False)}\n"
            for keyword, text in strings.items()
            if text is not None
        ]
        blocks.append("".join(lines))
    return "\n".join(blocks)
