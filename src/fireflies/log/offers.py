"""FORWARD"""

from fireflies.log.events import OFFER_KINDS as KINDS
