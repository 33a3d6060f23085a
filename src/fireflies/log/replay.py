"""FORWARD"""

from fireflies.log.audit import Replay as Replay
