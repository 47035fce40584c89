"""What each game sends to its part of the page."""
