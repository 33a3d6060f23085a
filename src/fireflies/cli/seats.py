"""FORWARD"""

from fireflies.cli.bots import BotFlags as BotFlags
from fireflies.cli.bots import BotSeats as BotSeats
