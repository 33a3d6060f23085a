"""A user's `.po` file: how it is added, and what is said of a broken one."""

import pickle
import re

import pytest
from click.testing import CliRunner

from fireflies import (
    LANGUAGES,
    MESSAGES,
    Hive,
    IllegalAction,
    InvalidValue,
    Result,
    UnreadableRecord,
    translate,
)
from fireflies.cli import commands
from fireflies.core import languages, workers
from fireflies.flashlights import Caught, Rolled
from fireflies.hive import Piece, Placed
from fireflies.hive.firefly import Diagram
from fireflies.render.words import catalogue_json
from tests.support import ROOT, message

HEADER = (
    'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
)
ROLLS = 'msgid "{name} rolls {face}."\n'
FRENCH = HEADER + ROLLS + 'msgstr "{name} a lancé un {face}."\n'
ROLLED = Rolled(0, 2)


@pytest.fixture(autouse=True)
def _only_our_languages(monkeypatch):
    monkeypatch.setattr(LANGUAGES, "_added", {})
    monkeypatch.setattr(workers, "_initializers", {})
    yield
    languages._words_of.cache_clear()


@pytest.fixture
def add(tmp_path):
    def added(text, name="fr.po", **options):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return LANGUAGES.add(tmp_path / name, **options)

    return added


def rolled(language="fr"):
    return translate(ROLLED, language, names=["Ada"])


@pytest.mark.parametrize(
    "saved",
    [
        FRENCH,
        FRENCH.replace("\n", "\r\n").encode("utf-8-sig"),
        FRENCH.encode("utf-16"),
        FRENCH.replace("fr\\n", "fr\\nContent-Type: text/plain; charset=ISO-8859-1\\n").encode(
            "l1"
        ),
        "#, fuzzy\n" + FRENCH,
        HEADER + '#, fuzzy\n#~ msgid "a"\n#~ msgstr "b"\n\n#: a.py:1\n#. note\n#| msgid "old"\n'
        'msgid ""\n"{name} rolls "\n"{face}."\nmsgstr ""\n  "{name} a lancé "\n"un {face}."',
        FRENCH.removeprefix(HEADER),
    ],
    ids=["plain", "notepad", "utf-16", "latin-1", "fuzzy header", "poedit", "no header"],
)
def test_one_file_adds_a_language_however_it_was_saved(add, saved):
    assert add(saved) == "fr"
    assert list(LANGUAGES) == ["en", "de", "es", "fr"]
    assert rolled() == rolled("fr_CA") == "Ada a lancé un 2."
    assert translate(Result((), "agreement"), "fr") == "The game is drawn (agreement)."


def test_a_character_set_that_the_header_names_is_obeyed(add):
    named = HEADER.replace("fr\\n", "fr\\nContent-Type: text/plain; charset=ISO-8859-2\\n")
    text = named + ROLLS + 'msgstr "{name} wyrzuciła {face}."'
    add(text.encode("iso-8859-2"))
    assert rolled() == "Ada wyrzuciła 2."
    with pytest.raises(UnreadableRecord, match="cannot be read as Klingon"):
        add(text.replace("ISO-8859-2", "Klingon"))


def test_a_nouns_forms_may_be_spaced_as_french_is(add):
    add(
        HEADER + 'msgctxt "hive.bug.B"\n'
        'msgid "Beetle | the: the Beetle | a: a Beetle | many: Beetles"\n'
        'msgstr "scarabée\xa0| the\u202f: le scarabée"\n'
        'msgid "{name} places {bug} {piece}."\nmsgstr "{name} pose {bug:the} {piece}."'
    )
    said = translate(Placed(0, Piece.wB1, (0, 0)), "fr", names=["Ada", "Ben"])
    assert said == "Ada pose le scarabée wB1."


def test_the_example_of_the_docs_and_the_untouched_template_can_be_added(add):
    add((ROOT / "src/fireflies/locale/fireflies.pot").read_bytes(), "it.po")
    assert (rolled("it"), LANGUAGES["it"]) == ("Ada rolls 2.", "it")
    add(re.search('(?s)r"""(.*?)"""', (ROOT / "docs/languages.md").read_text("utf-8"))[1])
    said = translate(Placed(0, Piece.wB1, (0, 0)), "fr", names=["Ada", "Ben"])
    assert (said, LANGUAGES["fr"]) == ("Ada pose le scarabée wB1.", "Français")


@pytest.mark.parametrize("entry", [ROLLS + 'msgstr ""', "#, fuzzy\n" + ROLLS + 'msgstr "{oops}"'])
def test_an_empty_or_fuzzy_entry_stays_english(add, entry):
    add(HEADER + entry)
    assert rolled() == "Ada rolls 2."


