"""Our games in other programs' terms. Each module is imported by its own name."""
