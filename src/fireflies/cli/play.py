"""`fireflies play`: a match at the terminal, between people and bots."""

import contextlib
import re
from collections.abc import Collection, Sequence
from typing import Literal

import click
from attrs import evolve

from fireflies.adapters.uhp.command_line import join_command
from fireflies.bots.registry import ENGINE_PREFIX, BotSpec
from fireflies.cli.bots import BotFlags, BotSeats, bot_options
from fireflies.cli.options import game_options, parse_opening
from fireflies.cli.output import echo, plural
from fireflies.cli.terminal.display import Display
from fireflies.cli.terminal.keyboard import TimeIsUp, enable_line_editing
from fireflies.cli.terminal.prompt import Prompt, prompt_for
from fireflies.core.compat import records_real_table, require_odds
from fireflies.core.errors import IllegalAction, InvalidValue, printable, quoted
from fireflies.core.game import CHANCE, AnyGame
from fireflies.log import Clock, Match
from fireflies.log.match import AnyMatch

_MAX_PLIES_BETWEEN_BOTS = 500  # without dice to end a game, bots may go on for ever
_DURATION = r"([0-9]{1,9}(?:\.[0-9]{1,3})?)([dhms]?)"
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1, "": 1}


def _parse_clock(context: click.Context, flag: click.Parameter, text: str | None) -> Clock | None:
    """The clock that `--clock` names."""
    if text is None:
        return None
    if not (found := re.fullmatch(rf"{_DURATION}(?:\+{_DURATION})?", text.strip().lower())):
        raise click.BadParameter(f"write it like 300, 300+3 or 5m+3, not {quoted(text)}")
    time, unit, increment, increment_unit = found.groups("")
    return Clock(
        float(time) * _SECONDS[unit], increment=float(increment or 0) * _SECONDS[increment_unit]
    )


@click.command()
@click.argument("game", required=False)
@game_options
@click.option(
    "--human",
    "humans",
    type=int,
    multiple=True,
    metavar="SEAT",
    help="A person's seat, from 0. Repeat it to share a keyboard.",
)
@click.option(
    "--name",
    "names",
    multiple=True,
    metavar="NAME",
    help="A person's name. Repeat it for each person, in the order of their seats.",
)
@bot_options
@click.option("--seed", type=int, help="Makes the dice and the bots repeatable.")
@click.option(
    "--dice",
    type=click.Choice(["outside"]),
    help="Use real dice, tiles and tokens, and type in what they give.",
)
@click.option(
    "--clock",
    callback=_parse_clock,
    metavar="TIME[+MORE]",
    help="Each seat's seconds, and those that each action adds: 300+3, or 5m+3.",
)
@click.option("--per-move", is_flag=True, help="Give each action the whole time of --clock.")
@click.option("--refunds", is_flag=True, help="Let a take-back put the clocks back too.")
@click.option("--log", metavar="FILE", help="Write the log here as the match goes.")
@click.option("--force", is_flag=True, help="Let --log replace a file.")
@click.option("--resume", metavar="FILE", help="Go on with the match in this log.")
@click.option(
    "--max-plies",
    type=click.IntRange(0),
    help="Abandon the match at this length.  "
    f"[default: {_MAX_PLIES_BETWEEN_BOTS} for Hive between bots]",
)
def play(
    game: str | None,
    players: int | None,
    options: tuple[str, ...],
    humans: tuple[int, ...],
    names: tuple[str, ...],
    bots: BotFlags,
    seed: int | None,
    dice: Literal["outside"] | None,
    clock: Clock | None,
    per_move: bool,
    refunds: bool,
    log: str | None,
    force: bool,
    resume: str | None,
    max_plies: int | None,
) -> None:
    """Play GAME: flashlights, hive, another installed game, or a Hive type or position.

    A type is like Base+MLPF:written, and a position is a game string or a position line.
    Seats without a human are bots, so say --human 0 to play yourself. Type help at the prompt.

    flashlights-scoresheet keeps the score of a game at a real table, where every seat is a person.
    """
    if resume and log not in (None, resume):
        raise click.UsageError("--resume goes on writing to its own file, so it takes no --log")
    if resume and names:
        raise click.UsageError("--resume keeps the names in its log, so it takes no --name")
    if clock:
        clock = evolve(clock, per_move=per_move, refunds=refunds)
    elif per_move or refunds:
        raise click.UsageError(f"{'--per-move' if per_move else '--refunds'} needs a --clock")
    if game is None and (not resume or players is not None or options):
        raise click.UsageError("name a GAME: flashlights, hive, or a type such as Base+MLP")
    parsed, opening = parse_opening(game, players, options) if game is not None else (None, ())
    if game and parsed and records_real_table(parsed) and players is None and len(names) > 1:
        parsed, opening = parse_opening(game, len(names), options)
    with contextlib.ExitStack() as stack:
        if resume:
            match = stack.enter_context(Match.load(resume, append=True))
            _check_resumed(match, resume, parsed, dice, clock)
            people = _human_seats(match.game, humans, bots, seed)
            flags = bots if bots.names else evolve(bots, names=_logged_bots(match, people))
            seats = stack.enter_context(BotSeats(match.game, flags, people))
        else:
            assert parsed
            if dice and not parsed.has_chance:
                raise InvalidValue(f"{parsed.name} has no dice, so it takes no --dice")
            people = _human_seats(parsed, humans, bots, seed)
            seats = stack.enter_context(BotSeats(parsed, bots, people))
            if clock:
                seats.start_engines()
            match = Match(
                parsed,
                None if dice else seed,  # with real dice, the seed is only for the bots
                players=_player_names(seats, names),
                dice=dice,
                clock=clock,
                log=log,
                overwrite=force,
            )
            stack.enter_context(match)
            for move in opening:
                match.play(move)
        if max_plies is None and not people and not match.game.has_chance:
            max_plies = _MAX_PLIES_BETWEEN_BOTS
        try:
            _play_match(match, people, seats, seed, max_plies)
        finally:
            if (file := resume or log) and not match.result:
                _print_resume_command(match, file, humans, bots)


