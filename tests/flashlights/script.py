"""Games of Flashlights & Fireflies written out briefly, chance included."""

from collections import Counter

import pytest

from fireflies import Flashlights, IllegalAction

TILES = {"t": "tree", "b": "bat", "r": "raccoon", "o": "opossum"}
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")


class Script:
    """A game in play. `events` are those of the latest call."""

    def __init__(self, players=2, **options):
        self.game = Flashlights(players, **options)
        self.state = self.game.start()
        self.events = []

    def play(self, *texts):
        self.events = []
        for text in texts:
            action = self.game.parse(self.state, text)
            self.events += self.game.events(self.state, action)
            self.state = self.game.apply(self.state, action)
        return self

    def hide(self, *rows):
        """Whole turns of Hide. In `"tPb"` the player is between a tree and a bat."""
        for row in rows:
            tiles = [TILES[letter] for letter in row if letter != "P"]
            new = Counter(tiles) - Counter(self.state.players[self.state.turn].woods)
            draws = [f"draw {tile}" for tile in new.elements()]
            self.play(*draws, f"hide {row.index('P')}", *(f"lay {tile}" for tile in tiles))
        return self

    def catch(self, *hauls):
        """Turns of Catch, up to any discard. `"1m"` rolls 2, for one firefly and a mosquito."""
        for haul in hauls:
            draws = [f"catch {token}".replace(" m", " mosquito") for token in haul]
            self.play(f"roll {len(haul)}", *draws)
        return self

    def idle_round(self):
        """A round in which all hide first among trees, catch a mosquito and keep what they hold."""
        for _ in self.state.players:
            player = self.state.players[self.state.turn]
            self.hide("P" + "t" * (len(player.woods) + player.owed))
        self.catch(*"m" * len(self.state.players))
        while self.state.step == "shine.aim":
            self.play("shine")
        return self

    @property
    def at(self):
        return self.state.step, self.game.actor(self.state), self.state.turn

    @property
    def legal(self):
        return [self.game.format(self.state, a) for a in self.game.legal_actions(self.state)]

    @property
    def chances(self):
        return {self.game.format(self.state, a): n for a, n in self.game.chances(self.state)}

    @property
    def told(self):
        return [event.sentence(NAMES) for event in self.events]

    def each(self, name):
        return [getattr(player, name) for player in self.state.players]

    def refusal(self, text):
        with pytest.raises(IllegalAction) as caught:
            self.game.parse(self.state, text)
        return f"{caught.value.clause}: {caught.value.message}"


def shining(*hauls, rows=None, **options):
    """A first round at the start of Shine. Unless told otherwise, all hide in slot 0."""
    return Script(len(hauls), **options).hide(*rows or ["Pttt"] * len(hauls)).catch(*hauls)


SMALL = {"trees": 9, "tokens": (3, 2, 1), "mosquitoes": 1, "track": 2}


def random_states(game, rng):
    state = game.start()
    while not state.result:
        action = rng.choice(game.legal_actions(state))
        yield state, action
        state = game.apply(state, action)
    yield state, None


def after(game, *texts, state=None):
    state = state or game.start()
    for text in ";".join(texts).split(";"):
        state = game.apply(state, game.parse(state, text))
    return state


# On a scoresheet for two, whoever leads the round catches 3 fireflies and aims them at the other.
def looks(at):
    return f"roll 1;catch 3;roll 1;catch mosquito;aim 3 at {at};shine"


IDLE = "roll 1;catch mosquito;roll 1;catch mosquito"
