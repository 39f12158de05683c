"""A campaign's premise, the GM's notes and the players' handouts."""
