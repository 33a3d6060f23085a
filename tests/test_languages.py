"""Every word that a player reads is in the catalogue, and in each language that we ship."""

import pickle
import random
import re
from functools import cache
from string import Formatter
from xml.etree import ElementTree

import pytest
from attrs import frozen

from fireflies import (
    LANGUAGES,
    MESSAGES,
    Clock,
    Event,
    FirefliesError,
    Flashlights,
    GameOver,
    Hive,
    IllegalAction,
    InvalidValue,
    Match,
    Result,
    render,
    translate,
)
from fireflies.bots import review
from fireflies.core.phrases import forms_of
from fireflies.core.po import FIELD, read_po
from fireflies.flashlights import Aimed, Caught, Rolled, Scoresheet, Sneaked, Tile, TileDrawn
from fireflies.formats.naming import game_named
from fireflies.hive import Piece, Placed
from fireflies.hive.firefly import RULE_SETS, Diagram
from fireflies.log import Undone
from fireflies.render.hive.comparison import EXAMPLE
from fireflies.render.scene import frame_json
from fireflies.render.words import catalogue_json, describe_rule_set, messages_in
from tests.bots.positions import OPEN_QUEEN
from tests.support import ROOT, message
from tools.catalogue import entries, javascript_texts, our_keys

in_each_language = pytest.mark.parametrize("language", ["de", "es"])
HOSTILE = ["{name}", "<b>&amp;</b>", "{0.__class__}", "a | the: b", "%s $1 \\1", "Queen"]
# Words of our English that are no German or Spanish, and no notation or option.
ENGLISH = re.compile(
    r"\b(the|and|is|are|of|to|with|for|from|your|their|has not|white|black|seat|tiles?|tokens?"
    r"|queen|spider|beetle|grasshopper|ant|ladybug|pillbug|tree|raccoon|round|wins?|moves|places"
    r"|draws?|slot|cells?|turn|piece|hides?|frozen|resignation|timeout|agreement|home alone)\b",
    re.IGNORECASE,
)
our_entries = cache(entries)


@cache
def translations(language):
    return read_po((ROOT / f"src/fireflies/locale/{language}.po").read_bytes()).translations


def fields(template):
    return {name for name, _ in FIELD.findall(template) if name}


def english_in(text):
    """Such words, apart from those in fields, in the names of forms and in typed examples."""
    examples = r"hide 2|tokens \w+ die|to_move|Black\[1\]|Content-Type|\| \w+:"
    return ENGLISH.findall(re.sub(examples, "", FIELD.sub("", text)))


@in_each_language
def test_a_language_has_every_entry_with_the_same_fields_and_no_other(language):
    found = translations(language)
    assert set(found) == {(key, english) for key, english, _ in our_entries()}
    for key, english, plural in our_entries():
        forms = found[key, english]
        assert len(forms) == (2 if plural else 1), english
        assert fields(forms[-1]) == fields(plural or english), english
        assert fields(forms[0]) | {"count"} == fields(english) | {"count"}, english
        assert not english_in(" ".join(forms)), english
        assert forms_of(english).keys() <= forms_of(forms[0]).keys(), english


@in_each_language
def test_every_form_that_a_field_asks_for_is_some_nouns(language):
    texts = [text for forms in translations(language).values() for text in forms]
    asked = {form.lstrip("^") for text in texts for _, form in FIELD.findall(text)}
    assert asked <= {form for text in texts for form in forms_of(text)}


@in_each_language
def test_every_refusal_is_translated_with_its_params(language):
    plain = messages_in(language)
    for key in set(our_keys()) - {"text"}:
        names = {name for _, name, _, _ in Formatter().parse(MESSAGES[key]) if name}
        refusal = IllegalAction.of("X", key, **{name: f"<{name}>" for name in names})
        assert translate(refusal, "en") == refusal.message
        said = translate(refusal, language)
        assert said != refusal.message
        assert said == plain[key].format(**refusal.params)
        assert all(f"<{name}>" in said for name in names)


