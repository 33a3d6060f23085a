"""FORWARD"""

from fireflies.bots.registry import Player as Player
from fireflies.bots.registry import resolve_players as line_up
from fireflies.bots.registry import player_name as name_of
from fireflies.bots.registry import supervised as contestant
