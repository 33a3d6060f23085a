"""FORWARD"""

from fireflies.bots.simulation import simulate as simulate
