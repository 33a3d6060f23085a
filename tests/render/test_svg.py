import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fireflies import Flashlights, Hive, InvalidValue, Match, Result
from fireflies.hive import Bug, Setup
from fireflies.hive.firefly import RULE_SETS
from fireflies.render import svg
from fireflies.render.hive.comparison import EXAMPLE
from tests.render.helpers import SCRIPT, having, played, values, words
from tools import pictures


def view_of(stacks, firefly="diagram", seat=0, **setup):
    game = Hive("MLP", firefly, setup=Setup(stacks, **setup))
    return game.view(game.start(), seat)


def clickable(view):
    """The text of every action that some series of clicks plays."""
    actions, seen, waiting = set(), {""}, [""]
    while waiting:
        picture = svg(view, selected=waiting.pop())
        actions |= values(picture, "data-action")
        new = values(picture, "data-select") - seen
        seen |= new
        waiting += new
    return actions


def targets(picture):
    return {element.get("data-cell") for element in having(picture, "data-mark", "target")}


@pytest.mark.parametrize("firefly", RULE_SETS)
def test_clicks_play_exactly_the_legal_moves_of_hive(firefly):
    match = played(Hive("MLP", firefly), 2, 60)
    views = [match.game.view(ply.before, ply.actor) for ply in match.plies[::12]]
    for view in [*views, view_of(EXAMPLE.stacks, firefly)]:
        assert clickable(view) == {choice.text for choice in view.choices()}


def test_a_cell_that_is_both_a_move_and_half_a_share_offers_both():
    stacks = {(0, 0): "wQ", (1, 0): "bQ", (-1, 0): "wF1", (-1, 1): "wM", (1, -1): "wF2"}
    view = view_of(stacks, "alternative")
    picture = svg(view, selected="wM@0,1")
    assert "Move alone" in words(picture)
    assert "Pick the piece that shares the move." in words(picture)
    assert clickable(view) == {choice.text for choice in view.choices()}


def test_a_side_with_no_move_has_a_button_to_pass():
    view = view_of({(0, 0): "wQ bB1", (1, 0): "bQ"})
    assert clickable(view) == {"pass"}


def test_clicks_play_exactly_the_legal_actions_of_flashlights():
    game, verbs = Flashlights(4), set()
    for ply in played(game, 1).plies:
        if isinstance(ply.actor, int):
            view = game.view(ply.before, ply.actor)
            legal = {game.format(ply.before, action) for action in view.legal_actions}
            assert values(svg(view), "data-action") == legal
            verbs |= {text.split()[0] for text in legal}
    assert verbs == {"hide", "discard", "aim", "shine", "seek", "reveal"}


@pytest.mark.parametrize("game", [Hive(), Flashlights()])
def test_only_the_seat_that_is_due_can_click(game):
    match = Match(game, 1)
    assert having(svg(match.view(0)), "tabindex")
    for picture in svg(match.view(1)), svg(match.view(None)), svg(match.view(0), moves=False):
        assert not re.search('data-action|data-select|tabindex|"target"', picture)


def test_all_targets_are_marked_until_a_piece_is_picked():
    view = view_of(EXAMPLE.stacks)
    cells = {action.to for action in view.legal_actions}
    assert len(having(svg(view), "data-mark", "target")) == len(cells)
    picture = svg(view, selected="wF1")
    assert targets(picture) == {"-1,0", "0,1"}
    assert len(having(picture, "data-mark", "send")) == 2
    assert any("To attract a piece" in line for line in words(picture))


@pytest.mark.parametrize(
    ("stacks", "piece", "attractions"),
    [
        # wF1's own slide to (0, 1) ends where bB1 would; wM could climb onto bB1.
        (EXAMPLE.stacks, "wF1", {"bB1 wQ", "bB1 wQ\\"}),
        ({(0, 0): "wQ", (1, 0): "wF1", (2, 0): "bQ bB1", (1, 1): "wM"}, "wM", {"bB1 wM"}),
    ],
)
def test_following_the_hint_plays_an_attraction_and_nothing_else(stacks, piece, attractions):
    view = view_of(stacks)
    picture = svg(view, selected=piece)
    assert words(picture)[1].endswith("To attract a piece, pick its pink arrow.")
    assert {text.split()[0] for text in values(picture, "data-action")} == {piece}
    arrows = having(picture, "data-mark", "send")
    assert len(arrows) == len(attractions)
    assert picture.index('data-mark="send"') > picture.rindex("data-action"), "a ring covers it"
    for arrow in arrows:
        then = svg(view, selected=arrow.get("data-select"))
        assert values(then, "data-action") == attractions
        assert words(then)[1].startswith(f"{piece} attracts bB1")


