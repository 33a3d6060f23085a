"""What the search can tell a player of Hive: how a position stands, and where a game was lost."""
