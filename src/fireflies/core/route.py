"""FORWARD"""

from fireflies.core.transition import Route as Route
