"""Flashlights & Fireflies: the game and its scoresheet, with their actions, states and events."""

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
    ScoresheetAction,
    Seek,
    Shine,
    Show,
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
    ScoresheetEvent,
    Shone,
    Shown,
    Skipped,
    Sneaked,
    Sought,
    TileDrawn,
    TileLaid,
)
from fireflies.flashlights.game import Flashlights
from fireflies.flashlights.options import MOSQUITO, Options, Tile
from fireflies.flashlights.scoresheet.game import Scoresheet
from fireflies.flashlights.scoresheet.state import ScoresheetPlayer, ScoresheetState
from fireflies.flashlights.scoresheet.view import ScoresheetView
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
    "Scoresheet",
    "ScoresheetAction",
    "ScoresheetEvent",
    "ScoresheetPlayer",
    "ScoresheetState",
    "ScoresheetView",
    "Seek",
    "SeenPlayer",
    "Shine",
    "Shone",
    "Show",
    "Shown",
    "Skipped",
    "Slot",
    "Sneaked",
    "Sought",
    "Tile",
    "TileDrawn",
    "TileLaid",
]

accept_javascript_values(globals())
