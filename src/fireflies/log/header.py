"""FORWARD"""

from fireflies.log.format import read_header as read_header
from fireflies.log.state import as_players as as_players
