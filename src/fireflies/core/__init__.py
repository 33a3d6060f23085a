"""What every game shares: the `Game` protocol, charts, JSON codecs and errors."""
