import json
import random
from contextlib import suppress

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireflies import (
    CHANCE,
    MESSAGES,
    Flashlights,
    Hive,
    IllegalAction,
    InvalidValue,
    Match,
    Result,
)
from fireflies.log import Adjudicated, Clock, Offer, feed_codec, log_schema
from tests.log.helpers import (
    HEADER,
    QUICK_WIN,
    audited,
    drawn,
    forged,
    hive_match,
    play_on,
    raises,
    rechained,
    refused,
    renumbered,
    until,
    without,
)


def said(items):
    return [sentence for item in items for sentence in item.sentences]


def test_a_draw_is_offered_and_accepted(tmp_path):
    match = hive_match(QUICK_WIN[:2])
    assert said(match.offer("draw", seat=1)) == ["Black offers a draw."]
    assert match.offers == match.frames(0)[-1].offers == (Offer("draw", 1),)
    assert said(match.accept(seat=0)) == [
        "White accepts the draw.",
        "The game is drawn (agreement).",
    ]
    assert (match.result, match.offers) == (Result((), "agreement"), ())
    assert without(match.entries, "hash")[3:] == [
        {"n": 3, "actor": 1, "offer": "draw"},
        {"n": 4, "actor": 0, "accept": "draw"},
        {"n": 5, "actor": None, "end": "agreement", "winners": [], "offered": True},
    ]
    report = audited(tmp_path, match.entries, strict=True)
    assert (report.ok, report.ending, report.winners) == (True, "agreement", ())


def test_a_take_back_goes_to_before_the_askers_last_action(tmp_path):
    match = hive_match(QUICK_WIN[:4])
    assert said(match.offer("undo", 0)) == ["White asks to take back their last action."]
    assert said(match.accept(1)) == [
        "Black accepts the take-back.",
        "The last 2 actions are taken back.",
    ]
    assert (match.state, match.offers) == (hive_match(QUICK_WIN[:2]).state, ())
    assert audited(tmp_path, match.entries, strict=True).ok


def test_it_happens_once_every_other_seat_has_accepted():
    match = Match(Flashlights(4), seed=1)
    match.offer("draw", 2)
    match.accept(3)
    assert refused(match.accept, 3) == "no offer awaits Seat 3's answer (offer)"
    assert refused(match.accept, 2) == "no offer awaits Seat 2's answer (offer)"
    match = Match.from_entries(match.entries, match.dice)
    match.offer("draw", 0)  # which is to accept
    assert (match.offers, match.result) == ((Offer("draw", 2, (0, 3)),), None)
    assert [match.offers[0].awaits(seat) for seat in range(4)] == [False, True, False, False]
    declined = match.copy()
    assert said(declined.decline(1)) == ["Seat 1 declines the draw."]
    assert (declined.offers, declined.result) == ((), None)
    match.accept(1)
    assert (match.result, "secret" in match.entries[-1]) == (Result((), "agreement"), True)


def test_an_action_by_another_seat_declines_and_ones_own_and_chances_do_not():
    match = Match(Flashlights(), seed=1)
    match.offer("draw", 0)
    match.play("hide 0", 0)
    assert match.offers == (Offer("draw", 0),)
    match.play("hide 0", 1)
    assert match.offers == ()
    refused(match.accept, 1)


def test_a_request_lapses_with_any_action_and_all_offers_with_an_undo_or_the_end():
    match = hive_match(QUICK_WIN[:14])
    match.offer("undo", 0)
    match.offer("draw", 0)
    for change in lambda m: m.undo(), lambda m: m.resign(1), lambda m: m.play(QUICK_WIN[14]):
        change(twin := match.copy())
        assert twin.offers == ()
    match.play("wB1 -wA3")
    assert match.offers == (Offer("draw", 0),)


def test_of_two_offers_the_one_accepted_must_be_named():
    match = hive_match(QUICK_WIN[:1])
    assert refused(match.accept, 1, "draw") == "no offer of a draw awaits Black's answer (offer)"
    match.offer("draw", 0)
    match.offer("undo", 0)
    assert refused(match.accept, 1).startswith("a draw and a take-back both await Black's answer")
    both, one = match.copy(), match.copy()
    assert said(both.decline(1)) == ["Black declines the draw.", "Black declines the take-back."]
    one.decline(1, "draw")
    assert (both.offers, one.offers) == ((), (Offer("undo", 0),))
    assert Match.from_entries(both.entries).revision == 5
    match.accept(1, "undo")
    assert (match.plies, match.result, match.offers) == ((), None, ())


