"""What a player of Mazewar sees and is told, in a window or in a browser."""
