"""FORWARD"""

from fireflies.core.codec import dumper as dumper
