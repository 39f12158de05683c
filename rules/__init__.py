"""Every mechanic of both games, as pure functions over immutable values."""
