"""The page to play in, and its server. The page holds the game, so the server keeps no state."""