def _human_seats(
    game: AnyGame, humans: Collection[int], bots: BotFlags, seed: int | None
) -> frozenset[int]:
    """The seats of `--human`; or all of them at a real table, which has no bots and no seed."""
    if not records_real_table(game):
        return frozenset(humans)
    if bots.names:
        require_odds(game, "a bot")
    if seed is not None:
        raise InvalidValue(f"{game.name} records a game at a real table, so it takes no --seed")
    return frozenset([*humans, *range(len(game.seat_names))])


def _player_names(seats: BotSeats, names: Sequence[str]) -> list[str | None]:
    """Who has each seat: its bot, or else the next of the people's names while they last."""
    if len(names) > (people := seats.names.count(None)):
        raise InvalidValue(
            f"{plural(len(names), '--name')} for {plural(people, 'human seat')}: "
            "give each person a seat with --human"
        )
    remaining = iter(names)
    return [bot or next(remaining, None) for bot in seats.names]


def _check_resumed(
    match: AnyMatch, file: str, game: AnyGame | None, dice: str | None, clock: Clock | None
) -> None:
    """Refuse a GAME, `--dice` or `--clock` that the resumed log contradicts, and a signed match."""
    if match.signers and not match.result:
        raise InvalidValue(
            printable(f"{file} cannot be played on at the terminal: its seats sign their plays")
        )
    if game and game.name != match.game.name:
        raise InvalidValue(printable(f"{file} is a match of {match.game.name}"))
    if dice and (match.commitment or not match.game.has_chance):
        raise InvalidValue(printable(f"{file} was not begun with --dice {dice}"))
    if clock and clock != match.clock:
        raise InvalidValue(printable(f"{file} was not begun with that --clock"))


def _logged_bots(match: AnyMatch, humans: Collection[int]) -> tuple[str, ...]:
    """The bots that the log names for the seats with no human; where it names none, the best."""

    def bot(name: str | None) -> str:
        if name and name.startswith(ENGINE_PREFIX) and not match.result:
            raise InvalidValue(
                f"{quoted(name)} played here, and a log starts no program: name it with --bot"
            )
        try:
            BotSpec(name or "best", match.game)
        except InvalidValue:  # a person's name, or a bot that is not installed here
            return "best"
        return name or "best"

    return tuple(bot(name) for seat, name in enumerate(match.players) if seat not in humans)


def _print_resume_command(
    match: AnyMatch, file: str, humans: Collection[int], bots: BotFlags
) -> None:
    command = ["fireflies", "play", "--resume", file]
    for seat in () if records_real_table(match.game) else humans:
        command += ["--human", str(seat)]
    echo(f"To go on: {join_command([*command, *bots.arguments()])}", err=True)
    if match.clock:
        echo("The clock keeps running meanwhile.", err=True)


def _play_match(
    match: AnyMatch,
    humans: frozenset[int],
    bots: BotSeats,
    seed: int | None,
    max_plies: int | None,
) -> None:
    """Play until the match ends, or a person quits."""
    display = Display(match, humans)
    prompt = prompt_for(match, display, humans)
    if humans or display.has_real_dice:
        enable_line_editing(match.game)
    seated = zip(display.names, bots.names, strict=True)
    if played_by := [f"{name} ({bot})" for name, bot in seated if bot]:
        echo(f"Bots: {', '.join(played_by)}")
    try:
        while match.actor is not None or _is_reopened(display, prompt):
            actor = match.actor
            display.narrate()
            try:
                if match.time_out_if_due():
                    continue
                if _is_too_long(match, max_plies):
                    match.abandon()
                elif prompt.awaited_answers():
                    prompt.answer_offer()
                elif actor in humans or actor is CHANCE:
                    prompt.take_turn()
                elif forfeit := bots.play(match, seed):
                    echo(forfeit, err=True)
            except TimeIsUp:
                continue
            except IllegalAction as refusal:
                if refusal.key == "undo.no_time":  # it was asked for in time, and granted too late
                    echo(printable(f"No: {refusal.message}."))
                    _decline_take_back(match, prompt)
                elif refusal.clause != "clock":  # or the timeout has ended the match already
                    raise
    except EOFError:
        prompt.leave()
        return
    finally:
        display.clear_secrets()
    # The narration called bots by their seats, so say which bot it was that won.
    result = match.result
    if result and result.sentence(match.names) != result.sentence(display.names):
        echo(printable(f"Result: {result.sentence(match.names)}"))


def _decline_take_back(match: AnyMatch, prompt: Prompt) -> None:
    seat = next(seat for offer, seat in prompt.awaited_answers() if offer.kind == "undo")
    with contextlib.suppress(IllegalAction):  # the time has run out meanwhile
        match.decline(seat, "undo")


def _is_reopened(display: Display, prompt: Prompt) -> bool:
    """Show how the match ended, and say whether its people then took that back."""
    display.show_ending()
    return prompt.reopens()


def _is_too_long(match: AnyMatch, max_plies: int | None) -> bool:
    # The revision is never less than the number of plies, and costs nothing to ask for.
    return max_plies is not None and match.revision >= max_plies and len(match.plies) >= max_plies
