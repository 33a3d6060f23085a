"""A Flashlights & Fireflies bot that plays the odds."""

from fireflies.bots.bot import open_actions
from fireflies.bots.luck import Luck
from fireflies.flashlights import Aim, Discard, FlashlightsAction, FlashlightsView


class OddsBot:
    """Plays Flashlights & Fireflies by the chance of finding each player.

    Args:
        seed: Makes its choices the same on every run and every Python.
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._luck = Luck(seed)

    def choose(self, view: FlashlightsView, /) -> FlashlightsAction:
        """The best of the view's legal actions by its reckoning."""
        actions = self._luck.shuffled(open_actions(view, FlashlightsView))
        return max(actions, key=lambda action: _worth(view, action))


def _worth(view: FlashlightsView, action: FlashlightsAction) -> int:
    if isinstance(action, Discard):
        return -action.token
    return 1 + view.players[action.at].position if isinstance(action, Aim) else 0
