"""FORWARD"""

from fireflies.adapters.uhp.client import UhpBot as UhpBot
