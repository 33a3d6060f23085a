"""The terminal as the referee of a real table: plain questions, and answers with no notation."""

import shlex
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from fireflies.cli.output import echo, plural, wrap
from fireflies.cli.terminal.display import Display
from fireflies.cli.terminal.flashlights import FlashlightsGuide
from fireflies.cli.terminal.keyboard import ask
from fireflies.cli.terminal.narration import describe_events
from fireflies.cli.terminal.prompt import Prompt
from fireflies.core.errors import (
    IllegalAction,
    InvalidValue,
    NotationError,
    StorageError,
    listed,
    quoted,
)
from fireflies.core.events import Event
from fireflies.core.phrases import OR, listing
from fireflies.core.registry import register_for
from fireflies.flashlights import FlashlightsStep as Step
from fireflies.flashlights import Scoresheet, ScoresheetView, Tile
from fireflies.flashlights.options import WOODS
from fireflies.flashlights.scoresheet import directions
from fireflies.log import Undone
from fireflies.log.match import AnyMatch

_HELP = """Answer each question with what you see on the table:
  2             the die, or the fireflies on a token; mosquito for a mosquito
  2 at NAME     aim a token with 2 fireflies at a player; done ends the aiming
  NAME          whom to look for next; their seat's number will do too
  tree, bat, raccoon, opossum or found     the tile that was turned
The start of a word or a name is enough: m, t, b.
Commands:
  undo          take back the last answer; again for the one before it
  board         show the table: [?] is a tile face down, TREE one face up,
                (2) a token with 2 fireflies, and @ a pawn on its way home
  save FILE     keep the game in a file, to go on with later
  rules         the rules in brief
  quit          stop for now"""
_MIX_EXAMPLE = "--option bats=3 --option 'tokens=[8,6,2]' --option mosquitoes=4"
_SLIP_OR_OTHER_BOX = (
    "If an earlier answer was a slip, type undo until it is gone. If your box has another mix, "
    f"a game must be started with its counts, as in {_MIX_EXAMPLE}"
)
_NAMING = "To say who plays, quit, and start again with --name Ada --name Ben and so on."
_DONE_AIMING = ("done", "shine", "none", "keep")
_FOUND = ("found", "player")


@register_for(Scoresheet)
class ScoresheetGuide(FlashlightsGuide):
    """Explains the game as usual, and leaves Hide and undos to the prompt, which says more."""

    def introduction(self) -> str:
        return (
            "You play with the real box, and type in what everyone can see. Get home first:\n"
            "each round all hide, and whoever is not found sneaks a step.\n"
            "Type undo after a slip, and save FILE to keep the game."
        )

    def narrates(self, event: Event) -> bool:
        return directions.is_news(event) and not isinstance(event, Undone)


