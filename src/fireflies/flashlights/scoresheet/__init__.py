"""The scoresheet: a game at a real table, recorded by someone who sees no face-down tile."""
