"""FORWARD"""

from fireflies.bots.supervisor import Forfeit as Forfeit
