"""The JSON that the methods take and return. The names and docstrings here are published."""

from typing import Annotated, NotRequired, TypedDict

from fireflies.adapters.protocol.errors import Refusal
from fireflies.core.schema import Json
from fireflies.log import Report
from fireflies.log.events import OfferKind
from fireflies.render.scene import FrameJson, OfferJson, Routes, Scene
from fireflies.render.words import Catalogue


class TimeControl(TypedDict):
    """Each seat's seconds, and those that it gains with each action; otherwise as `Clock`."""

    seconds: float
    increment: NotRequired[float]
    per_move: NotRequired[bool]
    refunds: NotRequired[bool]


class ClockJson(TypedDict):
    """The time control, the seconds left as this was sent, and whose time runs, until when."""

    seconds: float
    increment: float
    per_move: bool
    refunds: bool
    left: list[float]
    running: int | None
    deadline: float | None


class OptionalKeys(TypedDict):
    """The keys that a view leaves out where they do not apply, since every update has a view."""

    players: NotRequired[list[str | None]]
    waiting: NotRequired[list[int]]
    connected: NotRequired[list[int]]
    takes_back: NotRequired[list[int]]


class View(OptionalKeys, Scene):
    """The scene as it stands, and the table around it."""

    revision: int
    game: Annotated[str, "GameName"]
    title: str
    options: Annotated[Json, "GameOptions"]
    names: list[str]
    bots: list[str | None]
    clock: ClockJson | None
    offers: list[OfferJson]
    may_offer: list[OfferKind]
    rematch: bool
    receipt: str | None
    commitment: str | None
    nonces: list[str]
    signers: list[str | None]


class Update(TypedDict):
    """What is new for a seat: the frames to show, and where they leave it."""

    revision: int
    frames: list[FrameJson]
    view: View


class Outcome(Update):
    """Whether a seat's call was stored, and whether only offers and answers have come since."""

    stored: bool
    same_position: bool


class Receipts(TypedDict):
    """The receipt of each revision by its number, as a witness holds them."""

    receipts: dict[str, str]


class WitnessItem(TypedDict):
    """What a witness needs of a frame. It must have all the frames of an entry, in order."""

    n: int
    action: str | None
    events: list[Annotated[Json, "GameEvent"]]


class Witness(TypedDict):
    """What one seat kept of a match, to hold against its log."""

    seat: int
    commitment: NotRequired[str | None]
    nonce: NotRequired[str | None]
    signer: NotRequired[str | None]
    receipts: NotRequired[dict[str, str]]
    feed: NotRequired[list[WitnessItem]]


class Link(TypedDict):
    """The path by which a seat, or with `null` a spectator, is reached over HTTP."""

    seat: int | None
    name: str
    path: str


class Opened(TypedDict):
    """A match that is open, with its links if the door is HTTP."""

    match: str
    links: list[Link]


class Rematch(TypedDict):
    """The next match, and the caller's seat in it; over HTTP also the path of that seat."""

    match: str
    seat: int | None
    path: str | None


class Ruling(TypedDict):
    """The refusal, or `null` if there is none."""

    refusal: Refusal | None


class RouteList(TypedDict):
    """One route for each way and each piece that travels."""

    routes: Routes


class Hint(TypedDict):
    """What a bot would play."""

    action: str


class Picture(TypedDict):
    """A view as SVG and as plain text."""

    svg: str
    text: str


class Page(TypedDict):
    """One page of HTML that needs no other file."""

    html: str


class Log(TypedDict):
    """A log as text, and the dice's secret while the log does not hold it."""

    text: str
    secret: str | None


class Closed(TypedDict):
    """Nothing."""


class Audit(TypedDict):
    """A report for each game."""

    reports: Annotated[list[Json], list[Report]]


class Range(TypedDict):
    """The whole numbers that an option, or each item of one that is a list, may be."""

    least: int
    most: int


class GameInfo(TypedDict):
    """An installed game: its default options, their schema, and the names that some may take."""

    name: Annotated[str, "GameName"]
    title: str
    options: Annotated[Json, "GameOptions"]
    schema: Json
    choices: dict[str, list[str]]
    seats: list[str]
    seat_counts: list[int]
    has_secrets: bool
    real_table: bool
    bots: list[str]
    ranges: dict[str, Range]
    reviews: bool


class GameList(TypedDict):
    """The installed games."""

    games: list[GameInfo]


class RuleSet(TypedDict):
    """A Firefly rule set: what its Firefly does, in words and in a picture."""

    name: str
    title: str
    summary: str
    origin: str
    is_default: bool
    svg: str


class RuleSets(TypedDict):
    """The Firefly's rule sets, and why there are several."""

    why: str
    rule_sets: list[RuleSet]


class Charts(TypedDict):
    """A game's chart, for XState's `createMachine` and as a Mermaid diagram."""

    xstate: Json
    mermaid: str


class Messages(TypedDict):
    """In one language: each refusal by its key, with `{name}` for each param, and all the words."""

    messages: dict[str, str]
    language: str
    languages: dict[str, str]
    catalogue: Catalogue
