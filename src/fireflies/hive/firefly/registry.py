"""Rule sets by name: ours, and those that installed packages offer."""

import re

from fireflies.core.errors import InvalidOptions, quoted
from fireflies.hive.firefly.alternative import Alternative, StrictAlternative
from fireflies.hive.firefly.diagram import Diagram
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.firefly.written import Written

ENTRY_POINTS = "fireflies.rule_sets"
DEFAULT = Diagram.name  # F3
RULE_SETS = (Written.name, Diagram.name, Alternative.name)
"""The names of the rulebook's three rule sets."""

_OURS: dict[str, FireflyRules] = {
    rules.name: rules for rules in (Written(), Diagram(), Alternative(), StrictAlternative())
}
_MEMBERS = {
    name for name in (*dir(FireflyRules), *FireflyRules.__annotations__) if not name.startswith("_")
}


def rule_set(firefly: str | FireflyRules) -> FireflyRules:
    """The rule set of a name, or the rule set itself once it is seen to be one."""
    if isinstance(firefly, str):
        return _OURS.get(firefly) or _installed(firefly)
    if isinstance(firefly, type) or not all(hasattr(firefly, name) for name in _MEMBERS):
        raise InvalidOptions(
            "F3", f"firefly must be a name, a FireflyRules object or None, not {quoted(firefly)}"
        )
    name = firefly.name
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise InvalidOptions(
            "F3", f"a rule set's name is small letters, digits and hyphens, not {quoted(name)}"
        )
    if _OURS.get(name, firefly) != firefly:
        raise InvalidOptions("F3", f"the name {name} is taken: give the rule set its own")
    return firefly


def _installed(name: str) -> FireflyRules:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    offered = entry_points(group=ENTRY_POINTS)
    if name not in offered.names:
        known = ", ".join([*_OURS, *sorted(offered.names)])
        raise InvalidOptions(
            "F3", f"there is no Firefly rule set {quoted(name)}; there are {known}"
        )
    try:
        made = offered[name].load()()
    except Exception as error:
        raise InvalidOptions("F3", f"the rule set {name} failed to load: {error}") from error
    rules = rule_set(made)
    if rules.name != name:
        raise InvalidOptions("F3", f"the rule set installed as {name} calls itself {rules.name}")
    return rules
