"""Past games, and the record that they add up to."""
