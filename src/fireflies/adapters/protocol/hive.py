"""What the protocol tells of Hive beyond its codecs."""

from fireflies.adapters.protocol.games import GameDetails
from fireflies.adapters.protocol.payloads import RuleSet, RuleSets
from fireflies.core.languages import words_of
from fireflies.core.registry import RULE_SETS, register_for
from fireflies.core.schema import Shape
from fireflies.hive import Cell, Hive
from fireflies.hive.firefly import registry
from fireflies.hive.words import WHY_THREE
from fireflies.render.hive.comparison import example_svg
from fireflies.render.words import describe_rule_set


@register_for(Hive)
class HiveDetails(GameDetails):
    """The option `firefly` names an installed rule set, and a pair of integers is a `Cell`."""

    has_reviews = True

    def option_choices(self) -> dict[str, list[str]]:
        return {"firefly": list(RULE_SETS.names())}

    def type_aliases(self) -> dict[str, Shape]:
        return {"Cell": Cell}


def compared_rule_sets(language: str) -> RuleSets:
    """The rulebook's three rule sets, in a language."""
    return RuleSets(
        why=words_of(language).say(WHY_THREE),
        rule_sets=[_rule_set(name, language) for name in registry.RULE_SETS],
    )


def _rule_set(name: str, language: str) -> RuleSet:
    described = describe_rule_set(name, language)
    return RuleSet(
        name=name,
        title=described["title"],
        summary=described["lesson"],
        origin=described["origin"],
        is_default=name == registry.DEFAULT,
        svg=example_svg(name, language),
    )
