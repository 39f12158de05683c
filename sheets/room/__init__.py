"""A screen for the room: what every player may see, for a television or a stream."""
