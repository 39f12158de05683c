"""Posting a table's open news to a Discord channel."""
