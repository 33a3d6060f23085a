"""FORWARD"""

from fireflies.bots.bot import SeededRandom as Luck