def test_a_seat_cannot_flood_the_log():
    match = hive_match(QUICK_WIN[:2])
    match.offer("draw", 0)
    assert refused(match.offer, "draw", 0) == "an offer of a draw already stands (offer)"
    match.offer("undo", 0)
    assert refused(match.offer, "undo", 1) == "a request to take back already stands (offer)"
    match.decline(1)
    match = Match.from_entries(match.entries)
    again = "White has already offered a draw since the last action (offer)"
    assert refused(match.offer, "draw", 0) == str(match.why_not_offer("draw", 0)) == again
    assert refused(match.offer, "undo", 0).startswith("White has already asked to take back")
    assert match.why_not_offer("draw", 1) is None
    match.play(QUICK_WIN[2])
    assert (match.why_not_offer("draw", 0), match.revision) == (None, 7)


def test_what_cannot_be_offered():
    match = Match(Flashlights(), seed=1)
    assert refused(match.offer, "undo", 0) == "there is nothing to take back (undo)"
    match.play("hide 0")
    assert refused(match.offer, "undo", 0).startswith("a die was rolled or something hidden")
    told = "an offer is of a 'draw' or an 'undo', not 'tea'"
    assert raises(InvalidValue, match.offer, "tea", 0) == told
    raises(InvalidValue, match.accept, 0, "tea")
    for seat in None, 2, CHANCE:
        raises(InvalidValue, match.offer, "draw", seat)
        raises(InvalidValue, match.accept, seat)
        raises(InvalidValue, match.decline, seat)
    for call in lambda **k: match.offer("draw", **k), match.accept, match.decline:
        assert refused(call, seat=0, expect=0).endswith("(revision)")
    for kind in "draw", "undo":
        assert refused(hive_match().offer, kind, 1).startswith("the game has already ended")
    old = Match.from_entries(rechained([{**HEADER, "game": "hive"}]))
    assert refused(old.offer, "draw", 0) == "a log of format 1 takes no offers (offer)"


@pytest.mark.parametrize("kind", ["draw", "undo"])
def test_forged_acceptances_are_found_and_placed(tmp_path, kind):
    match = hive_match(QUICK_WIN[:2])
    match.offer(kind, 1)
    match.accept(0)
    *start, offer, accept, outcome = match.entries
    other = {"draw": "undo", "undo": "draw"}[kind]
    forgeries = [
        ([accept, outcome], 4),
        ([outcome], 4),
        ([offer, outcome], 5),
        ([offer, accept | {"actor": 1}, outcome], 5),
        ([offer | {"actor": 0}, accept, outcome], 5),
        ([offer, accept | {"accept": other}, outcome], 5),
        ([offer, {"decline": kind, "actor": 0}, accept, outcome], 6),
        ([offer, {"action": QUICK_WIN[2]}, accept, outcome], 6),
        ([offer, accept, {"action": QUICK_WIN[2]}], 6),
        ([offer, accept, {"undo": 2, "actor": 1, "offered": True}], 6),
        ([offer, accept, {"end": "resignation", "actor": 1, "offered": True}], 6),
        ([offer, accept, outcome | {"offered": 1}], 6),
        ([offer, {"decline": kind, "actor": 0}, offer], 6),
    ]
    for ending, line in forgeries:
        verdict, _, found, clause, _ = forged(tmp_path, renumbered(start + ending))
        assert (verdict, found, clause) == ("tampered", line, "offer"), ending
    assert forged(tmp_path, [start[0] | {"version": 1}, *start[1:], offer])[0] == "unreadable"


def test_an_acceptance_that_a_crash_parted_from_its_outcome_is_completed():
    match = hive_match(QUICK_WIN[:2], clock=Clock(10**6, 1))
    match.offer("undo", 1)
    match.accept(0)
    assert Match.from_entries(match.entries[:-1]).entries == match.entries


@given(st.integers(), st.integers(2, 4))
def test_offers_and_unforced_undos_do_not_move_the_dice(seed, players):
    game, rng = Flashlights(players, track=1), random.Random(seed)
    match = Match(game, seed)
    while match.actor is not None and match.revision < 120:
        seat, kind = rng.randrange(players), rng.choice(["draw", "undo"])
        if not match.why_not_offer(kind, seat):
            match.offer(kind, seat)
            others = [other for other in range(players) if other != seat]
            for other in others if kind == "undo" else others[:1]:
                (match.accept if kind == "undo" else match.decline)(other)
        match.play(rng.choice(match.view(match.actor).legal_actions))
        if rng.random() < 0.3:
            with suppress(IllegalAction):
                match.undo()
    plain = Match(game, seed)
    for ply in match.plies:
        if ply.actor is CHANCE:  # where 1.0.0, with no such entries, numbered a draw by its ply
            assert ply.action == drawn(match.dice.secret, [], ply.number, game.chances(ply.before))
        else:
            plain.play(ply.action)
    assert plain.plies == match.plies