@pytest.mark.parametrize(
    ("entry", "line", "cause"),
    [
        (ROLLS + 'msgstr "{nom}"', 7, "'{nom}' is no field of this text, which has {name} and"),
        (ROLLS + 'msgstr "{0.__class__}"', 7, "'{0.__class__}' is no field"),
        (ROLLS + 'msgstr "{name.__class__}"', 7, "is no field"),
        (ROLLS + 'msgstr "{name[0]}"', 7, "is no field"),
        (ROLLS + 'msgstr "{name!r}"', 7, "is no field"),
        (ROLLS + 'msgstr "{name:>999999999}"', 7, "is no field"),
        (ROLLS + 'msgstr "{name"', 7, "'{' is no field"),
        (ROLLS + 'msgstr "{}"', 7, "'{}' is no field"),
        (ROLLS + 'msgstr "un "deux""', 7, "write a quote in the text as"),
        (ROLLS + 'msgstr "open', 7, "is not like msgstr"),
        (ROLLS + 'msgstr "a \\q"', 7, "\\q is no escape"),
        (ROLLS + ROLLS, 7, "msgstr must come here, not msgid"),
        (ROLLS, 6, "the file ends before this entry's msgstr"),
        (2 * (ROLLS + 'msgstr "a"\n'), 8, "is already translated on line 6"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"', 8, "asks for 2 forms, and this entry has 1"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr "c"', 8, "msgstr[0] must come here"),
        ("<<<<<<< HEAD", 6, "is not like msgstr"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(add, entry, line, cause):
    said = message(UnreadableRecord, add, HEADER + entry)
    assert f"fr.po, line {line}: " in said
    assert cause in said
    assert "fr" not in LANGUAGES


@pytest.mark.parametrize("rule", ["__import__('os')", "n / 0", "n", "(" * 400 + "n" + ")" * 400])
def test_a_plural_rule_is_only_ever_arithmetic_that_picks_a_form(add, rule):
    said = message(UnreadableRecord, add, FRENCH.replace("(n > 1)", rule))
    assert "line 2: Plural-Forms must be like" in said


def test_a_file_that_is_missing_empty_or_of_no_clear_language_is_refused(add, tmp_path):
    assert "xx.po: " in message(UnreadableRecord, LANGUAGES.add, tmp_path / "xx.po")
    assert "holds no entry" in message(UnreadableRecord, add, "")
    assert "Language: fr" in message(InvalidValue, add, FRENCH.removeprefix(HEADER), "words.po")
    assert "other than en" in message(InvalidValue, add, FRENCH, language="en")
    copied = (ROOT / "src/fireflies/locale/de.po").read_bytes()
    assert "says Language: de, and its name says fr" in message(InvalidValue, add, copied)
    assert "path of a .po file" in message(InvalidValue, LANGUAGES.add, 3)
    assert list(LANGUAGES) == ["en", "de", "es"]


def test_a_language_with_three_plurals_has_them_in_python_and_in_json(add):
    rule = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;"
    add(
        f'msgid ""\nmsgstr "Plural-Forms: {rule}"\n\nmsgctxt "flashlights.token"\n'
        'msgid "{count} firefly"\nmsgid_plural "{count} fireflies"\n'
        'msgstr[0] "one"\nmsgstr[1] "few"\nmsgstr[2] "many"',
        "pl.po",
    )
    wanted = {1: "one", 2: "few", 5: "many", 12: "many", 22: "few", 201: "many", 1003: "few"}
    catalogue = catalogue_json("pl")
    for count, form in wanted.items():
        assert translate(Caught(0, count), "pl", names=["A"]) == f"A catches {form}."
        index = catalogue["plural"][count if count < 200 else 100 + count % 100]
        assert catalogue["keys"]["flashlights.token"][index] == form


def test_a_region_has_only_what_differs(add):
    assert add(ROLLS + 'msgstr "{name} wirft {face}."', "de_at.po") == "de-AT"
    assert (rolled("de-at"), rolled("de-CH")) == ("Ada wirft 2.", "Ada würfelt eine 2.")
    assert translate(Result((0,), "timeout"), "de-AT", names=["A"]).startswith("A gewinnt")


def test_a_package_translates_its_own_refusals_and_rule_set(add, monkeypatch):
    class Hopping(Diagram):
        name, lesson = "hopping", "Hops."

    monkeypatch.setitem(MESSAGES._templates, "moths.few", "{player} has {count} moths")
    refusal = IllegalAction.of("M1", "moths.few", player="White", count=1)
    assert translate(refusal, "de") == "White has 1 moths"
    add(
        'msgctxt "moths.few"\nmsgid "{player} has {count} moths"\nmsgid_plural "-"\n'
        'msgstr[0] "{player}: eine Motte"\nmsgstr[1] "{player}: {count} Motten"\n'
        'msgctxt "hive.rules.hopping.lesson"\nmsgid "Hops."\nmsgstr "Hüpft."',
        "de.po",
    )
    assert translate(refusal, "de") == "Weiß: eine Motte"
    keys = catalogue_json("de", Hive(firefly=Hopping()))["keys"]
    assert keys["hive.rules.hopping.lesson"] == ["Hüpft."]
    assert rolled("de") == "Ada würfelt eine 2."


def test_a_package_installs_a_language_and_its_broken_one_harms_no_other(tmp_path, monkeypatch):
    (tmp_path / "fr.po").write_text(FRENCH, "utf-8")
    (tmp_path / "more_words.py").write_text(f"FRENCH = {str(tmp_path / 'fr.po')!r}", "utf-8")
    (record := tmp_path / "more_words-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: more-words\nVersion: 1\n", "utf-8")
    points = "[fireflies.languages]\nfr = more_words:FRENCH\npt_br = more_words:MISSING"
    (record / "entry_points.txt").write_text(points, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert list(catalogue_json("fr")["languages"]) == ["en", "de", "es", "fr", "pt-BR"]
    assert rolled() == "Ada a lancé un 2."
    assert "the language pt-BR failed to load" in message(InvalidValue, rolled, "pt-BR")


def test_a_command_takes_a_language_as_a_plugin_and_hands_it_to_its_workers(tmp_path):
    (tmp_path / "fr.po").write_text(FRENCH, "utf-8")
    arguments = ["--plugin", str(tmp_path / "fr.po"), "chart", "--help"]
    assert CliRunner().invoke(commands, arguments).exit_code == 0
    [install] = pickle.loads(pickle.dumps(workers._initializers)).values()
    LANGUAGES._added.clear()
    install()
    assert rolled() == "Ada a lancé un 2."
