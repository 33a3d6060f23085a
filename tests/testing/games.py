"""Small games of other people's, sound as they stand, for tests to plant faults in."""

from enum import StrEnum

from attrs import asdict, evolve, frozen

from fireflies import (
    CHANCE,
    Chart,
    Codec,
    Codecs,
    Event,
    Game,
    GameOver,
    Hop,
    IllegalAction,
    NotationError,
    Result,
    Transition,
)

CARDS = ("ace", "king", "queen")


class Step(StrEnum):
    BURN = "burn"
    WAIT = "wait"
    GUESS = "guess"
    OVER = "over"


@frozen
class Action:
    verb: str
    card: str = ""


@frozen
class Burnt(Event):
    card: str | None

    def seen_by(self, seat):
        return evolve(self, card=None)

    def sentence(self, names):
        return f"The {self.card} is burnt." if self.card else "A card is burnt."


@frozen
class Waited(Event):
    def sentence(self, names):
        return f"{names[0]} waits."


@frozen
class Peeked(Event):
    card: str | None

    def seen_by(self, seat):
        return self if seat == 0 else evolve(self, card=None)

    def sentence(self, names):
        return f"{names[0]} sees the {self.card or 'card'}."


@frozen
class Guessed(Event):
    right: bool

    def sentence(self, names):
        return "Right." if self.right else "Wrong."


@frozen
class Route:
    way: str
    piece: str
    cells: tuple[tuple[int, int], ...]


@frozen
class State:
    step: Step = Step.BURN
    card: str = ""
    peeked: bool = False
    winner: int | None = None


@frozen
class View:
    step: Step
    card: str | None
    result: Result | None
    legal_actions: tuple[Action, ...]


ACTIONS = {
    Step.BURN: tuple(Action("burn", card) for card in CARDS),
    Step.WAIT: (Action("wait"), Action("peek")),
    Step.GUESS: tuple(Action("guess", card) for card in CARDS),
    Step.OVER: (),
}


@frozen
class Burn(Game):
    """A card is burnt that nobody sees. North may peek at it, and South wins by guessing it."""

    name = "burn"
    rules_version = 1
    turn_clause = "B1"
    has_chance = True
    seat_names = ("North", "South")
    chart = Chart(
        Step,
        Step.BURN,
        [
            (Step.BURN, "burn", Step.WAIT),
            (Step.WAIT, "wait", Step.GUESS),
            (Step.WAIT, "peek", Step.GUESS),
            (Step.GUESS, "guess", Step.OVER),
        ],
    )

    reason: str = "guess"

    @classmethod
    def from_options(cls, options):
        return cls(**options)

    @property
    def options(self):
        return asdict(self)

    @property
    def json(self):
        shapes = Burn, State, View, Action, Burnt | Waited | Peeked | Guessed | GameOver
        return Codecs(*(Codec("part of burn", shape) for shape in shapes))

    def start(self):
        return State()

    def actor(self, state):
        return {Step.BURN: CHANCE, Step.WAIT: 0, Step.GUESS: 1}.get(state.step)

    def legal_actions(self, state):
        return ACTIONS[state.step]

    def chances(self, state):
        return tuple((action, 1) for action in ACTIONS[state.step] if state.step is Step.BURN)

    def why_not(self, state, action):
        return None if action in ACTIONS[state.step] else IllegalAction("B2", "not now")

    def transition(self, state, action):
        if refusal := Burn.why_not(self, state, action):
            raise refusal
        after = evolve(state, step=self.chart.after(state.step, action.verb))
        if action.verb == "burn":
            after, events = evolve(after, card=action.card), (Burnt(action.card),)
        elif action.verb == "wait":
            events = (Waited(),)
        elif action.verb == "peek":
            after, events = evolve(after, peeked=True), (Peeked(state.card),)
        else:
            after = evolve(after, winner=int(action.card == state.card))
            events = Guessed(action.card == state.card), GameOver(self.result(after))
            after = State(Step.OVER, winner=after.winner)
        hop = Hop(state.step, action.verb, after.step, events, after)
        return Transition(state, action, after, events, (hop,))

    def routes(self, state, action):
        return (Route(action.verb, "card", ((0, 0), (1, 0))),)

    def view(self, state, seat, ending=None):
        legal = ACTIONS[state.step] if seat == self.actor(state) and not ending else ()
        card = state.card if state.peeked and seat == 0 else None
        return View(state.step, card, ending or self.result(state), legal)

    def result(self, state):
        return None if state.winner is None else Result((state.winner,), self.reason)

    def format(self, state, action):
        return f"{action.verb} {action.card}".strip()

    def parse(self, state, text):
        action = Action(*text.split()[:2]) if text.strip() else None
        if not any(action in actions for actions in ACTIONS.values()):
            raise NotationError("say wait, peek or guess ace")
        if refusal := Burn.why_not(self, state, action):
            raise refusal
        return action

    def status(self, state):
        return "Over" if self.result(state) else "InProgress"

    def private_to(self, state, action):
        return CHANCE if action.verb == "burn" else None

    def shows_secret(self, state, action):
        return action.verb in ("peek", "guess")


class LooseBurn(Burn):
    """The same game, with a list for each tuple and `None` for each `False`."""

    seat_names = ["North", "South"]  # noqa: RUF012

    def legal_actions(self, state):
        return list(super().legal_actions(state))

    def chances(self, state):
        return [list(chance) for chance in super().chances(state)]

    def transition(self, state, action):
        played = super().transition(state, action)
        hops = [evolve(hop, events=list(hop.events)) for hop in played.hops]
        return evolve(played, events=list(played.events), hops=hops)

    def routes(self, state, action):
        return [Route(action.verb, "card", [[0, 0], [1, 0]])]

    def view(self, state, seat, ending=None):
        view = super().view(state, seat, ending)
        return evolve(view, legal_actions=list(view.legal_actions))

    def result(self, state):
        result = super().result(state)
        return result and Result(list(result.winners), result.reason)

    def shows_secret(self, state, action):
        return super().shows_secret(state, action) or None


def burn(**members):
    """`Burn` with some members replaced."""
    return type("Planted", (Burn,), members)()
