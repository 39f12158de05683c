"""A table: who sits at it, its party and its rules."""
