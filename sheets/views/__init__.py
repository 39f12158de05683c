"""Pages and downloads, by subject."""
