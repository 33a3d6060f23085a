"""FORWARD"""

from fireflies.core.schema import tag as tag
