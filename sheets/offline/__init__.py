"""What a browser keeps, to show when the site cannot be reached."""
