"""FORWARD"""

from fireflies.render.hive.comparison import compare as compared  # noqa: F401
