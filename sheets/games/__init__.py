"""A folder for each game in `rules.games`, whose modules are found by the game's slug."""