def test_a_pillbug_with_many_throws_has_one_arrow_a_piece():
    view = view_of({(0, 0): "wQ", (1, 0): "wP", (2, 0): "bQ"})
    arrows = having(svg(view, selected="wP"), "data-mark", "send")
    assert [arrow.get("data-select") for arrow in arrows] == ["wP:wQ", "wP:bQ"]
    assert len(targets(svg(view, selected="wP:bQ"))) == 4
    assert svg(view, selected="wP:bA1") == svg(view, selected="wP")


def test_the_last_move_is_marked_at_both_ends():
    match = Match(Hive(queen_first=True))
    for move in "wQ", "bQ wQ-", "wQ \\bQ":
        match.play(move)
    picture = svg(match.view(None))
    [last], [start] = (having(picture, "data-mark", mark) for mark in ("last", "from"))
    assert last.get("transform") == having(picture, "data-piece", "wQ")[0].get("transform")
    assert start.get("transform") == "translate(0 0)"


def test_a_stack_shows_the_letter_of_every_piece_in_it():
    picture = svg(view_of({(0, 0): "wQ bB1 wM wB1", (1, 0): "bQ"}), hands=False)
    assert words(picture) == ["B1", "Q", "Q", "B", "M"]
    assert words(picture, "title")[0].startswith("White Beetle wB1 on White Mosquito wM on Black")


def test_each_bug_has_a_drawing_of_its_own():
    picture = svg(Match(Hive("MLP")).view(0))
    drawings = {e.get("id"): str([p.attrib for p in e.iter()][1:]) for e in having(picture, "id")}
    assert {f"#{name}" for name in drawings} == values(picture, "href")
    assert len(set(drawings.values())) == len(Bug)


@pytest.mark.parametrize(
    ("piece", "reason"),
    [("wQ", "is pinned"), ("bQ", "is covered"), ("bS1", "Black's piece"), ("wA2", "wA1")],
)
def test_a_piece_that_cannot_move_says_why(piece, reason):
    picture = svg(view_of(EXAMPLE.stacks), selected=piece)
    assert reason in words(picture)[1]
    assert not targets(picture)


def test_a_half_move_that_is_not_open_falls_back_to_its_piece():
    view = view_of(EXAMPLE.stacks, "alternative")
    assert svg(view, selected="wF1@9,9&wF2") == svg(view, selected="wF1")


def test_a_hive_far_from_the_origin_is_drawn_as_one_near_it():
    near, far = (view_of({(q, 0): "wQ", (q + 1, 0): "bQ"}) for q in (0, 10**8))
    assert values(svg(far), "transform") == values(svg(near), "transform")


def test_a_seat_is_shown_its_own_tiles_and_no_others():
    match = played(Flashlights(), 1, 2)

    def known(view):
        return sum("face down" in t and "a tile" not in t for t in words(svg(view), "title"))

    assert [known(match.view(seat)) for seat in (0, 1, None)] == [4, 4, 0]
    assert known(match.game.open_view(match.state)) == 8


def test_every_step_of_an_outsize_game_is_drawn():
    game = Flashlights(6, tokens=(1,) * 9, die=(9,), track=1)
    match = played(game, 4)
    shown = [words(svg(game.view(ply.after, ply.number % 6))) for ply in match.plies]
    assert any("drew" in texts for texts in shown)
    assert shown[-1][0] == match.result.sentence(match.names)


@pytest.mark.parametrize("game", [Hive(), Flashlights()])
def test_a_name_is_text(game):
    view = game.view(game.start(), None, Result((0,), "resignation"))
    picture = svg(view, names=[SCRIPT, None])
    assert "<script" not in picture
    assert any(line.startswith(SCRIPT) for line in words(picture)[2:])


@pytest.mark.parametrize("game", [Hive(), Flashlights()])
@given(name=st.text(st.characters(exclude_categories=())))
@example(name='"\x00\ud800\uffff\n]]>&amp;')
@example(name="W" * 1000)
def test_any_name_gives_well_formed_xml_of_short_lines(game, name):
    picture = svg(game.view(game.start(), 0), names=[name, name]).encode()
    assert max(len(line or "") for line in words(picture)) < 90


@pytest.mark.parametrize(
    "keywords",
    [
        *({"names": names} for names in ("ab", ["a"], [1, 2], 7)),
        *({"selected": text} for text in ("wZ", "wQ@", "wQ@1,x", "wQ@1," + "9" * 5000, 0)),
    ],
)
def test_bad_arguments_are_refused(keywords):
    with pytest.raises(InvalidValue):
        svg(Match(Hive()).view(0), **keywords)


def test_a_state_is_no_view():
    with pytest.raises(InvalidValue, match="no view"):
        svg(Hive().start())


@pytest.mark.parametrize("game", [Hive(), Flashlights()])
def test_a_view_shows_itself_in_a_notebook(game):
    view = Match(game, 1).view(0)
    assert view._repr_svg_() == svg(view)


def test_the_pictures_of_the_docs_are_current():
    for name, picture in pictures.pictures().items():
        kept = (pictures.FOLDER / name).read_text(encoding="utf-8")
        assert kept == picture + "\n", "run python tools/pictures.py"
