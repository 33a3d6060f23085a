"""What a scoresheet tells the people at a real table to do, and what it asks them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from fireflies.core.events import Event
from fireflies.core.phrases import OR, Listing, Phrase, listing, phrase, plural
from fireflies.flashlights.chart import Step
from fireflies.flashlights.events import (
    Caught,
    ContestBegan,
    Discarded,
    Hid,
    RoundBegan,
    Scared,
    Sneaked,
    TileDrawn,
)
from fireflies.flashlights.options import MOSQUITO
from fireflies.flashlights.scoresheet.view import ScoresheetView
from fireflies.flashlights.words import token_words

PUT_BACK: Final = phrase("If you have moved anything since, put it back as it is shown here.")
"""What to do after taking back an entry that `moves_things`."""


def is_news(event: Event) -> bool:
    """Whether an event is worth telling. Those of Hide are not, as its chore says more."""
    return not isinstance(event, TileDrawn | Hid)


def moves_things(events: Sequence[Event]) -> bool:
    """Whether an entry had more moved on the table than the one thing that it names."""
    return any(isinstance(event, Sneaked | Scared | ContestBegan) for event in events)


def set_up(view: ScoresheetView, names: Sequence[str]) -> Iterator[Phrase]:
    """What to do before the first entry."""
    yield phrase(
        "Set up: play goes to the left, in the order {names}. Everyone takes a flashlight card "
        "and a player tile, and puts their pawn on Start. Mix the woods tiles face down in the "
        "woods, and the tokens face down in the field.",
        names=listing([*names[view.first :], *names[: view.first]]),
    )
    yield phrase(
        "Hide: everyone draws {tiles} woods tiles, mixes in their own tile, and lays them all "
        "face down in a row. You may look at your own.",
        tiles=view.players[0].tiles,
    )


def chores(events: Sequence[Event], step: Step, names: Sequence[str]) -> Iterator[Phrase]:
    """What the players must do with their hands after an entry that was made at some step."""
    for event in events:
        match event:
            case Caught(seat, token) if step is Step.CATCH_DRAW and token != MOSQUITO:
                yield phrase("Put the token on {name}'s flashlight.", name=names[seat])
            case Caught() if step is Step.CATCH_DRAW:
                yield phrase("Mix the mosquito back into the field. It counts as a draw.")
            case Discarded():
                yield phrase("Mix that token back into the field.")
            case Scared(seat):
                yield phrase(
                    "Mix every token that {name} aimed back into the field.", name=names[seat]
                )
            case Sneaked(seats):
                yield _sneak_chore([names[seat] for seat in seats])
                yield phrase("Mix any tokens that were aimed back into the field.")
            case RoundBegan():
                yield from _hide_chores(events, names)
            case ContestBegan():
                yield phrase("Mix all the tokens back into the field, from the flashlights too.")


def _sneak_chore(movers: Sequence[str]) -> Phrase:
    if not movers:
        return phrase("Sneak: everyone is frozen, so no pawn moves.")
    return plural(
        "Sneak: move the pawn of {names} one step.",
        "Sneak: move the pawns of {names} one step.",
        len(movers),
        names=listing(movers),
    )


def _hide_chores(events: Sequence[Event], names: Sequence[str]) -> Iterator[Phrase]:
    drawn = Counter(event.seat for event in events if isinstance(event, TileDrawn))
    for seat, count in drawn.items():
        yield plural(
            "Hide: {name} draws {count} more woods tile.",
            "Hide: {name} draws {count} more woods tiles.",
            count,
            name=names[seat],
        )
    rows = [f"{names[event.seat]} {event.slots}" for event in events if isinstance(event, Hid)]
    yield phrase(
        "Hide: everyone mixes all their tiles, and lays them face down in a new row. "
        "Tiles in each row: {rows}.",
        rows=", ".join(rows),
    )


def question(view: ScoresheetView, names: Sequence[str]) -> list[Phrase]:
    """What is to be done and told now, line by line; nothing once the game is over."""
    name, held = names[view.turn], view.players[view.turn].flashlight
    how_many = phrase("How many fireflies?")
    match view.step:
        case Step.CATCH_ROLL:
            return [phrase("{name}, roll the die.", name=name), phrase("What does it show?")]
        case Step.CATCH_DRAW:
            draw = phrase("{name}, draw a token ({left} to go).", name=name, left=view.left)
            return [draw, how_many]
        case Step.CATCH_DISCARD:
            too_many = phrase(
                "{name} has the tokens {tokens}, but a flashlight holds only three tokens.",
                name=name,
                tokens=_in_brackets(held),
            )
            return [too_many, phrase("Which goes back?")]
        case Step.SHINE_AIM:
            return _aim_question(view, names)
        case Step.SHINE_PICK:
            return [phrase("{name}, whom do you look for next?", name=name)]
        case Step.SHINE_REVEAL:
            assert view.target is not None
            turn = phrase(
                "{name}, turn one of {target}'s tiles, and leave it face up ({left} to go).",
                name=name,
                target=names[view.target],
                left=view.left,
            )
            return [turn, phrase("What is it?")]
        case Step.CONTEST_DRAW:
            draw = phrase(
                "{name}, draw one token and keep it out: the most fireflies wins.", name=name
            )
            return [draw, how_many]
    return []


def _aim_question(view: ScoresheetView, names: Sequence[str]) -> list[Phrase]:
    name, held = names[view.turn], view.players[view.turn].flashlight
    if not held:
        return [phrase("{name} has aimed every token.", name=name)]
    may_aim = plural(
        "{name} may lay the token {tokens} in front of {targets}.",
        "{name} may lay the tokens {tokens} in front of {targets}.",
        len(held),
        name=name,
        tokens=_in_brackets(held),
        targets=listing((names[seat] for seat in open_targets(view)), OR),
    )
    return [may_aim, phrase("Each firefly turns one of that player's tiles.")]


def open_targets(view: ScoresheetView) -> list[int]:
    """The seats that the player whose turn it is may aim at."""
    players = enumerate(view.players)
    return [seat for seat, player in players if seat != view.turn and not player.frozen]


def _in_brackets(tokens: Sequence[int]) -> str:
    return " ".join(f"({token})" for token in tokens)


def token_counts(counts: Sequence[int]) -> Listing:
    """How many tokens there are of each kind, mosquitoes last."""
    return listing(
        phrase("{number} with {token}", number=counts[token], token=token_words(token))
        for token in (*range(1, len(counts)), MOSQUITO)
    )


def field_contents(view: ScoresheetView) -> Phrase:
    """What can be drawn, to explain why a token is refused."""
    return phrase("The tokens in the field: {tokens}.", tokens=token_counts(view.field))
