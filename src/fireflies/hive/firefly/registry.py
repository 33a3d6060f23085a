"""Rule sets by name: ours, and those that installed packages offer."""

import re
from typing import NamedTuple

from fireflies.core.errors import InvalidOptions, InvalidValue, quoted
from fireflies.core.phrases import Phrase, if_translated, phrase
from fireflies.core.registry import RULE_SETS as INSTALLED
from fireflies.hive.firefly.alternative import Alternative, StrictAlternative
from fireflies.hive.firefly.diagram import Diagram
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.written import Written
from fireflies.hive.pieces import Bug
from fireflies.hive.words import LESSONS

DEFAULT = Diagram.name  # F3
RULE_SETS = (Written.name, Diagram.name, Alternative.name)
"""The names of the rulebook's three rule sets."""

_BUILT_IN: dict[str, FireflyRules] = {
    rules.name: rules for rules in (Written(), Diagram(), Alternative(), StrictAlternative())
}
for _rules in _BUILT_IN.values():
    INSTALLED.add(_rules.name, type(_rules))


class RuleSetWords(NamedTuple):
    """What players are told of a rule set. `FireflyRules` says what each is."""

    title: Phrase | str
    lesson: Phrase | str
    origin: Phrase | str


_REQUIRED = {
    name
    for name in (*dir(FireflyRules), *FireflyRules.__annotations__)
    if not name.startswith(("_", "route_")) and name not in RuleSetWords._fields
}


def words_for(firefly: str | FireflyRules) -> RuleSetWords:
    """A rule set's own words, but none that it inherits from ours: they tell of other moves."""
    rules = rule_set(firefly)
    ours = () if is_built_in(type(rules)) else tuple(_BUILT_IN.values())

    def own(part: str) -> Phrase | str:
        text = getattr(rules, part, "")
        if not isinstance(text, str) or not text or any(text is getattr(o, part) for o in ours):
            return ""
        return if_translated(f"hive.rules.{rules.name}.{part}", text)

    lesson = own("lesson") or LESSONS[Bug.FIREFLY]
    return RuleSetWords(own("title") or rules.name, lesson, own("origin"))


def distinct_rule_sets() -> list[str]:
    """The rulebook's three and all that are installed. The strict reading of FA6 is no fourth."""
    return [*RULE_SETS, *(name for name in INSTALLED.names() if name not in _BUILT_IN)]


def is_built_in(kind: type) -> bool:
    """Whether a class is one of the library's own rule sets, and not a subclass of one."""
    return any(type(rules) is kind for rules in _BUILT_IN.values())


def rule_set(firefly: str | FireflyRules) -> FireflyRules:
    """The rule set of a name, or the rule set itself once it is seen to be one."""
    if isinstance(firefly, str):
        return _BUILT_IN.get(firefly) or _installed(firefly)
    if isinstance(firefly, type) or not all(hasattr(firefly, name) for name in _REQUIRED):
        raise InvalidOptions(
            "F3",
            phrase(
                "firefly must be a name, a FireflyRules object or None, not {value}",
                value=quoted(firefly),
            ),
        )
    name = firefly.name
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise InvalidOptions(
            "F3",
            phrase(
                "a rule set's name is small letters, digits and hyphens, not {name}",
                name=quoted(name),
            ),
        )
    if _BUILT_IN.get(name, firefly) != firefly:
        raise InvalidOptions(
            "F3", phrase("the name {name} is taken: give the rule set its own", name=name)
        )
    return firefly


def _installed(name: str) -> FireflyRules:
    try:
        make = INSTALLED.get(name)
    except InvalidValue as error:
        raise InvalidOptions("F3", phrase("the rule set {error}", error=str(error))) from error
    if make is None:
        known = ", ".join(dict.fromkeys([*_BUILT_IN, *INSTALLED.names()]))
        raise InvalidOptions(
            "F3",
            phrase(
                "there is no Firefly rule set {name}; there are {known}",
                name=quoted(name),
                known=known,
            ),
        )
    try:
        made = make()
    except Exception as error:
        raise InvalidOptions(
            "F3", phrase("the rule set {name} failed to load: {error}", name=name, error=str(error))
        ) from error
    rules = rule_set(made)
    if rules.name != name:
        raise InvalidOptions(
            "F3",
            phrase(
                "the rule set installed as {name} calls itself {other}", name=name, other=rules.name
            ),
        )
    return rules
