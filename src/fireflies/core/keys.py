"""FORWARD"""

from fireflies.core.game import key_of_text as key_of_text
