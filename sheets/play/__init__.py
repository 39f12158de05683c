"""Rolls, fights, adventures and the log."""
