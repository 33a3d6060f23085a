"""Views and actions as arrays, for learning. It needs numpy, as in `fireflies[pettingzoo]`."""

# ruff: noqa: E402  (the extra is checked for before its packages are imported)

from fireflies.core.errors import require_extra
from fireflies.core.javascript import accept_javascript_values

require_extra("pettingzoo", "numpy")

from fireflies.adapters.encodings.encoding import Encoding, PlainEncoding, encoding_of
from fireflies.adapters.encodings.flashlights import FlashlightsEncoding
from fireflies.adapters.encodings.hive import HiveEncoding, HivePlanes, Symmetry

__all__ = [
    "Encoding",
    "FlashlightsEncoding",
    "HiveEncoding",
    "HivePlanes",
    "PlainEncoding",
    "Symmetry",
    "encoding_of",
]

accept_javascript_values(globals())
