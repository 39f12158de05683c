"""Work that spans several rows."""
