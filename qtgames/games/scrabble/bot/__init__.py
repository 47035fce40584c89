"""The Scrabble bot and its hints. Start at ``player``; ``ranking`` orders the moves."""
