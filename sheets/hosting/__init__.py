"""The machine that the site runs on: its addresses, database file and scratch space."""
