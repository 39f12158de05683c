"""Creatures to read about and print, and a user's own."""
