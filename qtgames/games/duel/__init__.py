"""Games for two, who take turns to place a piece until one has a line: what they share."""
