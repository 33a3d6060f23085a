"""FORWARD"""

from fireflies.testing.verification import DEFAULT_LIMIT as LIMIT
from fireflies.testing.verification import verify as verify
