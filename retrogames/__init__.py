"""Four games of 1987-95 for today's desktop."""

__version__ = "2.0.0"
