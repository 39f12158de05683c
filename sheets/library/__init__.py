"""The home page, and a user's own sheets."""
