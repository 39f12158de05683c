"""Sheets as PDF, Markdown and JSON. Nothing here needs Django or a database."""
