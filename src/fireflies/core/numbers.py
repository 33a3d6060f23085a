"""FORWARD"""

from fireflies.core.checks import normalise_int as plain  # noqa
from fireflies.core.checks import to_int as whole  # noqa
