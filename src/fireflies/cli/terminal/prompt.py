"""What people type during a match: their actions, commands, and answers to offers."""

from collections.abc import Callable, Collection

from fireflies.bots import make_bot
from fireflies.cli.output import echo, wrap
from fireflies.cli.terminal.display import Display
from fireflies.cli.terminal.keyboard import ask, confirm
from fireflies.core.errors import IllegalAction, InvalidValue, NotationError
from fireflies.core.game import CHANCE
from fireflies.core.registry import implementation_for
from fireflies.log import Offer
from fireflies.log.match import AnyMatch

_COMMANDS_HELP = """Commands:
  moves [PIECE]   what you may do        hint       what the bot would do
  board           show the position      rules      the rules in brief
  undo            take back your action  takeback   ask the others for that
  resign          give up                draw       offer a draw
  quit            stop for now           help       this text"""
_REAL_DICE_HELP = "With real dice, undo takes back the last thing typed, a mistyped roll too."
_OFFER_QUESTIONS = {
    "draw": "do you agree to a draw",
    "undo": "may {} take back their last action",
}
_MAX_DIGITS = 8  # in a number that stands for an action


class Prompt:
    """Asks the people at the terminal what they do, and does it in the match.

    This class serves any game, and a game may register a subclass of its own.
    Whatever asks may raise `EOFError` if they quit, and `TimeIsUp`.
    """

    def __init__(self, match: AnyMatch, display: Display, humans: Collection[int]) -> None:
        self._match, self._display, self._humans = match, display, humans
        self._guide = display.guide
        self._all_human = len(humans) == len(match.names)
        self._introduced = False
        self._commands: dict[str, Callable[[], object]] = {
            "help": self._help,
            "?": self._help,
            "rules": lambda: echo(self._guide.rules()),
            "board": display.show_board,
            "hint": self._hint,
            "undo": self._undo,
            "takeback": self._offer_undo,
            "offer undo": self._offer_undo,
            "draw": self._offer_draw,
            "offer draw": self._offer_draw,
            "resign": lambda: match.resign(self._seat()),
        }

    def take_turn(self) -> None:
        """Read lines until one changes the match: an action, an offer, an undo or a resignation."""
        match, display = self._match, self._display
        revision = match.revision
        display.pass_keyboard()
        if self._shows_board():
            display.show_board()
        if not self._introduced:
            echo(self._guide.introduction())
            echo("Type rules for the rules, and help for the commands.\n")
            self._introduced = True
        display.show(self._instructions())
        while match.revision == revision:
            self._try(ask(match, f"{self._asker()}> "))

    def reopens(self) -> bool:
        """Called when the match has ended: whether the people took its ending back."""
        return False

    def leave(self) -> None:
        """Called when the people quit before the end."""

    def answer_offer(self) -> None:
        """Get one seat's answer to a standing offer.

        Bots answer first. They allow a take-back, and refuse a draw.
        """
        match, display = self._match, self._display
        offer, seat = min(self.awaited_answers(), key=lambda pair: pair[1] in self._humans)
        if seat in self._humans:
            display.clear_secrets()
            display.narrate()
            question = _OFFER_QUESTIONS[offer.kind].format(display.names[offer.seat])
            accepts = confirm(match, f"{display.names[seat]}, {question}?")
        else:
            accepts = offer.kind == "undo"
        if accepts:
            match.accept(seat, offer.kind)
        else:
            match.decline(seat, offer.kind)
        display.narrate()
        if not accepts and seat not in self._humans:
            echo("The bot plays on.")

    def awaited_answers(self) -> list[tuple[Offer, int]]:
        """Each standing offer with each seat that has yet to answer it."""
        offers, seats = self._match.offers, range(len(self._display.names))
        return [(offer, seat) for offer in offers for seat in seats if offer.awaits(seat)]

    def _asker(self) -> str:
        """The name that stands before what is typed."""
        actor = self._match.actor
        return self._display.names[actor] if isinstance(actor, int) else "chance"

    def _shows_board(self) -> bool:
        return self._match.actor is not CHANCE

    def _try(self, line: str) -> None:
        """Do what one line says, or say why not."""
        try:
            self._run(line)
        except IllegalAction as refusal:
            echo(wrap(self._explain(refusal)))
        except (NotationError, InvalidValue) as error:
            echo(wrap(f"{error}. Type help for more."))

    def _explain(self, refusal: IllegalAction) -> str:
        # What a match refuses on its own account has a word, and no clause of the rules.
        rule = "" if refusal.clause.islower() else f" (rule {refusal.clause})"
        return f"No: {refusal.message}{rule}."

    def _legal_actions(self) -> list[str]:
        game, state = self._match.game, self._match.state
        return [game.format(state, action) for action in game.legal_actions(state)]

    def _instructions(self) -> str:
        view, actions = self._display.view(), self._legal_actions()
        if self._match.actor is CHANCE:
            return self._guide.chance_prompt(view, actions, self._display.names)
        return self._guide.turn_prompt(view, actions)

    def _run(self, line: str) -> None:
        """Do what one line says. Anything that is no command is tried as an action."""
        if not line:
            return
        match, guide = self._match, self._guide
        view, actions = self._display.view(), self._legal_actions()
        word, _, argument = line.lower().partition(" ")
        if line in actions:  # a game's own word comes before a command of the same name
            match.play(line, match.actor)
        elif command := self._commands.get("help" if word == "help" else line.lower()):
            command()
        elif word == "moves" and match.actor is CHANCE:
            echo(self._instructions())
        elif word == "moves":
            self._display.show(guide.list_moves(view, actions, argument))
        elif line.isascii() and line.isdigit() and len(line) <= _MAX_DIGITS:
            match.play(guide.action_for_number(int(line), actions), match.actor)
        elif (answer := guide.run_command(view, line.lower())) is not None:
            self._display.show(answer)
        else:
            match.play(line, match.actor)

    def _seat(self) -> int:
        """The seat that is due, for a command that chance cannot give."""
        if not isinstance(seat := self._match.actor, int):
            raise InvalidValue("That must wait for a player's turn: first type what chance gave")
        return seat

    def _help(self) -> None:
        echo(f"{self._guide.notation()}\n{_COMMANDS_HELP}")
        if self._display.has_real_dice:
            echo(_REAL_DICE_HELP)

    def _hint(self) -> None:
        game, view = self._match.game, self._match.view(self._seat())
        action = make_bot("best", game).choose(view)
        echo(f"Try {game.format(self._match.state, action)}")

    def _undo(self) -> None:
        match = self._match
        if self._display.has_real_dice:
            self._undo_last_typed()
        elif match.clock:  # a timed game is played in earnest, so the others must agree
            self._offer_undo()
        elif self._all_human and not match.game.has_chance:
            match.undo()
        else:
            match.undo(self._seat())

    def _undo_last_typed(self) -> None:
        """Take back the last action or outcome that was typed, and what bots did after it."""
        match = self._match
        for plies, ply in enumerate(reversed(match.plies), 1):
            if ply.actor is CHANCE:
                for _ in range(plies):
                    match.undo(force=True)  # a match takes back an outcome only by force
                return
            if ply.actor in self._humans:
                match.undo(ply.actor)
                return
        raise InvalidValue("Nothing has been typed that could be taken back")

    def _offer_undo(self) -> None:
        self._match.offer("undo", self._seat())

    def _offer_draw(self) -> None:
        """Offer a draw. A log of format 1 cannot hold an offer, so there it is settled at once."""
        match, seat = self._match, self._seat()
        refusal = match.why_not_offer("draw", seat)
        if not refusal or refusal.key != "offer.format_1":
            match.offer("draw", seat)
        elif not self._all_human:
            echo("The bot plays on.")
        elif confirm(match, "Does everyone agree to a draw?"):
            match.agree_draw()


def prompt_for(match: AnyMatch, display: Display, humans: Collection[int]) -> Prompt:
    """A new prompt for a match: its game's own, or else the plain one."""
    return implementation_for(Prompt, match.game)(match, display, humans)
