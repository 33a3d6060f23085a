"""FORWARD"""

from fireflies.render.hive.picture import BUG_COLOURS as _COLOURS  # noqa: F401