@register_for(Scoresheet)
class ScoresheetPrompt(Prompt):
    """Says what to do on the table, asks what came of it, and enters the answer."""

    def __init__(self, match: AnyMatch, display: Display, humans: Collection[int]) -> None:
        super().__init__(match, display, humans)
        self._commands = {
            **{word: self._commands[word] for word in ("help", "?", "rules", "board", "undo")},
            "moves": lambda: echo(self._question()),
        }
        self._file: str | None = None  # what `save` named; it is kept up to date
        self._board_is_due = bool(match.plies)

    def take_turn(self) -> None:
        super().take_turn()
        self._keep_saved()

    def reopens(self) -> bool:
        """The entry that ended the game may have been a slip, like any other."""
        if not self._match.game.result(self._match.state):
            return False
        echo(self._question())
        with suppress(EOFError):
            while self._match.result and (line := ask(self._match, "> ")):
                self._try(line)
        self._keep_saved()
        return not self._match.result

    def leave(self) -> None:
        """Offer to save a game that would be lost, and say how to go on with one that was saved."""
        unsaved = self._match.plies and not self._match._recorder.file and sys.stdin.isatty()
        question = "To go on later, type a file's name. Or press Enter to drop this game: "
        with suppress(EOFError):
            while unsaved and not self._file and (file := ask(self._match, question)):
                self._save(file)
        if self._file:
            echo(f"To go on: {shlex.join(['fireflies', 'play', '--resume', self._file])}", err=True)

    def _view(self) -> ScoresheetView:
        view: ScoresheetView = self._match.view(None)
        return view

    def _asker(self) -> str:
        return self._display.names[self._view().turn]

    def _shows_board(self) -> bool:
        view = self._view()
        is_due, self._board_is_due = self._board_is_due, False
        return is_due or (view.step is Step.SHINE_AIM and not view.waiting)

    def _instructions(self) -> str:
        if self._match.revision:
            return self._question()
        view = self._view()
        set_up = [_box_check(view), *directions.set_up(view, self._display.names)]
        naming = [] if any(self._match.players) else [_NAMING]
        return "\n".join([*map(_bullet, [*naming, *set_up]), self._question()])

    def _question(self) -> str:
        return "\n".join(map(wrap, _question(self._view(), self._display.names)))

    def _run(self, line: str) -> None:
        word, _, argument = line.partition(" ")
        if command := self._commands.get(line.lower()):
            command()
        elif word.lower() == "save":
            self._save(argument)
        elif line:
            self._enter(line)

    def _enter(self, answer: str) -> None:
        match, names, before = self._match, self._display.names, self._view()
        try:
            [item] = match.play(_action_text(answer, before, names) or answer)
        except NotationError:
            echo(wrap(f"{quoted(answer)} is no answer here. Type help for more."))
            echo(self._question())
        else:
            self._display.narrate()
            if not match.result:
                for chore in directions.chores(item.events, before.step, names):
                    echo(_bullet(chore))
            elif match.result.reason == "most tiles":
                echo(_bullet("Of those who got home together, the most tiles face down wins."))

    def _explain(self, refusal: IllegalAction) -> str:
        words = super()._explain(refusal)
        seat, names = refusal.params.get("seat"), self._display.names
        if isinstance(seat, int) and seat < len(names):
            return words.replace(f"seat {seat}", names[seat])
        return f"{words} {advice}" if (advice := self._advice(refusal)) else words

    def _advice(self, refusal: IllegalAction) -> str | None:
        """The mix is an assumption, so a tile or a token may be refused though it is real."""
        if refusal.clause == "T3":
            return "Look again, or type board to see what they showed before, and undo a slip."
        if refusal.clause == "T4":
            return _SLIP_OR_OTHER_BOX
        if refusal.key in ("flashlights.must_catch", "flashlights.must_contest"):
            return f"{directions.field_contents(self._view())} {_SLIP_OR_OTHER_BOX}"
        return None

    def _help(self) -> None:
        echo(_HELP)

    def _undo(self) -> None:
        match = self._match
        if not match.plies:
            raise InvalidValue("Nothing has been typed that could be taken back")
        last = match.plies[-1]
        events = match.game.events(last.before, last.action)
        match.undo()
        told = describe_events(filter(self._guide.narrates, events), self._display.names)
        echo(wrap(told, "Taken back: "))
        if directions.moves_things(events):
            echo(_bullet(directions.PUT_BACK))
            self._board_is_due = True

    def _save(self, file: str) -> None:
        if not file:
            raise InvalidValue("Say where to keep the game, as in: save tonight.jsonl")
        try:
            self._match.save(file, overwrite=file == self._file)
        except (StorageError, InvalidValue) as error:
            echo(wrap(f"Not saved: {error}"))
        else:
            self._file = file
            echo(wrap(f"Saved in {file}, which is kept up to date from now on."))

    def _keep_saved(self) -> None:
        if self._file:
            try:
                self._match.save(self._file)
            except StorageError as error:
                self._file = None
                echo(wrap(f"Not saved: {error}. Type save FILE to keep the game elsewhere."))


# What to do on the table, and what to type


def _bullet(chore: object) -> str:
    return wrap(str(chore), "  * ")


def _box_check(view: ScoresheetView) -> str:
    box = view.options
    tiles = [plural(count, tile) for tile, count in zip(WOODS, box._pile, strict=True)]
    tokens = f"{plural(sum(box._field), 'token')}: {directions.token_counts(box._field)}"
    return (
        f"Check your box. This game counts on {listed(tiles)}; and on {tokens}. "
        f"If yours differs, quit, and start again with your own counts, as in {_MIX_EXAMPLE}"
    )


def _question(view: ScoresheetView, names: Sequence[str]) -> list[str]:
    """What is to be done now, and what to type."""
    lines, answers = [*map(str, directions.question(view, names))], _how_to_answer(view, names)
    if view.step is Step.SHINE_AIM or not lines:
        return [*lines, answers]
    return [*lines[:-1], f"{lines[-1]} {answers}"]


