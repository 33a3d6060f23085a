"""FORWARD"""

from fireflies.log.state import Change as Change
from fireflies.log.state import Snapshot as Standing