def played(game, plies, **options):
    """A match with offers and a take-back, and the refusals and views that were met in it."""
    match = Match(game, seed=3, **options) if not isinstance(game, Scoresheet) else Match(game)
    chooser, refusals, views, tried = random.Random(5), [], [], []
    while match.result is None and len(match.plies) < plies:
        seat, legal = match.actor, list(game.legal_actions(match.state))
        tried += chooser.sample(legal, 1)
        if isinstance(seat, int):
            views.append(match.view(seat))
            others = range(len(match.names))
            refusals += [match.why_not(chooser.choice(tried), each) for each in others]
        match.play(tried[-1])
    return match, list(filter(None, refusals)), [*views[::7], match.view(0)]


@cache
def whole_games():
    games = [(Flashlights(3), 2000), (Flashlights(2, track=1), 2000), (Scoresheet(3), 2000)]
    games += [(Hive("MLP", name), 70) for name in (*RULE_SETS, "alternative-strict")]
    return [played(*each) for each in games]


@in_each_language
def test_whole_games_have_no_english_in_frames_refusals_boards_or_pictures(language):
    for match, refusals, views in whole_games():
        frames = match.frames(0)
        said = [translate(e, language, names=match.names) for f in frames for e in f.events]
        assert not set(said) & {sentence for frame in frames for sentence in frame.sentences}
        last = frame_json(match.game, frames[-1], language, match.names)["sentences"]
        assert last == said[len(said) - len(last) :]
        assert refusals
        said += [translate(refusal, language, names=match.names) for refusal in refusals]
        for view in views:
            movable = [getattr(action, "piece", None) for action in view.legal_actions][-1:]
            picture = render.svg(view, selected=next(iter(movable), None), language=language)
            root = ElementTree.fromstring(picture)
            said += [render.text(view, language=language), root.get("aria-label"), *root.itertext()]
        assert [text for text in said if english_in(text)] == []


def test_in_english_each_thing_says_what_it_has():
    for match, refusals, _ in whole_games():
        for frame in match.frames(0):
            said = (translate(event, "en-GB", names=match.names) for event in frame.events)
            assert tuple(said) == frame.sentences
        assert all(translate(each, "EN", names=match.names) == each.message for each in refusals)


@in_each_language
@pytest.mark.parametrize("ending", ["resign", "timeout", "draw", "abandon", "adjudicate"])
def test_offers_clocks_and_endings_have_no_english(language, ending):
    time = [0.0]
    match = Match(Hive(), clock=Clock(60), now=lambda: time[0])
    match.play("wS1")
    match.offer("undo", 0)
    refusals = [match.why_not_offer("undo", 0)]
    match.accept(1)
    match.offer("draw", 0)
    match.decline(1)
    if ending == "timeout":
        time[0] = 100
        with pytest.raises(IllegalAction) as late:
            match.play("wS1")
        refusals.append(late.value)
    elif ending == "draw":
        match.offer("draw", 1)
        match.accept(0)
    else:
        arguments = {"resign": [0], "abandon": [], "adjudicate": [[1], "§ 7"]}
        getattr(match, ending)(*arguments[ending])
    events = [event for frame in match.frames(0) for event in frame.events]
    for item in *events, *refusals, match.why_not("wS1", 0), match.result:
        said = translate(item, language, names=match.names)
        assert said != translate(item, "en", names=match.names)
        assert not english_in(said)


@in_each_language
@pytest.mark.parametrize(
    "call",
    [
        lambda: Hive().parse(Hive().start(), "wA"),
        lambda: Hive.from_type("Chess"),
        lambda: Hive.from_position("Base_QQ_w3"),
        lambda: Hive.from_position("Base_Qoq_w3"),
        lambda: game_named("Base;Foo"),
        lambda: game_named("nonsense"),
        lambda: Hive("X"),
        lambda: Clock(-1),
        lambda: Hive(firefly="none"),
        lambda: Hive(fireflies=4),
        lambda: Flashlights(7),
        lambda: Flashlights(die=[0]),
        lambda: Flashlights(6, trees=0),
        lambda: Scoresheet().parse(Scoresheet().start(), "dance"),
    ],
)
def test_an_error_in_a_move_or_an_option_is_translated_also_in_another_process(language, call):
    with pytest.raises(FirefliesError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value, 0))
    assert all(type(each) is str for each in error.args)
    assert translate(error, "en") == getattr(error, "message", str(error))
    assert translate(error, language) != translate(error, "en")
    assert not english_in(translate(error, language))


