"""What a seat is told of a table: its frames and its view, in its language."""

from collections.abc import Sequence
from typing import NamedTuple

from fireflies.adapters.protocol.payloads import ClockJson, OptionalKeys, View
from fireflies.adapters.protocol.settings import TableSettings
from fireflies.core.codec import dumper
from fireflies.core.compat import title_of
from fireflies.core.events import Result
from fireflies.core.game import CHANCE, Actor, step_of
from fireflies.core.languages import words_of
from fireflies.log import Clock
from fireflies.log.events import OFFER_KINDS
from fireflies.log.match import AnyMatch
from fireflies.log.state import Snapshot
from fireflies.render.scene import FrameJson, Scene, frame_json, offers_json, scene_json


class Surroundings(NamedTuple):
    """What a view tells of a table that its match does not know."""

    bots: Sequence[str | None]
    has_rematch: bool
    gathers: bool
    connected: list[int] | None


def viewer(seat: Actor | None) -> int | None:
    """Whose view a caller is given. Chance knows only what a spectator does."""
    return seat if isinstance(seat, int) else None


def frames_json(match: AnyMatch, seat: Actor | None, since: int, language: str) -> list[FrameJson]:
    """A seat's frames after entry `since`."""
    frames = [
        frame_json(match.game, frame, language=language, names=match.names)
        for frame in match.frames(viewer(seat), since)
    ]
    if frames and _is_plain(frames[0]["view"]):
        changes = match._changes()
        for frame in frames:
            frame["view"] |= {"seat": viewer(seat), "step": frame["target"], "actor": None}
            if frame["last"]:  # only then is there a state to complete it from
                _complete_scene(frame["view"], changes[frame["n"] - 1].after)
    return frames


def view_json(
    match: AnyMatch, seat: Actor | None, language: str, around: Surroundings, scene: Scene | None
) -> View:
    """A seat's view of a match. Its `scene` is made here, unless it is given."""
    game = match.game
    scene = scene or _scene(match, viewer(seat), match.view(viewer(seat)))
    if seat == CHANCE and match.actor is CHANCE:
        scene = scene | {"actions": _legal_texts(match._snapshot)}
    may_offer = [
        kind
        for kind in OFFER_KINDS
        if isinstance(seat, int) and not match.why_not_offer(kind, seat)
    ]
    asking = [offer.seat for offer in match.offers if offer.kind == "undo"]
    asker = asking[0] if asking else viewer(seat) if "undo" in may_offer else None
    left = [match.time_left(each) or 0 for each in range(len(match.names))]
    optional = OptionalKeys()
    if any(match.players):
        optional["players"] = list(match.players)
    if around.connected is not None:
        optional["connected"] = around.connected
    if around.gathers or around.connected is not None:
        optional["waiting"] = []
    if asker is not None:
        optional["takes_back"] = _actors_taken_back(match._snapshot, asker)
    return View(
        **scene,
        revision=match.revision,
        game=game.name,
        title=title_of(game),
        options=game.options,
        names=list(words_of(language).names(match.names, game.seat_names)),
        bots=list(around.bots),
        clock=_clock_json(match.clock, left, scene["actor"], match.deadline),
        offers=offers_json(match.offers),
        may_offer=may_offer,
        rematch=around.has_rematch,
        receipt=match.receipt(),
        commitment=match.commitment,
        nonces=list(match.nonces),
        signers=list(match.signers) or [None] * len(match.names),
        **optional,
    )


def waiting_view(
    stand_in: AnyMatch,
    settings: TableSettings,
    seat: Actor | None,
    language: str,
    around: Surroundings,
) -> View:
    """A seat's view of a table that waits: the board before any chance, where nobody acts.

    The nonces so far are left out. Whoever joined last could otherwise choose with them in hand.
    """
    clock, seat = settings.clock, viewer(seat)
    seen = stand_in.view(None if seat == stand_in.actor else seat)  # a board that offers no move
    scene = _scene(stand_in, seat, seen) | {"seat": seat, "actor": None, "actions": []}
    left = [clock.seconds] * len(settings.bots) if clock else []
    return view_json(stand_in, None, language, around, scene) | {
        "clock": _clock_json(clock, left, None, None),
        "receipt": None,
        "commitment": settings.dice.commitment if settings.dice else None,
        "signers": list(settings.signers),
        "waiting": list(settings.waiting),
    }


def _clock_json(
    clock: Clock | None, left: Sequence[float], running: int | None, deadline: float | None
) -> ClockJson | None:
    if not clock:
        return None
    return ClockJson(
        seconds=clock.seconds,
        increment=clock.increment,
        per_move=clock.per_move,
        refunds=clock.refunds,
        left=[round(seconds, 3) for seconds in left],
        running=running,
        deadline=deadline,
    )


def _actors_taken_back(snapshot: Snapshot, asker: int) -> list[int]:
    """Whose actions go if a seat's last is taken back, the latest first."""
    actors = []
    for played in snapshot.backwards():
        if isinstance(played.actor, int):
            actors.append(played.actor)
        if played.actor == asker:
            break
    return actors


# The scenes of other packages' games


def _scene(match: AnyMatch, seat: int | None, view: object) -> Scene:
    scene = scene_json(match.game, view)
    if _is_plain(scene):
        scene["seat"] = seat
        _complete_scene(scene, match._snapshot)
    return scene


def _is_plain(scene: Scene) -> bool:
    """Whether a scene is of a view that has no board of its own, and so may lack the rest too."""
    return scene["board"]["type"] == "plain"


def _complete_scene(scene: Scene, snapshot: Snapshot) -> None:
    """Fill in a plain scene's step, actor, result and actions from the match."""
    game, state, actor = snapshot.game, snapshot.state, snapshot.actor
    scene["step"] = str(step_of(game, state))
    scene["actor"] = actor if isinstance(actor, int) else None
    scene["result"] = dumper(Result)(snapshot.result) if snapshot.result else None
    if actor is not None and actor == scene["seat"]:
        scene["actions"] = _legal_texts(snapshot)


def _legal_texts(snapshot: Snapshot) -> list[str]:
    game, state = snapshot.game, snapshot.state
    return [game.format(state, action) for action in game.legal_actions(state)]
