"""What both games share: dice, checks, the sheet's document, and the contract for a game."""
