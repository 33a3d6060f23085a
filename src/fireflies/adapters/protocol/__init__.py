"""The library for any language: JSON-RPC 2.0, text in and text out."""

from fireflies.adapters.protocol import hive  # noqa: F401  (registers Hive's details)
from fireflies.adapters.protocol.dispatcher import Dispatcher

__all__ = ["Dispatcher"]
