"""Flashlights & Fireflies: its actions, states, views and events."""

from fireflies.core.javascript import accept_javascript_values
from fireflies.flashlights.actions import (
    Aim,
    Catch,
    Discard,
    Draw,
    FlashlightsAction,
    Hide,
    Lay,
    Reveal,
    Roll,
    Seek,
    Shine,
)
from fireflies.flashlights.chart import FlashlightsStep
from fireflies.flashlights.events import (
    Aimed,
    Caught,
    ContestBegan,
    Discarded,
    FlashlightsEvent,
    Froze,
    Hid,
    Revealed,
    Rolled,
    RoundBegan,
    Scared,
    Shone,
    Skipped,
    Sneaked,
    Sought,
    TileDrawn,
    TileLaid,
)
from fireflies.flashlights.game import Flashlights
from fireflies.flashlights.options import MOSQUITO, Options, Tile
from fireflies.flashlights.state import Beam, FlashlightsState, Player
from fireflies.flashlights.view import FlashlightsView, SeenPlayer, Slot

__all__ = [
    "MOSQUITO",
    "Aim",
    "Aimed",
    "Beam",
    "Catch",
    "Caught",
    "ContestBegan",
    "Discard",
    "Discarded",
    "Draw",
    "Flashlights",
    "FlashlightsAction",
    "FlashlightsEvent",
    "FlashlightsState",
    "FlashlightsStep",
    "FlashlightsView",
    "Froze",
    "Hid",
    "Hide",
    "Lay",
    "Options",
    "Player",
    "Reveal",
    "Revealed",
    "Roll",
    "Rolled",
    "RoundBegan",
    "Scared",
    "Seek",
    "SeenPlayer",
    "Shine",
    "Shone",
    "Skipped",
    "Slot",
    "Sneaked",
    "Sought",
    "Tile",
    "TileDrawn",
    "TileLaid",
]

accept_javascript_values(globals())
