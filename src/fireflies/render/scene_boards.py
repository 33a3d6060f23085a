"""FORWARD"""

from fireflies.core.schema import Json as Json
from fireflies.render import Board as Board
