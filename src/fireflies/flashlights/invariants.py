"""What holds in every state, so that a stored one can be trusted before play goes on from it."""

from collections import Counter
from collections.abc import Callable, Iterator

from fireflies.core.errors import ImpossiblePosition, InvalidValue, quoted
from fireflies.flashlights.catch import FLASHLIGHT_HOLDS
from fireflies.flashlights.chart import Step
from fireflies.flashlights.hide import tiles_for_the_frozen
from fireflies.flashlights.machine import RULES
from fireflies.flashlights.options import FIRST_TILES, MOSQUITO, WOODS, Options, Tile
from fireflies.flashlights.sneak import leaders
from fireflies.flashlights.state import FlashlightsState, origin

# For each invariant: whether it holds, its clause, and the error's message if it does not.
# They are checked in order, so each may rely on those before it.
Checks = Iterator[tuple[object, str, str]]
TileChecks = Callable[[Options, FlashlightsState], Checks]


def check_state(options: Options, state: FlashlightsState, tiles: TileChecks | None = None) -> None:
    """Raise `ImpossiblePosition` at the first invariant that a state breaks.

    A scoresheet knows less of the `tiles`, and so gives its own checks of them.
    """
    for group in _seats, _tokens, tiles or _tiles, _players, _beams, _step, _ending:
        require(group(options, state))


def not_a_state(value: object) -> InvalidValue:
    """The error for something else that was passed as a state of this game."""
    return InvalidValue(f"{quoted(value)} is no state of Flashlights & Fireflies")


def check_belongs(options: Options, state: object, tiles: TileChecks | None = None) -> None:
    """Refuse a state that a game's options could not have made.

    One that other options made must keep every invariant under these. One that was built by hand,
    as by a subclass with a house rule, need only have this game's seats, tokens and track.
    """
    if not isinstance(state, FlashlightsState):
        raise not_a_state(state)
    its_options = origin(state)
    try:
        if its_options is None:
            require(_outline(options, state))
        elif its_options != options:
            check_state(options, state, tiles)
    except ImpossiblePosition as error:
        raise InvalidValue(f"this state belongs to another game than this one: {error}") from None


def require(checks: Checks) -> None:
    """Raise `ImpossiblePosition` at the first of some invariants that does not hold."""
    for holds, clause, complaint in checks:
        if not holds:
            raise ImpossiblePosition(clause, complaint)


def _outline(options: Options, state: FlashlightsState) -> Checks:
    yield len(state.players) == options.players, "C1", f"this game has {options.players} players"
    yield len(state.field) == len(options._field), "C3", "the tokens do not add up"
    home = options.track
    yield all(p.position <= home for p in state.players), "C5", f"home is {home} steps away"


def _seats(options: Options, state: FlashlightsState) -> Checks:
    count = options.players
    yield len(state.players) == count, "C1", f"this game has {count} players"
    named = [state.turn, state.target or 0, *state.waiting, *state.contenders]
    named += [seat for beam in state.beams for seat in (beam.by, beam.at)]
    yield all(0 <= seat < count for seat in named), "C1", "a seat does not exist"
    yield 1 <= state.round < 10**9, "R1", "rounds count from 1"
    first = (options.first + (state.round - 1) * options.lead_passes) % count
    yield state.first == first, "R2", f"seat {first} leads round {state.round}"


def _tokens(options: Options, state: FlashlightsState) -> Checks:
    caught = [token for player in state.players for token in player.flashlight]
    caught += [beam.token for beam in state.beams]
    yield MOSQUITO not in caught, "CA3", "a mosquito has been kept"
    out = Counter([*caught, *state.drawn])
    field = tuple(all_ - out.pop(token, 0) for token, all_ in enumerate(options._field))
    yield state.field == field and min(field) >= 0 and not out, "C3", "the tokens do not add up"


def _tiles(options: Options, state: FlashlightsState) -> Checks:
    tiles = Counter(tile for player in state.players for tile in player.woods)
    pile = tuple(all_ - tiles[tile] for tile, all_ in zip(WOODS, options._pile, strict=True))
    yield state.pile == pile and min(pile) >= 0, "C2", "the woods tiles do not add up"
    yield Tile.PLAYER not in tiles, "C2", "a player tile is among the woods tiles"

    phase = state.step.partition(".")[0]
    place = (state.turn - state.first) % options.players
    most_owed = FIRST_TILES if state.round == 1 else tiles_for_the_frozen(options.players)
    for seat, player in enumerate(state.players):
        who, theirs = f"seat {seat}", seat == state.turn
        to_come = phase == "hide" and (seat - state.first) % options.players > place
        drawing = to_come or (theirs and state.step is Step.HIDE_DRAW)
        yield 0 <= player.owed <= most_owed * drawing, "HI1", f"{who} cannot be owed those tiles"
        dealt = len(player.woods) + player.owed
        enough = dealt == FIRST_TILES or (dealt > FIRST_TILES and state.round > 1)
        yield enough, "HI1", f"{who} cannot have {dealt} woods tiles"

        row, laid = player.row, Counter(tile for tile in player.row if tile)
        if drawing or (theirs and state.step is Step.HIDE_CHOOSE):
            yield not row, "HI3", f"{who} has a row before hiding"
        else:
            whole = Counter([*player.woods, Tile.PLAYER])
            fits = len(row) == whole.total() and laid <= whole and Tile.PLAYER in laid
            mixing = theirs and state.step is Step.HIDE_MIX
            yield fits and (None in row) == mixing, "HI3", f"{who}'s row is not their own tiles"


