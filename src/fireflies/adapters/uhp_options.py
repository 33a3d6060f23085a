"""FORWARD"""

from fireflies.adapters.uhp.options import MAX_SEED as MOST_SEED  # noqa: F401
