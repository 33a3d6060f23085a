"""Both games in a browser. Start it with `python -m examples.web`."""