@in_each_language
def test_a_review_explains_itself_in_the_language(language):
    match = Match(Hive(setup=OPEN_QUEEN))
    match.play("bA1 /bS2")
    [english], [row] = (review(match, nodes=60, language=each).rows for each in ("en", language))
    assert row.comment != english.comment
    assert row.best in row.comment
    assert not english_in(row.comment)


def placed(piece):
    return Placed(0, Piece(piece), (0, 0))


@pytest.mark.parametrize(
    ("item", "german", "spanish"),
    [
        (placed("wS1"), "Ada setzt die Spinne wS1 ein.", "Ada coloca la araña wS1."),
        (placed("wB1"), "Ada setzt den Käfer wB1 ein.", "Ada coloca el escarabajo wB1."),
        (placed("wF1"), "Ada setzt das Glühwürmchen wF1 ein.", "Ada coloca la luciérnaga wF1."),
        (TileDrawn(0, Tile.RACCOON), "Ada zieht einen Waschbären.", "Ada roba un mapache."),
        (TileDrawn(0, Tile.OPOSSUM), "Ada zieht ein Opossum.", "Ada roba una zarigüeya."),
        (Caught(0, 0), "Ada fängt eine Mücke.", "Ada atrapa un mosquito."),
        (Caught(0, 1), "Ada fängt 1 Glühwürmchen.", "Ada atrapa 1 luciérnaga."),
        (
            Aimed(0, 2, 1),
            "Ada zielt mit 2 Glühwürmchen auf Bo.",
            "Ada apunta a Bo con 2 luciérnagas.",
        ),
        (Sneaked((1,)), "Bo schleicht einen", "Bo avanza un"),
        (Sneaked((0, 1, 2)), "Ada, Bo und Inés schleichen", "Ada, Bo e Inés avanzan"),
        (Undone(1, False), "Die letzte Aktion wird", "Se deshace la última acción."),
        (Undone(2, False), "Die letzten 2 Aktionen werden", "Se deshacen las últimas 2 acciones."),
        (Result((0, 1), "timeout"), "Ada und Bo gewinnen (", "Ganan Ada y Bo ("),
        (
            IllegalAction.of(
                "H18", "hive.mosquito.copies_2", piece="wM", bug1="Ant", bug2="Beetle"
            ),
            "wie eine Ameise oder ein Käfer",
            "como una hormiga o un escarabajo",
        ),
        (
            IllegalAction.of("T3", "flashlights.tile_not_held", tile="raccoon", tiles=3),
            "hat keinen Waschbären mehr",
            "no le queda ningún mapache",
        ),
    ],
)
def test_plurals_genders_and_cases(item, german, spanish):
    assert german in translate(item, "de", names=["Ada", "Bo", "Inés"])
    assert spanish in translate(item, "es", names=["Ada", "Bo", "Inés"])


@pytest.mark.parametrize("language", ["en", "de", "es"])
@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_that_looks_like_html_or_a_field_stays_text(language, name):
    late = IllegalAction.of("clock", "clock.ran_out", player=name)
    for item in Aimed(0, 1, 1), Sneaked((0, 1)), placed("wQ"), Result((0,), "timeout"), late:
        usual = IllegalAction.of("clock", late.key, player="Zz") if item is late else item
        wanted = translate(usual, language, names=["Zz", "Bo"]).replace("Zz", name)
        assert translate(item, language, names=[name, "Bo"]) == wanted
    assert name in translate(Result((), name), language)
    for game in Hive(), Flashlights():
        picture = render.svg(Match(game).view(0), names=[name, "Bo"], language=language)
        assert name in "".join(ElementTree.fromstring(picture).itertext())


def test_only_a_seats_own_name_is_translated():
    won = Result((0,), "timeout")
    assert translate(won, "de", names=["White", "Black"]).startswith("Weiß gewinnt")
    assert translate(won, "de", names=["Black", "White"]).startswith("Black gewinnt")
    assert translate(Rolled(0, 1), "de", names=["White", "Bo"]).startswith("White würfelt")
    assert translate(Rolled(1, 1), "de", names=["Ada", None]).startswith("Platz 1 würfelt")
    assert translate(placed("wQ"), "es").startswith("Blanco coloca")
    late = IllegalAction.of("clock", "clock.ran_out", player="White")
    assert "von Weiß" in translate(late, "de", names=["White", "Bo"])
    assert "von White" in translate(late, "de", names=["Ada", "White"])


