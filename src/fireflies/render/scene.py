"""Views and frames as the compact JSON that screens are drawn from.

A scene is one view: what every game has, and a board that the game's `Renderer` supplies. The
protocol's schemas are derived from these types. `Annotated[..., T]` stands for the JSON of the type
`T`, and `Annotated[..., "Name"]` for a named schema to which each game contributes.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, TypeAlias, TypedDict

from fireflies.core.codec import dumper
from fireflies.core.events import Event, Result
from fireflies.core.game import CHANCE, AnyGame, ViewT
from fireflies.core.languages import sentences_of, words_of
from fireflies.core.schema import Json, tag
from fireflies.core.words import ENGLISH
from fireflies.hive import Route
from fireflies.log import Frame, Offer
from fireflies.log.events import MatchEvent, OfferKind
from fireflies.render.renderer import renderer_for

Step: TypeAlias = Annotated[str, "Step"]
# The protocol's schema describes the routes of Hive, the only one of our games that has any.
Routes: TypeAlias = Annotated[list[Json], list[Route]]


class Scene(TypedDict):
    """One position, as one seat may see it. `actions` is empty unless that seat is due."""

    seat: int | None
    step: Step | None
    actor: int | None
    result: Annotated[Json, Result] | None
    actions: list[str]
    board: Annotated[Mapping[str, object], "Board"]


class OfferJson(TypedDict):
    """An offer that stands, with the seats that have accepted it."""

    kind: OfferKind
    seat: int
    accepted: list[int]


class FrameJson(TypedDict):
    """One hop of entry `n`, as one seat may see it. An entry that is no action has no trigger."""

    n: int
    hop: int
    last: bool
    actor: int | Literal["chance"] | None
    action: str | None
    source: Step | None
    trigger: Annotated[str, "Trigger"] | None
    target: Step | None
    side: int | None
    events: list[Annotated[Json, "GameEvent"]]
    sentences: list[str]
    routes: Routes
    clocks: list[float] | None
    offers: list[OfferJson]
    view: Scene


def scene_json(game: AnyGame, view: object) -> Scene:
    """A view of any game as JSON. It holds nothing that the view does not."""
    board, actions = renderer_for(view).board_and_actions(game)
    seat, actor, result = (getattr(view, name, None) for name in ("seat", "actor", "result"))
    return Scene(
        seat=seat if isinstance(seat, int) else None,
        step=_step_name(getattr(view, "step", None)),
        actor=actor if isinstance(actor, int) else None,
        result=dumper(Result)(result) if isinstance(result, Result) else None,
        actions=actions,
        board=board,
    )


def frame_json(
    game: AnyGame, frame: Frame[ViewT], language: str = "en", names: Sequence[str] = ()
) -> FrameJson:
    """A frame of any game as JSON. It holds nothing that the frame does not.

    In any language but English, its sentences need the `names` of the match.
    """
    sentences = list(frame.sentences)
    if words_of(language) is not ENGLISH:
        sentences = sentences_of(frame.events, language, names, game.seat_names)
    return FrameJson(
        n=frame.n,
        hop=frame.hop,
        last=frame.last,
        actor="chance" if frame.actor is CHANCE else frame.actor,
        action=frame.action,
        source=_step_name(frame.source),
        trigger=frame.trigger,
        target=_step_name(frame.target),
        side=frame.side,
        events=[_event_json(game, event) for event in frame.events],
        sentences=sentences,
        routes=routes_json(frame.routes),
        clocks=None if frame.clocks is None else list(frame.clocks),
        offers=offers_json(frame.offers),
        view=scene_json(game, frame.view),
    )


def routes_json(routes: Iterable[object]) -> list[Json]:
    """The routes of an action as JSON."""
    return [_dump(route) for route in routes]


def offers_json(offers: Iterable[Offer]) -> list[OfferJson]:
    """Offers as JSON."""
    return [OfferJson(kind=o.kind, seat=o.seat, accepted=list(o.accepted)) for o in offers]


def _event_json(game: AnyGame, event: Event) -> Json:
    """An event with its "type", which the codec of a game with one kind of event leaves out."""
    data = _dump(event) if isinstance(event, MatchEvent) else game.json.event.dump(event)
    kind: type = type(event)
    return {"type": tag(kind), **data}


def _dump(value: object) -> Json:
    kind: type = type(value)
    data: Json = dumper(kind)(value)
    return data


def _step_name(step: object) -> str | None:
    return None if step is None else str(step)
