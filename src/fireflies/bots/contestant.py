"""FORWARD"""

from fireflies.bots.supervisor import SupervisedBot as Contestant
from fireflies.bots.supervisor import ExternalBot as Program
from fireflies.bots.supervisor import EngineUnavailable as Unplayable
from fireflies.bots.supervisor import DEFAULT_TIMEOUT as PATIENCE
from fireflies.bots.supervisor import timed_out as hung
from fireflies.bots.supervisor import BotFailure as BotFailure
from fireflies.bots.supervisor import check_seconds as check_seconds