def test_what_has_no_translation_stays():
    @frozen
    class Boasted(Event):
        def sentence(self, names):
            return f"{names[0]} boasts."

    class LoudRoll(Rolled):
        def sentence(self, names):
            return "A roll!"

    class Checkmate(Result):
        def sentence(self, names):
            return "Mate."

    assert translate(Boasted(), "de", names=["Ada"]) == "Ada boasts."
    assert translate(LoudRoll(0, 1), "de") == "A roll!"
    assert translate(GameOver(Checkmate((0,), "mate")), "de") == "Mate."
    assert translate(IllegalAction("N1", "{no} way"), "de") == "{no} way"
    assert translate(InvalidValue("no such thing"), "de") == "no such thing"
    assert translate(Result((0,), "mate"), "de", names=["Ada"]) == "Ada gewinnt (mate)."


def test_why_a_piece_is_stuck_is_translated():
    game = Hive(setup=EXAMPLE)
    stuck = {each.piece: each for each in game.view(game.start(), 0).stuck}
    assert translate(stuck["bQ"], "de") == "bQ liegt unter bB1"


@pytest.mark.parametrize("code", ["DE", "de_DE", "de-AT", "de_DE.UTF-8", "de-Latn-CH", " de "])
def test_a_language_may_be_spelt_as_browsers_and_systems_do(code):
    assert translate(Rolled(0, 1), code, names=["Ada"]) == "Ada würfelt eine 1."


@pytest.mark.parametrize(
    "code", ["fr", "deutsch", "", "../locale/de", "de.po/x", "d" * 999, None, []]
)
def test_an_unknown_language_is_refused_with_those_that_are_known(code):
    said = message(InvalidValue, translate, Rolled(0, 1), code)
    assert re.fullmatch("there is no language .{2,70}: there are en, de and es", said)
    assert message(InvalidValue, render.svg, Match(Hive()).view(0), language=code) == said
    assert code not in LANGUAGES


def test_a_bad_item_or_bad_names_are_refused():
    assert "is no refusal, error, event or result" in message(InvalidValue, translate, "x", "de")
    for names in "Ada", ["Ada"], [1, 2], 5:
        said = message(InvalidValue, translate, Rolled(1, 1), "de", names=names)
        assert "a name for each seat" in said


def test_a_rule_set_carries_its_own_words_and_inherits_none_of_ours():
    class Silent(Diagram):
        name = "silent"

    class Hopping(Diagram):
        name, title, lesson = "hopping", "Hops", "Hops {far}."

    assert describe_rule_set("diagram", "de")["title"] == "Lockt an"
    unknown = catalogue_json("es")["keys"]["hive.lesson.F"][0]
    assert describe_rule_set(Silent(), "es") == {"title": "silent", "lesson": unknown, "origin": ""}
    keys = catalogue_json("de", Hive(firefly=Hopping()))["keys"]
    assert keys["hive.rules.hopping.lesson"] == ["Hops {{far}}."]


def test_a_screen_gets_the_same_keys_and_terms_in_every_language():
    english, german = catalogue_json("en"), catalogue_json("de-AT")
    assert (german["language"], english["texts"]) == ("de", {})
    assert (german["keys"].keys(), german["params"]) == (english["keys"].keys(), english["params"])
    assert german["terms"].keys() == english["terms"].keys()
    assert english["terms"]["hive.piece.wS2"] == {"": "the white Spider", "bare": "white Spider"}
    assert german["terms"]["hive.piece.bB1"]["dem"] == "dem schwarzen Käfer"
    assert german["keys"]["flashlights.mosquito"] == ["eine Mücke"]  # without its other forms
    assert german["texts"]["{count} tree"] == ["{count} Baum", "{count} Bäume"]
    assert english["params"]["hive.queen_due"] == {"side": "seat", "queen": "hive.piece"}
    assert "hive.out_of_order" not in english["params"]  # or one Ant would come before itself


def test_a_script_must_give_its_texts_as_literals():
    script = """words.t("A"); words\n.tn(\n'One "b"', "Bs", n) // x\n * words.t(text)"""
    assert list(javascript_texts(script)) == [("A",), ('One "b"', "Bs")]
    for call in 'words.t("A" + b)', "words.t(`A`)", "words.t(text)", 'words.tn("A", many, 2)':
        assert "needs a literal" in message(ValueError, list, javascript_texts(call))
