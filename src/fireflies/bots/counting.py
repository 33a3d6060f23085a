"""FORWARD"""

from fireflies.bots.profiles import firefly_use as firefly_use
