"""Prepared encounters, ready-made characters and one-shots."""