def _players(options: Options, state: FlashlightsState) -> Checks:
    phase = state.step.partition(".")[0]
    for seat, player in enumerate(state.players):
        who, theirs, row = f"seat {seat}", seat == state.turn, player.row
        turned = sorted(set(player.face_up) & set(range(len(row))))
        possible = list(player.face_up) == turned and not (turned and phase in ("hide", "catch"))
        yield possible, "SH9", f"{who} cannot have those tiles face up"
        found = any(row[slot] is Tile.PLAYER for slot in turned)
        yield player.frozen == found, "SH6", f"{who} is frozen exactly when their tile is face up"

        extra = max(options.die) if theirs and state.step.startswith("catch.d") else 0
        yield len(player.flashlight) <= FLASHLIGHT_HOLDS + extra, "CA4", f"{who} holds too much"
        ended = phase in ("contest", "over")
        farthest = min(options.track, state.round) - (not ended)
        yield 0 <= player.position <= farthest, "SN1", f"{who} cannot be at {player.position}"


def _beams(options: Options, state: FlashlightsState) -> Checks:
    shining = state.step.startswith("shine")
    yield shining or not state.beams, "SN2", "tokens are aimed outside Shine"
    have_shone = [(state.first + n) % options.players for n in range(options.players)]
    have_shone = have_shone[: have_shone.index(state.turn) + 1]
    for beam in state.beams:
        yield beam.by in have_shone and beam.by != beam.at, "SH1", "a token cannot be aimed so"
    aimed_at = {beam.at for beam in state.beams if beam.by == state.turn}
    open_ = [*state.waiting, *([] if state.target is None else [state.target])]
    yield len(set(open_)) == len(open_), "SH4", "a target is named twice"
    for seat in open_:
        yield (
            seat in aimed_at and not state.players[seat].frozen,
            "SH4",
            f"seat {seat} is no target",
        )
    if state.step is Step.SHINE_AIM:
        yield set(state.waiting) == aimed_at, "SH4", "a target is missing"


def _step(options: Options, state: FlashlightsState) -> Checks:
    step = state.step
    looking = step is Step.SHINE_REVEAL
    yield (
        (state.target is not None) == looking,
        "SH5",
        "there is a target only while tiles are turned",
    )
    looks = sum(
        beam.token for beam in state.beams if (beam.by, beam.at) == (state.turn, state.target)
    )
    most = max(options.die) if step is Step.CATCH_DRAW else looks
    yield min(1, most) <= state.left <= most, "R1", f"{state.left} cannot be left at {step}"
    yield RULES[step].waits(state), "R1", f"nothing is awaited at {step}"


def _ending(options: Options, state: FlashlightsState) -> Checks:
    result, contenders, drawn = state.result, state.contenders, state.drawn
    yield bool(result) == (state.step is Step.OVER), "E1", "a game is over when it has a result"
    home, tied = leaders(state.players, state.first, options.track)
    if len(tied) < 2:
        yield state.step is not Step.CONTEST_DRAW and not contenders + drawn, "E3", "nobody is tied"
        reason, winners = "home alone" if len(home) == 1 else "most tiles", tied
    else:
        in_order = [seat for seat in tied if seat in contenders]
        yield len(in_order) > 1 and list(contenders) == in_order, "E3", "the wrong players draw"
        yield not any(p.flashlight for p in state.players), "E4", "tokens were not put back"
        if result:
            yield len(drawn) == len(contenders), "E3", "the contest is not finished"
        else:
            due = contenders[len(drawn) : len(drawn) + 1]
            yield due == (state.turn,), "E3", "it is not that player's draw"
        scores = zip(contenders, drawn, strict=False)
        reason, winners = "contest", [seat for seat, token in scores if token == max(drawn)]
    if result:
        right = len(winners) == 1 and (list(result.winners), result.reason) == (winners, reason)
        yield right, "E1", "the result is not that of the position"
