"""A chance outcome whose `private_to` is `CHANCE` reaches no seat and no spectator."""

import json

import pytest
from attrs import evolve

from fireflies import CHANCE, Match, read, render
from fireflies.core.registry import GAMES
from fireflies.log import feed_codec, frame_codec
from fireflies.testing import ConformanceError, check_game, verify
from tests.testing.games import Burn, Burnt, burn

VIEWERS = [0, 1, None]


def all_told(card, viewer):
    """All that a match tells a viewer up to the guess, as JSON."""
    match, watched = Match(Burn(), dice="outside"), []
    match.watch(watched.append, viewer)
    answers = [*match.play(f"burn {card}", CHANCE), *match.play("wait", 0)]
    items = [feed_codec(Burn()).dump(item) for item in [*answers, *match.feed(viewer)]]
    frames = [frame_codec(Burn()).dump(frame) for frame in [*watched, *match.frames(viewer)]]
    return json.dumps([items, frames, Burn().json.view.dump(match.view(viewer))])


@pytest.mark.parametrize("viewer", VIEWERS)
def test_feeds_frames_and_views_are_the_same_whichever_card_it_is(viewer):
    assert all_told("ace", viewer) == all_told("king", viewer)
    assert "A card is burnt." in all_told("ace", viewer)


@pytest.mark.parametrize("viewer", VIEWERS)
def test_committed_dice_hide_it_too_and_the_log_has_it(viewer):
    match = Match(Burn(), seed=1)
    assert [item.action for item in match.feed(viewer)] == [None]
    assert [(frame.action, frame.routes) for frame in match.frames(viewer)] == [(None, ())]
    assert match.entries[1]["action"] == f"burn {match.state.card}"


@pytest.mark.parametrize("viewer", VIEWERS)
def test_only_the_page_that_shows_everything_has_it(viewer, tmp_path, monkeypatch):
    monkeypatch.setattr(GAMES, "_loaders", dict(GAMES._loaders))
    GAMES.add(Burn.name, Burn)

    def pages(card, seat):
        match = Match(Burn(), dice="outside")
        match.play(f"burn {card}")
        match.play("wait")
        match.save(log := tmp_path / "burn.jsonl")
        return [render.html(source, seat=seat) for source in (match, next(iter(read(log))))]

    assert pages("ace", viewer) == pages("king", viewer)
    assert all("The ace is burnt." in page for page in pages("ace", "all"))


@pytest.mark.parametrize("nobody", [CHANCE, -1, 2])
@pytest.mark.parametrize(("viewer", "who"), [(0, "seat 0"), (1, "seat 1"), (None, "a spectator")])
def test_the_checks_keep_it_from_every_viewer(nobody, viewer, who):
    def private_to(game, state, action):
        return nobody if action.verb == "burn" else None

    def view(game, state, seat, ending=None):
        seen = Burn.view(game, state, seat, ending)
        return evolve(seen, card=state.card) if seat == viewer else seen

    assert verify(burn(private_to=private_to)).faults == ()
    leaky, complaint = burn(private_to=private_to, view=view), f"a secret of chance to {who}"
    assert [fault.message for fault in verify(leaky).faults] == [f"a view leaks {complaint}"]
    with pytest.raises(ConformanceError, match=complaint):
        check_game(leaky)


def test_an_event_that_shows_it_is_found(monkeypatch):
    monkeypatch.setattr(Burnt, "seen_by", lambda event, seat: event if seat == 1 else Burnt(None))
    [fault] = verify(Burn()).faults
    assert fault.message == "the events or hops of an action leak a secret of chance to seat 1"


def test_so_is_a_draw_that_is_left_public():
    [fault] = verify(burn(private_to=lambda *_: None)).faults
    assert fault.message == "a feed tells an action that views and events hide: see private_to"
