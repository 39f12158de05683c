"""A folder for each game in `rules.games`, with the modules `outline`, `builder` and `play`."""
