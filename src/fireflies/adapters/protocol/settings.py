"""How a table is set up, and how one that gathers takes its people's nonces and keys."""

import time
from collections.abc import Mapping, Sequence
from typing import Self, TypeVar

from attrs import evolve, frozen

from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.core.game import AnyGame
from fireflies.log import Clock, Dice, Match
from fireflies.log.clock import TimeSource
from fireflies.log.match import AnyMatch
from fireflies.log.storage.files import PathLike

T = TypeVar("T")

# In the header's metadata, so that a restart forgets neither.
_EARLIER_SIGNERS, _GATHERS = "earlier_signers", "gathers"


@frozen
class TableSettings:
    """How to set up a table. What is not described here is as for `Match`.

    Attributes:
        bots: A bot's name, or `None` for a person, for each seat.
        earlier_signers: The keys of the matches that this one is a rematch of.
        gathers: Whether its match starts only once every person has joined.
        waiting: The seats that have yet to join.
    """

    game: AnyGame
    players: Sequence[str | None]
    bots: Sequence[str | None]
    clock: Clock | None = None
    seed: int | None = None
    dice: Dice | None = None
    nonces: Sequence[str] = ()
    signers: Sequence[str | None] = ()
    earlier_signers: Sequence[str] = ()
    gathers: bool = False
    waiting: Sequence[int] = ()

    def __attrs_post_init__(self) -> None:
        check_bots_need_not_sign(self.bots, self.signers)
        # A signature names no match, so one by an old key might pass for the same play in this.
        for seat, signer in enumerate(self.signers):
            if signer and signer.lower() in self.earlier_signers:
                raise RequestError(ErrorCode.PARAMS, "protocol.used_key", seat=seat)

    @classmethod
    def of_rematch(
        cls, match: AnyMatch, bots: Sequence[str | None], signers: Sequence[str | None]
    ) -> Self:
        """The same game and players, each one seat further on, so that another player starts.

        It has new dice and no nonces, and only the `signers` that are given for it. A name that
        is only its seat's stays behind, or "White" would play the black pieces.
        """
        seats = zip(match.players, match.game.seat_names, strict=True)
        players = [None if player == seat else player for player, seat in seats]
        stored = match.meta.get(_EARLIER_SIGNERS)  # which in a loaded log may be anything
        earlier = [*(stored if isinstance(stored, list) else ()), *filter(None, match.signers)]
        settings = cls(
            game=match.game,
            players=[players[-1], *players[:-1]],
            bots=[bots[-1], *bots[:-1]],
            clock=match.clock,
            signers=signers,
            earlier_signers=earlier,
        )
        return settings.gathering() if match.meta.get(_GATHERS) is True else settings

    @property
    def people(self) -> list[int]:
        """The seats that have no bot."""
        return [seat for seat, bot in enumerate(self.bots) if not bot]

    def gathering(self) -> Self:
        """The same settings for a table that waits for its people. This fixes its dice.

        A bot's nonce is empty, so that nobody can choose one after the people have.
        """
        if self.nonces or any(self.signers):
            raise RequestError(ErrorCode.PARAMS, "protocol.gathers")
        dice, seats = self._trial().dice, len(self.bots)
        return evolve(
            self,
            dice=dice,
            nonces=[""] * seats if dice else (),
            signers=[None] * seats,
            gathers=True,
            waiting=self.people,
        )

    def joined_by(self, seat: int, nonce: str | None, signer: str | None) -> Self:
        """The settings once a seat that was awaited has joined."""
        if self.dice and nonce is None:
            raise RequestError(ErrorCode.PARAMS, "protocol.no_nonce")
        joined = evolve(
            self,
            nonces=_replaced(self.nonces, seat, nonce or ""),
            signers=_replaced(self.signers, seat, signer and signer.lower()),
            waiting=[other for other in self.waiting if other != seat],
        )
        joined._trial()
        return joined

    def start(
        self, now: TimeSource, log: PathLike | None = None, meta: Mapping[str, object] | None = None
    ) -> AnyMatch:
        """A new match with these settings.

        While any seat is awaited it is a stand-in, to show the empty table from. That has no dice,
        clock or log.
        """
        if self.waiting:
            return Match(self.game, players=self.players, dice="outside", meta=meta)
        own = {_EARLIER_SIGNERS: list(self.earlier_signers), _GATHERS: self.gathers}
        return Match(
            self.game,
            None if self.gathers else self.seed,  # `gathering` has made the dice from it
            players=self.players,
            dice=self.dice,
            nonces=self.nonces,
            signers=self.signers,
            meta={**(meta or {}), **{key: value for key, value in own.items() if value}},
            log=log,
            clock=self.clock,
            now=now,
        )

    def _trial(self) -> AnyMatch:
        """A match to throw away, which refuses now whatever would keep the table from starting."""
        return evolve(self, waiting=()).start(time.time)


def check_bots_need_not_sign(bots: Sequence[str | None], signers: Sequence[str | None]) -> None:
    """Refuse a bot in a seat that has a key. It could never act, since only a person holds that."""
    for seat, (bot, signer) in enumerate(zip(bots, signers, strict=False)):
        if bot and signer:
            raise RequestError(ErrorCode.PARAMS, "protocol.bot_signs", seat=seat)


def _replaced(items: Sequence[T], place: int, item: T) -> list[T]:
    return [item if index == place else each for index, each in enumerate(items)]
