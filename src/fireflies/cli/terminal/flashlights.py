"""The terminal's guide to Flashlights & Fireflies."""

from collections.abc import Sequence

from fireflies.cli.terminal.guide import Guide, hanging, wrap_list
from fireflies.core.errors import InvalidValue
from fireflies.core.events import Event
from fireflies.core.registry import register_for
from fireflies.flashlights import Flashlights, FlashlightsView, TileLaid
from fireflies.flashlights import FlashlightsStep as Step
from fireflies.flashlights.words import GOAL, LESSONS, PHASES
from fireflies.log import Frame

_ENDING = """The first one home wins. Of several, the one with the most tiles face down
wins; if that is a tie too, each draws a token, and the most fireflies wins."""

_NOTATION = """  hide 2        lay your own tile in slot 2
  discard 1     put back a token with 1 firefly
  aim 2 at 1    aim a token with 2 fireflies at seat 1; shine ends your aiming
  seek 1        look for seat 1 first
  reveal 0      turn their slot 0
The number alone will do, but for aim. A [tile] is face down, a TILE face up,
(2) a token with 2 fireflies, and @ a player on the way home."""

_TURN_PROMPTS = {
    Step.HIDE_CHOOSE: "Pick a slot for your own tile. Your woods tiles fill the others.",
    Step.CATCH_DISCARD: "A flashlight holds three tokens: let one go.",
    Step.SHINE_AIM: "Each firefly that you aim turns one tile. Shine when you are done aiming.",
    Step.SHINE_PICK: "Pick whom to look for next.",
    Step.SHINE_REVEAL: "Turn a tile: their own freezes them, and a pest ends your turn.",
}
_CHANCE_PROMPTS = {
    Step.HIDE_DRAW: "Draw a woods tile for {}, and type it:",
    Step.HIDE_MIX: "Lay one of {}'s woods tiles in the lowest open slot, and type it:",
    Step.CATCH_ROLL: "Roll the die for {}, and type it:",
}
_ALL_DRAWS = ("draw tree", "draw bat", "draw raccoon", "draw opossum")


@register_for(Flashlights)
class FlashlightsGuide(Guide[FlashlightsView]):
    """Tells what each step is for, and takes a slot, seat or token by its bare number."""

    numbers_plies = False

    def introduction(self) -> str:
        return str(GOAL)

    def rules(self) -> str:
        phases = [hanging(f"  {term!s:<8}", LESSONS[phase]) for phase, term in PHASES.items()]
        pieces = [hanging("", text) for name, text in LESSONS.items() if name not in PHASES]
        return "\n".join(["A round has four phases.", *phases, *pieces, _ENDING])

    def notation(self) -> str:
        return _NOTATION

    def narrates(self, event: Event) -> bool:
        return not isinstance(event, TileLaid)

    def shows_board_at(self, frame: Frame[FlashlightsView]) -> bool:
        return frame.target == Step.SNEAK

    def turn_prompt(self, view: FlashlightsView, actions: Sequence[str]) -> str:
        return f"{_TURN_PROMPTS[view.step]}\n{self.list_moves(view, actions)}"

    def chance_prompt(
        self, view: FlashlightsView, actions: Sequence[str], names: Sequence[str]
    ) -> str:
        title = _CHANCE_PROMPTS.get(view.step, "Draw a token for {}, and type it:")
        # Leaving out a kind that the pile has run out of would tell what the others hold.
        outcomes = _ALL_DRAWS if view.step is Step.HIDE_DRAW else actions
        return f"{title.format(names[view.turn])}\n  {', '.join(outcomes)}"

    def list_moves(self, view: FlashlightsView, actions: Sequence[str], argument: str = "") -> str:
        return wrap_list("You may:", actions)

    def action_for_number(self, number: int, actions: Sequence[str]) -> str:
        verb = actions[0].split()[0]
        if verb in ("aim", "shine", "draw", "lay"):
            example = _ALL_DRAWS[0] if verb == "draw" else actions[0]
            raise InvalidValue(f"A number is not enough here: write it like {example}")
        return f"{verb} {number}"
