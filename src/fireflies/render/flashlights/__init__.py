"""Flashlights & Fireflies as text, as SVG and as a scene."""
