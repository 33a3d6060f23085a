"""Playing a match at the terminal: what is shown, what is typed, and each game's guide."""

from fireflies.cli.terminal import flashlights, hive, scoresheet  # noqa: F401  (each registers)
