"""A Flashlights & Fireflies bot that plays the odds.

Floats are added in plain loops here: `sum` rounds differently from Python 3.12 on, and a seed
must give the same game everywhere.
"""

import itertools
import math
from collections import Counter
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from fireflies.bots.bot import SeededRandom, legal_actions_of
from fireflies.flashlights import (
    Aim,
    Discard,
    Flashlights,
    FlashlightsAction,
    FlashlightsStep,
    FlashlightsView,
    Seek,
    Shine,
    Tile,
)

# The unit of value is freezing one player who is level with the leader.
_KEPT_FIREFLY_VALUE = 0.08  # of a firefly that stays on the flashlight for a later round
_DISCOUNT_PER_STEP = 0.4  # multiplies a target's value for each step behind the leader
_NEARLY_HOME_VALUE = 4.0  # of a target who gets home this round unless found


class _Prospect(NamedTuple):
    """What to expect from looking for one target with a number of fireflies."""

    gain: float  # the expected value
    no_pest: float  # the chance that no pest ends the turn

    @property
    def priority(self) -> float:
        """Gain over risk. A pest ends the turn, so the target with the highest goes first."""
        return self.gain / (1 - self.no_pest) if self.no_pest < 1 else math.inf


class OddsBot:
    """Plays Flashlights & Fireflies by the chance of finding each player before a pest.

    It weighs every way to aim or keep its tokens, favouring targets who are nearest home. It
    hides and turns tiles at random, which no opponent can exploit, and remembers nothing.

    Args:
        seed: Makes its choices the same on every run and every Python.
    """

    plays: ClassVar[tuple[str, ...]] = (Flashlights.name,)

    def __init__(self, seed: int | None = None) -> None:
        self._random = SeededRandom(seed)

    def choose(self, view: FlashlightsView, /) -> FlashlightsAction:
        """The legal action with the highest expected value."""
        actions = self._random.shuffled(legal_actions_of(view, FlashlightsView))  # to break ties
        match view.step:
            case FlashlightsStep.CATCH_DISCARD:
                return min((a for a in actions if isinstance(a, Discard)), key=lambda a: a.token)
            case FlashlightsStep.SHINE_AIM:
                return _Odds(view).aim(
                    [*dict.fromkeys(a.at for a in actions if isinstance(a, Aim))]
                )
            case FlashlightsStep.SHINE_PICK:
                return _Odds(view).pick([a.seat for a in actions if isinstance(a, Seek)])
        return actions[0]


class _Odds:
    """Expected values for the seat that is shining, from the tiles that it has not seen."""

    def __init__(self, view: FlashlightsView) -> None:
        self._view, self._own = view, view.players[view.turn]
        self._aimed: Counter[int] = Counter()
        for beam in view.beams:
            if beam.by == view.turn:
                self._aimed[beam.at] += beam.token
        self._prospects: dict[tuple[int, int], _Prospect] = {}

        others = (player for seat, player in enumerate(view.players) if seat != view.turn)
        seen = [slot.tile for player in others for slot in player.row if slot.tile]
        seen += self._own.woods or ()
        options, trees = view.options, seen.count(Tile.TREE)
        pests = options.bats + options.raccoons + options.opossums
        self._unseen_trees = options.trees - trees
        self._unseen = self._unseen_trees + pests - sum(tile.is_pest for tile in seen)

    def aim(self, targets: list[int]) -> Aim | Shine:
        """The first step of the best plan for the tokens that are left."""
        tokens = self._own.flashlight

        def value(plan: tuple[int | None, ...]) -> float:
            """A plan gives each token a target, or `None` to keep it."""
            aimed, kept = self._aimed.copy(), 0
            for token, at in zip(tokens, plan, strict=True):
                if at is None:
                    kept += token
                else:
                    aimed[at] += token
            return self._gain(aimed) + _KEPT_FIREFLY_VALUE * kept

        plan = max(itertools.product([None, *targets], repeat=len(tokens)), key=value)
        aims = (Aim(token, at) for token, at in zip(tokens, plan, strict=True) if at is not None)
        return next(aims, Shine())

    def pick(self, targets: list[int]) -> Seek:
        """The target to look for first."""
        priorities = {seat: self._prospect(seat, self._aimed[seat]).priority for seat in targets}
        return Seek(max(targets, key=lambda seat: priorities[seat]))

    def _gain(self, aimed: Mapping[int, int]) -> float:
        """The expected value of a turn in which these fireflies are aimed at each seat."""
        prospects = [self._prospect(seat, fireflies) for seat, fireflies in aimed.items()]
        gain, no_pest = 0.0, 1.0
        for prospect in sorted(prospects, key=lambda each: each.priority, reverse=True):
            gain += no_pest * prospect.gain
            no_pest *= prospect.no_pest
        return gain

    def _prospect(self, seat: int, fireflies: int) -> _Prospect:
        if (seat, fireflies) not in self._prospects:
            hidden = sum(not slot.face_up for slot in self._view.players[seat].row)
            found, looking = 0.0, 1.0  # the chances of having found them, and of still looking
            for turned in range(min(fireflies, hidden)):
                here = looking / (hidden - turned)
                found += here
                trees, woods = max(self._unseen_trees - turned, 0), max(self._unseen - turned, 1)
                looking = (looking - here) * trees / woods
            self._prospects[seat, fireflies] = _Prospect(
                found * self._threat(seat), found + looking
            )
        return self._prospects[seat, fireflies]

    def _threat(self, seat: int) -> float:
        """The value of freezing a seat."""
        view, position = self._view, self._view.players[seat].position
        if position == view.options.track - 1:
            return _NEARLY_HOME_VALUE
        rivals = (player for at, player in enumerate(view.players) if at != view.turn)
        threat = 1.0
        for _ in range(max(player.position for player in rivals) - position):
            threat *= _DISCOUNT_PER_STEP
        return threat
