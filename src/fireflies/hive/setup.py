"""FORWARD"""

from fireflies.hive.positions import Setup as Setup
