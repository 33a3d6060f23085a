"""FORWARD"""

from fireflies.render.hive.comparison import as_svg as draw  # noqa: F401
