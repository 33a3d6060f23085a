"""FORWARD"""

from fireflies.bots.supervisor import declare_forfeit as award
from fireflies.bots.simulation import name_for_log as as_player
