"""Hive as text, as SVG and as a scene, and one position under several rule sets."""
