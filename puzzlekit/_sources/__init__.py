"""From files and arguments to puzzles."""