def _how_to_answer(view: ScoresheetView, names: Sequence[str]) -> str:
    held = view.players[view.turn].flashlight
    match view.step:
        case Step.CATCH_ROLL:
            return _either(sorted(set(view.options.die)))
        case Step.CATCH_DRAW | Step.CONTEST_DRAW:
            return _either([*range(1, len(view.field)), "mosquito"])
        case Step.CATCH_DISCARD:
            return f"Type its fireflies: {_either(sorted(set(held)))}"
        case Step.SHINE_AIM if held:
            target = names[directions.open_targets(view)[0]]
            end = (
                "to start looking, and keep the rest" if view.waiting else "to keep them for later"
            )
            return f"Type each token, as in {held[-1]} at {target}. Or type done {end}."
        case Step.SHINE_AIM:
            return "Type done to start looking."
        case Step.SHINE_PICK:
            return _either(names[seat] for seat in view.waiting)
        case Step.SHINE_REVEAL:
            assert view.target is not None
            return f"{', '.join(WOODS)}, or found if it is {names[view.target]}'s own tile"
    return "Press Enter to finish. Or type undo if that was a slip, or save FILE."


def _either(choices: Iterable[object]) -> str:
    return str(listing(choices, OR))


# Answers


def _action_text(answer: str, view: ScoresheetView, names: Sequence[str]) -> str | None:
    """The action that a plain answer stands for, legal or not; `None` if it is no such answer."""
    word = answer.lower()
    match view.step:
        case Step.CATCH_ROLL if word.isdecimal():
            return f"roll {word}"
        case Step.CATCH_DRAW | Step.CONTEST_DRAW if word.isdecimal():
            return f"catch {word}"
        case Step.CATCH_DRAW | Step.CONTEST_DRAW if "mosquito".startswith(word):
            return "catch mosquito"
        case Step.CATCH_DISCARD if word.isdecimal():
            return f"discard {word}"
        case Step.SHINE_AIM:
            return _aim_text(word, view, names)
        case Step.SHINE_PICK if (seat := _seat_named(word, names)) is not None:
            return f"seek {seat}"
        case Step.SHINE_REVEAL:
            return _show_text(word, view, names)
    return None


def _aim_text(answer: str, view: ScoresheetView, names: Sequence[str]) -> str | None:
    """`2 at Ben` or `2 Ben`. The token or the target may be left out where there is no choice."""
    if answer in _DONE_AIMING:
        return "shine"
    held, targets = view.players[view.turn].flashlight, directions.open_targets(view)
    token, _, whom = answer.removeprefix("aim ").partition(" ")
    if not token.isdecimal():
        token, whom = "", answer
    seat = _seat_named(whom.removeprefix("at "), names) if whom else targets[0]
    if seat is None:
        return "shine" if _DONE_AIMING[0].startswith(answer) else None
    if not held:
        return None
    if not whom and len(targets) > 1:
        raise InvalidValue(f"Say at whom, as in {held[-1]} at {names[seat]}")
    if not token and len(set(held)) > 1 and seat in targets:
        raise InvalidValue(f"Say which token, as in {held[-1]} at {names[seat]}")
    return f"aim {token or held[0]} at {seat}"


def _show_text(answer: str, view: ScoresheetView, names: Sequence[str]) -> str | None:
    """A tile, or the start of one. A player's own may also go by their name."""
    assert view.target is not None
    tiles = [tile for tile in WOODS if tile.startswith(answer)]
    if answer == names[view.target].lower() or any(word.startswith(answer) for word in _FOUND):
        tiles.append(Tile.PLAYER)
    return f"show {tiles[0]}" if len(tiles) == 1 else None


def _seat_named(text: str, names: Sequence[str]) -> int | None:
    """The seat with a name, with a number, or with the only name that starts so."""
    lowered = [" ".join(name.lower().split()) for name in names]
    if lowered.count(text) == 1:
        return lowered.index(text)
    if (number := text.removeprefix("seat ")) in map(str, range(len(names))):
        return int(number)
    seats = [seat for seat, name in enumerate(lowered) if name.startswith(text)]
    return seats[0] if len(seats) == 1 else None
