"""Another package's game may give a list for a tuple, and `None` for `False`, in either build."""

from attrs import evolve

from fireflies import Flashlights, Match, audit
from fireflies.core.registry import GAMES
from tests.log.helpers import play_on


class Loose(Flashlights):
    @property
    def seat_names(self):
        return list(super().seat_names)

    def chances(self, state):
        return [list(chance) for chance in super().chances(state)]

    def shows_secret(self, state, action):
        return super().shows_secret(state, action) or None

    def transition(self, state, action):
        made = super().transition(state, action)
        hops = [evolve(hop, events=list(hop.events)) for hop in made.hops]
        return evolve(made, events=list(made.events), hops=hops)

    def result(self, state):
        result = super().result(state)
        return result and evolve(result, winners=list(result.winners))


def played(game):
    match = Match(game, seed=3)
    match.play("hide 0")
    match.undo(force=True)
    return play_on(match)


def test_it_plays_stores_and_audits_as_the_exact_game_does(tmp_path, monkeypatch):
    exact, loose = played(Flashlights(track=1)), played(Loose(track=1))
    assert (loose.entries, loose.feed(0)) == (exact.entries, exact.feed(0))
    assert [frame.events for frame in loose.frames(1)] == [f.events for f in exact.frames(1)]
    loose.save(path := tmp_path / "log")
    assert Match.load(path, game=loose.game).head == exact.head
    monkeypatch.setitem(GAMES._loaders, "flashlights", lambda: Loose)
    [report] = audit(path)
    assert (report.verdict, report.winners) == ("ok", exact.result.winners)
