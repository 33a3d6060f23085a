"""The library for any language: JSON-RPC 2.0, text in and text out."""

from fireflies.adapters.protocol import flashlights, hive  # noqa: F401  (register their details)
from fireflies.adapters.protocol.dispatcher import Dispatcher

__all__ = ["Dispatcher"]
