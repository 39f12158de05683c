"""Bringing a sheet up to date after play away from the site: by a form, or from a file."""
