"""FORWARD"""

from fireflies.bots.registry import BotSpec as Recipe
from fireflies.bots.registry import ENGINE_PREFIX as ENGINE
from fireflies.bots.registry import bounded_bots as bounded_bots
