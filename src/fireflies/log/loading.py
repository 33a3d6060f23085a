"""FORWARD"""

import time
from typing import Any

from fireflies.log.match import _recorder_of


def from_replay(replay: Any, file: str) -> Any:  # FORWARD: use Match._from_replay
    return _recorder_of(replay, file, time.time)
