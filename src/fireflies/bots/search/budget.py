"""FORWARD"""

from fireflies.bots.search.tree import Budget as Budget
