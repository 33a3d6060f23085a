"""What the protocol tells of Hive beyond its codecs."""

from fireflies.adapters.protocol.games import GameDetails
from fireflies.core.registry import RULE_SETS, register_for
from fireflies.core.schema import Shape
from fireflies.hive import Cell, Hive


@register_for(Hive)
class HiveDetails(GameDetails):
    """The option `firefly` names an installed rule set, and a pair of integers is a `Cell`."""

    def option_choices(self) -> dict[str, list[str]]:
        return {"firefly": list(RULE_SETS.names())}

    def type_aliases(self) -> dict[str, Shape]:
        return {"Cell": Cell}
