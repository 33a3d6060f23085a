"""FORWARD"""

from fireflies.adapters.protocol.games import installed_games as installed_games
