"""FORWARD"""

from fireflies.formats.naming import read_game_string as read_game_string
