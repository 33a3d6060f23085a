"""Game types, such as `Base+MLPF:written`."""

import re
from typing import NamedTuple

from fireflies.core.errors import NotationError, quoted
from fireflies.hive.firefly.registry import DEFAULT

USUAL_FIREFLIES = 2  # F1
_TYPE = re.compile(r"base(?:\+(?=[mlpf])([mlp]{0,3})(?:(f)([123])?(?::([a-z0-9-]{1,40}))?)?)?")


class GameType(NamedTuple):
    """The options that a game type holds."""

    expansions: str
    firefly: str | None
    fireflies: int

    @classmethod
    def read(cls, text: str) -> "GameType":
        """The options of a type in any letter case. A bare `F` is the default rule set (F3)."""
        found = isinstance(text, str) and _TYPE.fullmatch(text.strip().lower())
        if not found or len(set(found[1] or "")) != len(found[1] or ""):
            raise NotationError(
                f"{quoted(text)} is no Hive game type: write it like Base, Base+MLP or "
                "Base+MLPF:written"
            )
        letters, firefly, count, name = found.groups()
        rules = (name or DEFAULT) if firefly else None
        return cls((letters or "").upper(), rules, int(count or USUAL_FIREFLIES))

    def __str__(self) -> str:
        letters = self.expansions
        if self.firefly:
            count = "" if self.fireflies == USUAL_FIREFLIES else self.fireflies
            letters += f"F{count}:{self.firefly}"
        return f"Base+{letters}" if letters else "Base"
