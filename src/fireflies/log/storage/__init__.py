"""Where a log is kept, in a file or a sink, and how it is read back."""
