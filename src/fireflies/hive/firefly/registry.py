"""Rule sets by name: ours, and those that installed packages offer."""

import re

from fireflies.core.errors import InvalidOptions, InvalidValue, quoted
from fireflies.core.registry import RULE_SETS as INSTALLED
from fireflies.hive.firefly.alternative import Alternative, StrictAlternative
from fireflies.hive.firefly.diagram import Diagram
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.written import Written

DEFAULT = Diagram.name  # F3
RULE_SETS = (Written.name, Diagram.name, Alternative.name)
"""The names of the rulebook's three rule sets."""

_BUILT_IN: dict[str, FireflyRules] = {
    rules.name: rules for rules in (Written(), Diagram(), Alternative(), StrictAlternative())
}
for _rules in _BUILT_IN.values():
    INSTALLED.add(_rules.name, type(_rules))

_REQUIRED = {
    name
    for name in (*dir(FireflyRules), *FireflyRules.__annotations__)
    if not name.startswith(("_", "route_"))
}

_SUMMARIES = {
    Written.name: "takes two steps up onto the hive; up there it is a Beetle",
    Diagram.name: "slides one cell, or attracts a piece that is on top of the hive,\n"
    "up to two cells away, one step nearer",
    Alternative.name: "slides exactly two cells, or one while another Firefly does too",
}
_SUMMARIES[StrictAlternative.name] = _SUMMARIES[Alternative.name]


def summary_of(name: str) -> str:
    """How the Firefly moves under a rule set, for a player: the words after "The Firefly"."""
    return _SUMMARIES.get(name, f"follows the rule set {name}")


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
            "F3", f"firefly must be a name, a FireflyRules object or None, not {quoted(firefly)}"
        )
    name = firefly.name
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise InvalidOptions(
            "F3", f"a rule set's name is small letters, digits and hyphens, not {quoted(name)}"
        )
    if _BUILT_IN.get(name, firefly) != firefly:
        raise InvalidOptions("F3", f"the name {name} is taken: give the rule set its own")
    return firefly


def _installed(name: str) -> FireflyRules:
    try:
        make = INSTALLED.get(name)
    except InvalidValue as error:
        raise InvalidOptions("F3", f"the rule set {error}") from error
    if make is None:
        known = ", ".join(dict.fromkeys([*_BUILT_IN, *INSTALLED.names()]))
        raise InvalidOptions(
            "F3", f"there is no Firefly rule set {quoted(name)}; there are {known}"
        )
    try:
        made = make()
    except Exception as error:
        raise InvalidOptions("F3", f"the rule set {name} failed to load: {error}") from error
    rules = rule_set(made)
    if rules.name != name:
        raise InvalidOptions("F3", f"the rule set installed as {name} calls itself {rules.name}")
    return rules
