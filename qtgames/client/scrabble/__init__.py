"""A Scrabble player's side of the game: the rack, the draft, its score and the host's word list."""