def test_a_forced_undo_skips_its_plies_and_one(tmp_path):
    match = until(Match(game := Flashlights(), seed=4), "shine.aim")
    match.play(match.view(match.actor).legal_actions[0])
    match.undo()
    skipped = sum(match.undo(force=True)[0].events[0].plies + 1 for _ in range(2))
    kept = len(match.plies)
    draws = [ply for ply in play_on(match).plies[kept:] if ply.actor is CHANCE]
    assert len(draws) > 20
    for ply in draws:
        due = drawn(match.dice.secret, [], ply.number + skipped, game.chances(ply.before))
        assert ply.action == due
    assert [note.clause for note in audited(tmp_path, match.entries).notes] == ["undo", "undo"]


@pytest.mark.parametrize("version", [1, 2])
def test_an_undo_of_a_finished_game_is_noted(tmp_path, version):
    match = hive_match()
    match.undo()
    match.resign(0)
    entries = match.entries
    entries[0]["version"] = version
    report = audited(tmp_path, rechained(entries))
    told = "an undo took back the end of a finished game: White wins (queen surrounded)"
    assert [(n.ply, n.line, n.clause, n.message) for n in report.notes] == [(15, 17, "undo", told)]
    assert (report.ok, report.strict().ok) == (True, False)


def test_endings_take_meta_and_an_adjudication_a_reason(tmp_path):
    for end in (
        lambda m, **k: m.resign(0, **k),
        lambda m, **k: m.time_out(0, **k),
        lambda m, **k: m.adjudicate([0], **k),
        Match.agree_draw,
        Match.abandon,
    ):
        end(match := Match(Hive()), meta={"by": "phone"})
        assert Match.from_entries(match.entries).entries[-1]["meta"] == {"by": "phone"}
    match = Match(Hive())
    raises(InvalidValue, match.adjudicate, [1], reason=5)
    raises(InvalidValue, match.adjudicate, [1], reason="x" * 1001)
    [item] = match.adjudicate([1], reason="White left")
    assert item.events[0] == Adjudicated("White left")
    assert item.sentences == ('The director rules: "White left".', "Black wins (adjudication).")
    assert Match.from_entries(match.entries).feed(0) == (item,)
    resigned = [match.entries[0], {"end": "resignation", "actor": 0, "reason": "x"}]
    assert forged(tmp_path, resigned)[4] == 'only an adjudication has a "reason"'
    old = Match.from_entries(rechained([{**HEADER, "game": "hive"}]))
    old.adjudicate([1], "White left", meta={"a": 1})
    assert Match.from_entries(old.entries).entries[-1]["meta"] == {"a": 1, "reason": "White left"}


def test_offers_and_clocks_fit_the_schemas():
    match = hive_match(QUICK_WIN[:2], clock=Clock(10**6))
    match.offer("draw", 0)
    match.decline(1)
    match.offer("undo", 0)
    match.accept(1)
    match.adjudicate([], "late")
    lines, codec = jsonschema.Draft202012Validator(log_schema()), feed_codec(match.game)
    items = jsonschema.Draft202012Validator(codec.schema())
    for entry in match.entries:
        lines.validate(entry)
    for item in match.feed(0):
        items.validate(data := json.loads(json.dumps(codec.dump(item))))
        assert codec.load(data) == item
    for bad in {"offer": "tea"}, {"accept": "draw", "actor": None}, {"undo": 1, "clocks": [-1]}:
        assert not lines.is_valid(bad)


def test_a_matchs_refusals_come_from_the_catalogue():
    match = hive_match(QUICK_WIN[:1], players=["{0}", "Bo"])
    refusal = match.why_not_offer("undo", 1)
    assert (refusal.key, refusal.params) == ("undo.nothing", {})
    match.offer("draw", 0)
    match.decline(1)
    refusal = match.why_not_offer("draw", 0)
    assert (refusal.key, refusal.params) == ("offer.draw.again", {"player": "{0}"})
    assert MESSAGES[refusal.key].format(**refusal.params) == refusal.message
    match.resign(0)
    assert match.why_not("pass", 0).key == "match.over.resignation"


def test_accepting_one_of_two_offers_leaves_the_other_as_it_was():
    match = Match(Flashlights(3), dice="outside")
    for action in "draw tree", "draw tree", "draw tree", "hide 0":
        match.play(action)
    for kind in "draw", "undo":
        match.offer(kind, 0)
    match.accept(1, "undo")
    assert match.offers == (Offer("draw", 0), Offer("undo", 0, (1,)))
    match.accept(2, "undo")
    assert without(match.entries, "n", "hash")[-1] == {
        "actor": 0,
        "undo": 1,
        "forced": False,
        "offered": True,
    }


def test_answers_that_come_with_an_offer_are_to_it_alone_and_from_those_that_it_awaits():
    match = hive_match(QUICK_WIN[:1])
    match.offer("draw", 0)
    stale = refused(match._offer_and_answer, "undo", 0, {1: False}, expect=1)
    assert stale == "the match is at revision 2, not 1 (revision)"
    match._offer_and_answer("undo", 0, {0: True, 1: False}, expect=2)
    assert (match.revision, match.offers) == (4, (Offer("draw", 0),))
